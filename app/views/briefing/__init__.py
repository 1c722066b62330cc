"""What the Today tab tells the GM."""
