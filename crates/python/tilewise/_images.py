"""Images as the bytes of their files, which the engine decodes."""

import io
import os
from pathlib import Path
from typing import Any, Protocol, TypeAlias, TypeGuard


class PilImage(Protocol):
    """An image of Pillow's, which need not be installed."""

    @property
    def mode(self) -> str: ...
    def getexif(self) -> Any: ...
    def convert(self, mode: str) -> Any: ...


ImageLike: TypeAlias = str | os.PathLike[str] | bytes | bytearray | PilImage


def is_pil(value: object) -> TypeGuard[PilImage]:
    return hasattr(value, "getexif")


def file_of(image: ImageLike) -> bytes:
    if isinstance(image, bytes | bytearray):
        return bytes(image)
    if isinstance(image, str | os.PathLike):
        return Path(image).read_bytes()
    if not is_pil(image):
        raise TypeError(f"expected a path, bytes or a PIL image, not {type(image).__name__}")
    file = io.BytesIO()
    # Converting would clip 16-bit greys to white.
    plain = image.convert(image.mode if image.mode in ("RGB", "I;16") else "RGBA")
    plain.save(file, "PNG", compress_level=1, exif=image.getexif())
    return file.getvalue()
