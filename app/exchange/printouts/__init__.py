"""Printouts as HTML, and the recap as text."""
