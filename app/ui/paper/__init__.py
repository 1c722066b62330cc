"""Printing, PDF and the recap."""
