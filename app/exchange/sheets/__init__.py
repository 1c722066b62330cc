"""Party sheets and price lists, as GMs keep them in spreadsheets."""
