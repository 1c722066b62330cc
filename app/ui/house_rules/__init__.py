"""The House rules form, derived from the types of the ruleset."""
