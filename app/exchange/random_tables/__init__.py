"""Random tables as GMs have them: typed, copied from a page, in cells, or from Foundry."""
