"""Stand-ins for the Mac's tools, for NSIS, for a signing tool and for the frozen app. Each refuses wrong arguments.

The first argument names the one to play. A disk image is played by a tar file, and a signature by a digest.
"""

import argparse
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import time
from pathlib import Path

STATE = Path(os.environ["STAND_IN_STATE"])
SIGNED = b"signed"


def parse(words, *places, flags=(), needed=()):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for place in places:
        parser.add_argument(place, type=Path)
    for flag in flags:
        parser.add_argument(flag, action="store_true", required=True)
    for option in needed:
        parser.add_argument(option, required=True)
    return parser.parse_args(words)


def digest(app):
    files = sorted(file for file in app.rglob("*") if file.is_file() and file.name != "CodeResources")
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def hdiutil(verb, *words):
    if (STATE / "busy").exists():
        (STATE / "busy").unlink()
        sys.exit("hdiutil: Resource busy")
    if verb == "create":
        given = parse(words, "image", flags=["-ov"], needed=["-volname", "-srcfolder", "-fs", "-format"])
        assert given.fs in ("HFS+", "APFS") and given.format in ("UDZO", "ULFO", "ULMO")
        assert given.image.suffix == ".dmg"
        with tarfile.open(given.image, "w") as image:
            image.add(given.srcfolder, ".")
    elif verb == "attach":
        given = parse(words, "image", flags=["-readonly", "-nobrowse"], needed=["-mountpoint"])
        Path(given.mountpoint).mkdir()
        subprocess.run(["tar", "-xf", given.image, "-C", given.mountpoint], check=True)
    else:
        assert verb == "detach"
        shutil.rmtree(parse(words, "volume").volume)


def codesign(*words):
    if "--verify" in words:
        app = parse(words, "app", flags=["--verify", "--deep", "--strict"]).app
        assert (app / "Contents/CodeResources").read_text() == digest(app), "a sealed resource is missing or invalid"
    else:
        given = parse(words, "file", flags=["--timestamp"], needed=["--sign"])
        assert given.sign == "A1B2"
        sign(given.file)


def seal(app):
    Path(app, "Contents/CodeResources").write_text(digest(Path(app)))


def xcrun(tool, verb, *words):
    if (tool, verb) == ("notarytool", "submit"):
        given = parse(words, "file", flags=["--wait"], needed=["--apple-id", "--team-id", "--password"])
        assert (given.apple_id, given.team_id) == ("gm@example.org", "TEAM")
        # As the real one, it ends well even if Apple turns the file down.
        if given.password == "right" and given.file.read_bytes().endswith(SIGNED):
            (STATE / "ticket").touch()
    else:
        assert (tool, verb) == ("stapler", "staple") and parse(words, "file").file.is_file()
        assert (STATE / "ticket").exists(), "Record not found"


def xcode_select(*words):
    parse(words, flags=["--print-path"])


def ditto(source, target):
    shutil.copytree(source, target, symlinks=True, dirs_exist_ok=True)  # It merges, as the real one does.


def finder(*words):
    given = parse(words, "file", needed=["-a"])
    assert given.file.is_file()
    subprocess.Popen([Path(given.a, "Contents/MacOS/Basetown"), given.file])


def lsof(*words):
    given = parse(words, "file", flags=["-t", "-a"], needed=["-c"])
    assert given.c == "Basetown"
    try:
        with given.file.open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        print((STATE / "process").read_text())
    else:
        sys.exit(1)


def app(version, first, *words):
    if first == "--version":
        print("Basetown", version)
    elif first == "--self-test":
        for name in ("report.txt", "town.png"):
            Path(words[0], name).touch()
    elif first == "new":
        assert words[1:] == ("--sample",)
        Path(words[0]).write_text("Name,Purse\nOsric,12\n")
    elif first == "export":
        print(Path(words[0]).read_text(), end="")
    else:
        (STATE / "process").write_text(str(os.getpid()))
        with Path(first).open("a") as file:
            if (STATE / "spoils campaigns").exists():
                print("Nobody,0", file=file, flush=True)
            fcntl.flock(file, fcntl.LOCK_EX)
            time.sleep(60)


def sign(file, *words):
    assert words in ((), (r"C:\My keys\town #1",))
    with Path(file).open("ab") as stream:
        stream.write(SIGNED)


def makensis(*words):
    """As NSIS for Windows, which has no 64-bit target."""
    *options, script = words
    defined = dict(option[2:].split("=", 1) for option in options if option.startswith("-D"))
    assert [option for option in options if not option.startswith("-D")] == ["-V2", "-WX"]
    text = Path(script).read_text(encoding="utf-8")
    assert [name for name in defined if f"${{{name}}}" not in text] == []
    assert all(Path(defined[name]).is_file() for name in ("ICON", "PANEL", "REMOVALS"))
    uninstaller = STATE / "Uninstall.exe"
    uninstaller.write_bytes(b"uninstaller")
    if "SIGN" in defined:
        subprocess.run(f'{defined["SIGN"]} "{uninstaller}"', shell=True, check=True)
    files = [*sorted(Path(defined["FILES"]).parent.glob("*.*")), uninstaller]
    Path(defined["OUTPUT"]).write_bytes(b" ".join([*(file.read_bytes() for file in files), b"setup"]))


TOOLS = {tool.__name__: tool for tool in (hdiutil, codesign, seal, xcrun, ditto, lsof, app, sign, makensis)}
TOOLS |= {"xcode-select": xcode_select, "open": finder}

if __name__ == "__main__":
    TOOLS[sys.argv[1]](*sys.argv[2:])
