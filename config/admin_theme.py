"""The admin site's look and menu."""

UNFOLD = {"SITE_TITLE": "Floorman", "SITE_HEADER": "Floorman"}
