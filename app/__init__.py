"""Basetown: everything between dungeon trips."""

__version__ = "2.0.0"
