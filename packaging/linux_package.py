"""The .deb, and the .tar.xz for other distributions."""

import platform
import shlex
import shutil
import sys
import textwrap
from pathlib import Path

import icons
from product import DIST, HERE, NAME, NOTICES, PROJECT, PUBLISHER, SUMMARY, VERSION, bundle, screenshots, work
from tools import as_root, emptied, need, output, run, virtual_screen
from upgrade import earlier_installer

ARCHITECTURE = {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()]
DEB = DIST / f"basetown_{VERSION}_{ARCHITECTURE}.deb"
TARBALL = DIST / f"{NAME}-{VERSION}-linux-{platform.machine()}.tar.xz"

# Needed by plugins that ./dev has no use for. dpkg-shlibdeps can name only a package that is installed.
PLUGIN_LIBRARIES = [
    *("libcups2", "libice6", "libsm6", "libwayland-client0", "libwayland-cursor0", "libwayland-egl1", "libx11-xcb1"),
    *("libxcb-render0", "libxcb-shm0", "libxcb-sync1", "libxcb-xfixes0", "libxcb-xkb1"),
]


def installers() -> list[Path]:
    return [DEB, TARBALL]


def prepare() -> None:
    need("binutils", "dpkg-dev", "desktop-file-utils", "fonts-dejavu-core", "xz-utils", *PLUGIN_LIBRARIES)
    if sys.base_prefix == "/usr":  # PyInstaller needs Python as a shared library, which Debian packages apart.
        need(f"libpython3.{sys.version_info.minor}")


def wrap() -> None:
    run("desktop-file-validate", HERE / "linux" / "basetown.desktop")
    make_deb(bundle("linux"), emptied(work("linux") / "deb"), DEB)
    make_tarball(bundle("linux"), emptied(work("linux") / "tar"), TARBALL)


def verify(earlier: Path | None) -> None:
    """Makes a bare Debian, hands it to linux_check.py, and throws it away."""
    need("mmdebstrap", "debian-archive-keyring", "x11-utils")
    for name in ("installed", "desktop"):  # Made here, so that they stay this user's to empty.
        emptied(screenshots("linux") / name)
    patterns = (f"basetown_*_{ARCHITECTURE}.deb", f"{NAME}-*-linux-{platform.machine()}.tar.?z")
    older = [str(earlier_installer(earlier, pattern)) for pattern in patterns] if earlier else []
    hook = f'{shlex.join([sys.executable, str(HERE / "linux_check.py")])} "$1" {shlex.join(older)}'
    with virtual_screen() as screen:
        options = ["--quiet", "--variant=apt", "--format=null", f"--customize-hook={hook}"]
        run(*as_root(), "mmdebstrap", *options, "bookworm", env=screen)


def desktop_files() -> dict[str, bytes]:
    """The menu entry, file type and icons, by their place under share/."""
    return {
        "applications/basetown.desktop": (HERE / "linux" / "basetown.desktop").read_bytes(),
        "mime/packages/basetown.xml": (HERE / "linux" / "basetown.xml").read_bytes(),
        "icons/hicolor/scalable/apps/basetown.svg": icons.SVG.read_bytes(),
        **{f"icons/hicolor/{size}x{size}/apps/basetown.png": icons.png(size) for size in icons.SIZES},
    }


def write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def open_to_all(folder: Path) -> None:
    """Whatever the builder's umask was."""
    run("chmod", "--recursive", "u=rwX,go=rX", folder)


def is_elf(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"


def depends(folder: Path, app: Path) -> str:
    """The packages, with versions, that hold every library which the app links to and does not carry."""
    # A library that is listed with no package adds no dependency.
    ours = "".join(f"{file.name.replace('.so.', ' ')}\n" for file in app.glob("_internal/lib*.so.*"))
    control = "Source: basetown\n\nPackage: basetown\nArchitecture: any\n"
    write(folder, {"debian/control": control.encode(), "debian/shlibs.local": ours.encode()})
    binaries = [file for file in app.rglob("*") if file.is_file() and not file.is_symlink() and is_elf(file)]
    carried = [f"-l{place}" for place in sorted({file.parent for file in binaries})]
    line = output("dpkg-shlibdeps", "-O", "--warnings=0", *carried, *binaries, cwd=folder)
    return line.removeprefix("shlibs:Depends=")


def make_deb(app: Path, folder: Path, target: Path) -> None:
    root = folder / "debian" / "basetown"  # Where dpkg-shlibdeps expects it, so that it knows our libraries as ours.
    installed = shutil.copytree(app, root / "usr/lib/basetown", symlinks=True)
    write(root / "usr/share", desktop_files() | {"doc/basetown/copyright": (app / NOTICES).read_bytes()})
    (root / "usr/bin").mkdir()
    (root / "usr/bin/basetown").symlink_to("../lib/basetown/basetown")
    (root / "DEBIAN").mkdir()
    fields = {
        "Package": "basetown",
        "Version": VERSION,
        "Architecture": ARCHITECTURE,
        "Maintainer": PUBLISHER,
        "Section": "games",
        "Priority": "optional",
        "Installed-Size": output("du", "--summarize", "--block-size=1K", root).split()[0],
        "Depends": depends(folder, installed),
        "Recommends": "xdg-utils",  # Qt opens folders and PDFs with it.
        "Description": "\n ".join([SUMMARY, *textwrap.wrap(PROJECT["description"], 78)]),
    }
    write(root, {"DEBIAN/control": "".join(f"{name}: {value}\n" for name, value in fields.items()).encode()})
    open_to_all(root)
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, target)


def make_tarball(app: Path, folder: Path, target: Path) -> None:
    top = shutil.copytree(app, folder / NAME, symlinks=True)
    write(top / "share", desktop_files())
    for script in ("install.sh", "uninstall.sh"):
        shutil.copy(HERE / "linux" / script, top)
    open_to_all(top)
    run("tar", "--create", "--xz", "--owner=0", "--group=0", "--file", target, "--directory", folder, NAME)
