"""Everything that the window does with campaign files."""
