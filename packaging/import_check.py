"""Runs in the frozen app, ahead of Basetown. With `--check-imports FILE` it imports each module that FILE names.

Basetown imports much only when it is clicked for, so this is how the build learns that the bundle can load it all.
"""

import sys

if sys.argv[1:2] == ["--check-imports"] and len(sys.argv) == 3:
    from importlib import import_module
    from pathlib import Path

    listing, faults = Path(sys.argv[2]), []
    for name in listing.read_text(encoding="utf-8").split():
        try:
            import_module(name)
        except Exception as error:
            faults.append(f"{name}: {error!r}\n")
    listing.with_suffix(".faults").write_text("".join(faults), encoding="utf-8")  # A windowed .exe has no console.
    sys.exit(bool(faults))
