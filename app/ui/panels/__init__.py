"""The tabs of a town visit, and their parts."""
