"""Writing: one function for each thing that a GM does."""
