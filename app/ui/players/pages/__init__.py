"""How the pages are drawn: two by themselves, and the rest from their descriptions."""
