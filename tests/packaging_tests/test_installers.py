"""What can be asked of the build in a moment. ./dev package --verify tries the installers themselves."""

import hashlib
import os
import runpy
import subprocess
import sys

import checks
import pytest
import windows_package
from product import HERE, ROOT

build = runpy.run_path(str(HERE / "build.py"))  # By path: a library of that name may be installed.


def test_the_workflows_fit_githubs_schema():
    checker = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.github-workflows"]
    result = subprocess.run([*checker, *ROOT.glob(".github/workflows/*")], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_uninstaller_names_each_file_and_then_its_folder(tmp_path):
    (tmp_path / "lib" / "qt").mkdir(parents=True)
    for name in ("Basetown.exe", "lib/co$t.dll", "lib/qt/core.dll"):
        (tmp_path / name).touch()
    assert windows_package.removals(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\lib\qt\core.dll"',
        r'RMDir "$INSTDIR\lib\qt"',
        r'Delete "$INSTDIR\lib\co$$t.dll"',
        r'RMDir "$INSTDIR\lib"',
        r'Delete "$INSTDIR\Basetown.exe"',
    ]


@pytest.mark.parametrize("name", ["Setup.exe", "a.deb", "a.dmg", "a.tar.xz"])
def test_an_installer_over_40_mb_fails_the_build(tmp_path, name):
    setup = tmp_path / name
    setup.touch()
    os.truncate(setup, 40_000_000)
    build["check_size"](setup)
    os.truncate(setup, 40_000_001)
    with pytest.raises(SystemExit, match="over 40 MB"):
        build["check_size"](setup)


def test_a_checksum_is_in_the_form_that_sha256sum_reads(tmp_path):
    (tmp_path / "a.deb").write_bytes(b"town")
    build["write_checksum"](tmp_path / "a.deb")
    assert (tmp_path / "a.deb.sha256").read_bytes() == f"{hashlib.sha256(b'town').hexdigest()}  a.deb\n".encode()


@pytest.mark.parametrize(
    ("code", "left", "complaint"),
    [(1, ["report.txt", "a.png"], "exit code 1"), (0, ["a.png"], "no report"), (0, ["report.txt"], "no screenshots")],
)
def test_a_self_test_must_succeed_and_leave_its_evidence(tmp_path, code, left, complaint):
    for name in left:
        (tmp_path / name).touch()
    with pytest.raises(SystemExit, match=complaint):
        checks.self_test([sys.executable, "-c", f"raise SystemExit({code})"], tmp_path)


def test_the_import_check_covers_what_is_imported_late():
    late = {"app.ui.help.reader", "logging.handlers", "PySide6.QtPrintSupport", "python_calamine"}
    assert late <= checks.importable()


def test_a_module_that_will_not_load_fails_the_build(tmp_path, monkeypatch):
    (tmp_path / "printing.py").write_text("import left_out")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    app = [sys.executable, HERE / "import_check.py"]
    checks.check_imports(app, {"csv"}, tmp_path)
    with pytest.raises(SystemExit, match=r"import these:\nprinting: ModuleNotFoundError.*'left_out'.*\n$"):
        checks.check_imports(app, {"csv", "printing"}, tmp_path)


@pytest.mark.parametrize("original", [None, "/opt/mine"])
def test_programs_that_the_app_starts_get_the_users_library_path(monkeypatch, original):
    before = {"LD_LIBRARY_PATH": "/usr/lib/basetown/_internal"} | (
        {"LD_LIBRARY_PATH_ORIG": original} if original else {}
    )
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", before)
        runpy.run_path(str(HERE / "linux/restore_library_path.py"))
    assert before == ({"LD_LIBRARY_PATH": original} if original else {})
