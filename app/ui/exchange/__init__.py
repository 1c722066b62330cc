"""Importing and exporting from the window."""
