"""Giving orders and moving the clock."""
