"""Calendars made in other tools."""
