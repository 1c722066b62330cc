"""What the players may know. Their screen, their printouts and the recap are all made from one `Bulletin`."""
