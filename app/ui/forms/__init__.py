"""The dialogs that the tabs open."""
