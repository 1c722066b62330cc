# The one PyInstaller recipe, for all three systems. build.py runs it.
import os
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

import contents
import identity
import libraries
import notices
from product import NAME, NOTICES, SYSTEM, WINDOWS_COMMAND, bundle, program, work

modules = contents.own_modules()
imports = libraries.imported_by(Path(source) for _, source, _ in modules)
cache = os.environ.get("BASETOWN_ANALYSIS_CACHE")
found = libraries.remembered(imports, Path(cache)) if cache else libraries.analyse(imports)
files = [entry for entry in found.files if contents.is_wanted(*entry[:2])] + contents.own_data()

# PyInstaller passes over a plugin that it cannot use, and a self-test on X11 would never miss Wayland's.
if missing := set(contents.QT_PLUGINS[SYSTEM]) - {contents.plugin_name(entry[0]) for entry in files}:
    sys.exit(f"These Qt plugins were not collected: {', '.join(sorted(missing))}")

carried = [source for destination, source, _ in files if contents.is_linux_library(destination, source)]
(work(SYSTEM) / NOTICES).write_text(notices.text(carried), encoding="utf-8")
files.append((NOTICES, str(work(SYSTEM) / NOTICES), "DATA"))

archive = PYZ(found.modules, modules)


def executable(name, console):
    return EXE(
        archive,
        found.scripts,
        name=name,
        exclude_binaries=True,
        console=console,
        upx=False,
        icon=str(work(SYSTEM) / "basetown.ico") if SYSTEM == "windows" else None,
        version=identity.windows_version() if SYSTEM == "windows" else None,
        codesign_identity=identity.mac_signer() if SYSTEM == "macos" else None,
    )


executables = [executable(Path(program(SYSTEM)).stem, console=False)]
if SYSTEM == "windows":
    executables.append(executable(WINDOWS_COMMAND, console=True))  # PyInstaller adds .exe, and freeze.py takes it off.
folder = COLLECT(*executables, files, name=bundle(SYSTEM).stem, upx=False)

if SYSTEM == "macos":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(work(SYSTEM) / "basetown.icns"),
        bundle_identifier=identity.BUNDLE_ID,
        info_plist=identity.info_plist(),
    )
