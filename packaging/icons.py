"""Every system's icon format, drawn from the one SVG."""

import struct

from product import ROOT
from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

SVG = ROOT / "resources" / "icons" / "basetown.svg"
SIZES = (16, 24, 32, 48, 64, 128, 256)
# Apple's name for each picture in an .icns, and its size in pixels. Those from ic10 up are for Retina screens.
MAC_SIZES = {
    b"ic11": 32,
    b"ic12": 64,
    b"ic07": 128,
    b"ic08": 256,
    b"ic13": 256,
    b"ic09": 512,
    b"ic14": 512,
    b"ic10": 1024,
}
MAC_MARGIN = 100 / 1024  # Without it the icon looks too large beside its neighbours in the Dock.


def draw(width: int, height: int, place: QRectF, background: str = "transparent") -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(background)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter, place)
    return image


def encoded(image: QImage, kind: bytes) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind)
    if not writer.write(image):
        raise OSError(writer.errorString())
    return bytes(buffer.data().data())


def png(size: int, margin: float = 0) -> bytes:
    edge = size * margin
    return encoded(draw(size, size, QRectF(edge, edge, size - 2 * edge, size - 2 * edge)), b"png")


def ico() -> bytes:
    """Qt writes only one size to an .ico or an .icns, so both lists of PNGs are laid out here."""
    pictures = [png(size) for size in SIZES]
    directory = struct.pack("<3H", 0, 1, len(SIZES))
    offset = len(directory) + 16 * len(SIZES)
    for size, picture in zip(SIZES, pictures, strict=True):
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures)


def icns() -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return chunk(b"icns", b"".join(chunk(kind, png(size, MAC_MARGIN)) for kind, size in MAC_SIZES.items()))


def setup_panel() -> bytes:
    """The picture down the side of Setup's first and last pages, at twice its size for sharp screens."""
    return encoded(draw(328, 628, QRectF(52, 96, 224, 224), "#f6f0e2"), b"bmp")
