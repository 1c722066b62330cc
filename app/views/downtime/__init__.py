"""Reading orders, standings, the timeline and dated notes."""
