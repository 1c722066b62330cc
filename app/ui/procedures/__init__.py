"""The GM's own procedures in play: services, holdings, marks and tables."""
