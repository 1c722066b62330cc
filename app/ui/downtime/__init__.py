"""The Downtime tab."""
