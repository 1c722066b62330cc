"""The screen that the players look at."""
