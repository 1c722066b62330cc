import configparser
import plistlib
import struct
from xml.etree import ElementTree

import icons
import identity
import product
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageReader

import app


def pictures_in(content, kind):
    """As Qt's own readers see the file."""
    buffer = QBuffer()
    buffer.setData(content)
    reader = QImageReader(buffer, kind)
    return [reader.read() for index in range(reader.imageCount()) if reader.jumpToImage(index)]


def test_the_windows_icon_holds_every_size(qapp):
    pictures = pictures_in(icons.ico(), b"ico")
    assert [picture.width() for picture in pictures] == [16, 24, 32, 48, 64, 128, 256]
    assert pictures[4].pixelColor(24, 12).name() == "#7b2d26"


def test_the_mac_icon_holds_retina_sizes_inside_apples_margin(qapp):
    content = icons.icns()
    assert struct.unpack(">4sI", content[:8]) == (b"icns", len(content))
    pictures = {picture.width(): picture for picture in pictures_in(content, b"icns")}
    assert sorted(pictures) == [32, 64, 128, 256, 512, 1024]
    assert [pictures[1024].pixelColor(x, 512).alpha() for x in (98, 102)] == [0, 255]


def test_setups_picture_is_a_plain_bitmap():
    content = icons.setup_panel()
    assert content[:2] == b"BM"
    assert QImage.fromData(content).pixelColor(0, 0).name() == "#f6f0e2"


def test_the_mac_bundle_owns_the_campaign_type():
    plist = plistlib.loads(plistlib.dumps(identity.info_plist()))
    [document], [declared] = plist["CFBundleDocumentTypes"], plist["UTExportedTypeDeclarations"]
    assert document["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert (document["CFBundleTypeRole"], document["LSHandlerRank"]) == ("Editor", "Owner")
    assert declared["UTTypeTagSpecification"]["public.filename-extension"] == ["basetown"]
    assert "public.data" in declared["UTTypeConformsTo"]
    assert app.__version__.startswith(plist["CFBundleShortVersionString"])


def test_a_pre_release_still_has_a_numeric_version():
    assert identity.numeric_version("1.12.3rc2") == (1, 12, 3)


def test_the_linux_menu_entry_and_file_type_agree():
    desktop = configparser.ConfigParser(interpolation=None)
    desktop.read(product.HERE / "linux/basetown.desktop", encoding="utf-8")
    entry = desktop["Desktop Entry"]
    [kind] = ElementTree.parse(product.HERE / "linux/basetown.xml").getroot()
    assert entry["MimeType"] == f"{kind.get('type')};" == f"{product.MIME_TYPE};"
    assert kind.find("{*}glob").get("pattern") == f"*.{product.EXTENSION}"
    assert kind.find("{*}comment").text == product.DOCUMENT
    assert (entry["Name"], entry["Comment"], entry["Exec"]) == (product.NAME, product.SUMMARY, "basetown %f")
