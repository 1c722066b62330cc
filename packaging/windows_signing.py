"""Signs a Windows program, when a certificate is supplied. NSIS runs this as a script for the uninstaller."""

import os
import sys
from pathlib import Path

from product import NAME, SYSTEM
from tools import fail_unless, run

TIMESTAMP_SERVER = (
    "http://timestamp.digicert.com"  # A timestamp keeps the signature good after the certificate expires.
)


def can_sign() -> bool:
    supplied = bool(os.environ.get("WINDOWS_CERTIFICATE_FILE"))
    fail_unless(SYSTEM == "windows" or not supplied, "Signing needs Windows: unset WINDOWS_CERTIFICATE_FILE.")
    return supplied


def sign(file: Path) -> None:
    signtools = sorted(Path(os.environ["PROGRAMFILES(X86)"]).glob("Windows Kits/10/bin/*/x64/signtool.exe"))
    fail_unless(signtools, "Signing needs signtool.exe, from the Windows SDK.")
    certificate = ["/f", os.environ["WINDOWS_CERTIFICATE_FILE"], "/p", os.environ["WINDOWS_CERTIFICATE_PASSWORD"]]
    run(
        signtools[-1], "sign", *certificate, "/d", NAME, "/fd", "SHA256", "/tr", TIMESTAMP_SERVER, "/td", "SHA256", file
    )


if __name__ == "__main__":
    sign(Path(sys.argv[1]))
