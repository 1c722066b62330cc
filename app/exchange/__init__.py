"""Files in and out: sheets, calendars, house rules and printouts."""
