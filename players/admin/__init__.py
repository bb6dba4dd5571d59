"""The admin site's pages for accounts, chips and the admin log."""
