import os
import shlex
import sys
from pathlib import Path

import pytest

# packaging/ is a folder of scripts, not a package: as one it would shadow the library of that name.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))

ON_THE_PATH = ("hdiutil", "codesign", "seal", "xcrun", "xcode-select", "ditto", "open", "lsof", "sign")


class StandIns:
    def __init__(self, state):
        self.state = state

    def write(self, file, *role):
        file.parent.mkdir(parents=True, exist_ok=True)
        command = shlex.join([sys.executable, "-IS", str(Path(__file__).with_name("stand_ins.py")), *role])
        file.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        file.chmod(0o755)


@pytest.fixture
def stand_ins(tmp_path, monkeypatch):
    """Puts the stand-ins ahead of the real tools, and the build's folders under tmp_path."""
    if sys.platform == "win32":
        pytest.skip("The stand-ins are shell scripts.")
    import product

    made = StandIns(tmp_path / "state")
    for name in ON_THE_PATH:
        made.write(made.state / name, name)
    monkeypatch.setenv("PATH", str(made.state), prepend=os.pathsep)
    monkeypatch.setenv("STAND_IN_STATE", str(made.state))
    for name in ("MACOS_SIGNING_IDENTITY", "APPLE_ID", "WINDOWS_SIGN_COMMAND", "BASETOWN_ANALYSIS_CACHE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(product, "ROOT", tmp_path)
    return made
