"""Reading: functions from a campaign to frozen rows."""
