"""The campaign file: tables, migrations and the undo journal."""
