"""Admin writes dates as the site's own pages do."""

DATE_FORMAT = "j M Y"
DATETIME_FORMAT = "j M Y, H:i"
