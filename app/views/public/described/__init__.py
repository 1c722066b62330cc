"""What the players are shown, as cards, rows and headings. The screen, paper, the web page and text all draw these."""
