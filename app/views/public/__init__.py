"""What the players may know. All that they are shown is made from what these views give."""
