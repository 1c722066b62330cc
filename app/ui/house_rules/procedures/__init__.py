"""The editor of the GM's own procedures."""
