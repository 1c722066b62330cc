"""Runs first in the frozen app, so that a file manager or PDF viewer that it opens does not load Basetown's Qt.

This process is unaffected: the loader read the variable when it started.
"""

import os

os.environ.pop("LD_LIBRARY_PATH", None)
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original
