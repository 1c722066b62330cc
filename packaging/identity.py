"""How the executable describes itself to macOS and to Windows."""

import os
import re

from product import COPYRIGHT, DOCUMENT, EXTENSION, MIME_TYPE, NAME, PUBLISHER, VERSION, program

BUNDLE_ID = "org.basetown.Basetown"
CAMPAIGN_TYPE = "org.basetown.campaign"


def numeric_version(version: str = VERSION) -> tuple[int, int, int]:
    """Both systems want plain numbers, whatever follows them in a pre-release."""
    major, minor, patch = map(int, re.findall(r"\d+", version)[:3])
    return major, minor, patch


def mac_signer() -> str | None:
    return os.environ.get("MACOS_SIGNING_IDENTITY") or None


def info_plist() -> dict[str, object]:
    version = ".".join(map(str, numeric_version()))
    return {
        "CFBundleName": NAME,
        "CFBundleDisplayName": NAME,
        "CFBundleShortVersionString": version,
        "CFBundleVersion": version,
        "NSHumanReadableCopyright": COPYRIGHT,
        "NSPrincipalClass": "NSApplication",
        "NSHighResolutionCapable": True,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSMinimumSystemVersion": "12.0",  # The oldest that Qt 6.8 runs on.
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": DOCUMENT,
                "CFBundleTypeRole": "Editor",
                "CFBundleTypeIconFile": "basetown.icns",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [CAMPAIGN_TYPE],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": CAMPAIGN_TYPE,
                "UTTypeDescription": DOCUMENT,
                "UTTypeIconFile": "basetown.icns",
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {"public.filename-extension": [EXTENSION], "public.mime-type": [MIME_TYPE]},
            }
        ],
    }


def windows_version() -> object:
    """The Details tab of the .exe. "Open with" and the Task Manager show its description as the app's name."""
    from PyInstaller.utils.win32 import versioninfo as info  # type: ignore[import-untyped]

    numbers = (*numeric_version(), 0)
    facts = {
        "ProductName": NAME,
        "FileDescription": NAME,
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "CompanyName": PUBLISHER,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": program("windows"),
    }
    english, unicode = 0x0409, 0x04B0
    table = info.StringTable(f"{english:04X}{unicode:04X}", [info.StringStruct(*fact) for fact in facts.items()])
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [english, unicode])])],
    )
