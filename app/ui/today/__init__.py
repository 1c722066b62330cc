"""The Today tab, with the town board, and the search."""
