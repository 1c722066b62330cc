"""The parts of the Delve tab, and the return form."""
