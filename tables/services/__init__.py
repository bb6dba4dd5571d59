"""Every change to a table. The API, the admin site, the clock and the bots all call these functions."""
