"""Signs a Windows program with the command in WINDOWS_SIGN_COMMAND. NSIS runs this as a script for the uninstaller.

A signing key now stays in a token or a service, each with a tool of its own, so the build takes a command and no key.
"""

import os
import shlex
import shutil
import sys
from pathlib import Path

from tools import fail_unless, run

VARIABLE, PLACE = "WINDOWS_SIGN_COMMAND", "{file}"


def command() -> list[str]:
    """Its words, or none if signing is not asked for. No shell reads it: quotes group, and a backslash is itself."""
    reader = shlex.shlex(os.environ.get(VARIABLE, ""), posix=True)
    reader.whitespace_split, reader.escape, reader.commenters = True, "", ""
    try:
        words = list(reader)
    except ValueError:
        sys.exit(f"{VARIABLE} has a quotation mark that is not closed.")
    if not words:
        return []
    fail_unless(any(PLACE in word for word in words[1:]), f"{VARIABLE} must have {PLACE} where the file to sign goes.")
    tool = shutil.which(words[0])
    fail_unless(tool, f"{VARIABLE} begins with a program that is not installed.")
    return [str(tool), *words[1:]]


def sign(file: Path) -> None:
    if words := command():
        unsigned = file.read_bytes()
        run(*(word.replace(PLACE, str(file)) for word in words))
        fail_unless(file.read_bytes() != unsigned, f"{VARIABLE} left {file.name} as it was. It must sign in place.")


if __name__ == "__main__":
    sign(Path(sys.argv[1]))
