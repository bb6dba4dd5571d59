"""What the admin site's pages share."""
