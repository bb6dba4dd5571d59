"""The admin site: its routes, its menu and its front page."""
