"""Orders from a chat."""
