"""Downtime: one file for each activity, all described by `activity.Activity`."""
