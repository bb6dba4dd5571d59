"""The admin site's pages for tables and webhooks."""
