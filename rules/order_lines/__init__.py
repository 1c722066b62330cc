"""An order as a line of text: `Nix: Theft, uncommon, 2 times`."""
