"""The upgrade from format 1, a subject to a file."""
