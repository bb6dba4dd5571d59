"""The admin site's pages for ended hands."""
