"""Basetown: everything between dungeon trips."""

__version__ = "1.0.0"
