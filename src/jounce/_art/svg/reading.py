"""From the bytes of an SVG or XAML file to a sanitised document."""

from __future__ import annotations

import base64
import binascii
import contextlib
import difflib
import io
import re
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from PIL import Image

from jounce._art import images
from jounce._art.files import image_format, read_file
from jounce._art.markup import MAX_BYTES, Element, parse_markup
from jounce._art.svg import limits
from jounce._art.svg.document import Document, svg_file
from jounce._art.svg.layout import Place, estimate_bounds
from jounce._art.svg.names import label
from jounce._art.svg.omissions import Omissions
from jounce._art.svg.origins import settle_origins
from jounce._art.svg.review import review
from jounce._art.svg.sanitize import sanitize
from jounce._art.svg.values import DRAWN, SVG, UnknownValue, fit_view, kind, length, view_box
from jounce._art.svg.writing import png_uri
from jounce._base import checks
from jounce._base.errors import ArtError, ArtWarning
from jounce._base.notice import notice
from jounce._geometry import affine

MAX_NESTED_DRAWINGS = 3  # Drawings that are embedded in drawings as images.
_OF_THE_VIEWPORT = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "overflow", "version")


def read_document(
    data: bytes, source: str, *, on_disk: bool, width: float | None = None, name: str | None = None
) -> tuple[Document, Element | None]:
    """The document, and the element that `name` picks unless the whole document stands for it."""
    doubts: list[str] = []
    root = parse_markup(data, doubts.append)
    if kind(root) != "svg":
        if "schemas.microsoft.com" not in str(root.tag) and not source.lower().endswith(".xaml"):
            raise ArtError(f"The file is XML, but not SVG or XAML: it begins with <{kind(root)[:40]}>.")
        from jounce._art.xaml.convert import to_svg

        root, name = to_svg(root, source=source, name=name), None
    reader = _Reader(source, on_disk)
    document, picked = reader.document(root, name)
    if width:
        scale = width / document.size[0]
        document.size = width, document.size[1] * scale
        document.matrix = affine.multiply(affine.scaling(scale, scale), document.matrix)
    if not 0 < min(document.size) <= max(document.size) <= checks.LIMIT:
        raise ArtError(f"The page's width and height must be above 0 and at most {checks.LIMIT:g} px.")
    if sentences := doubts + reader.omissions.sentences():
        notice(f"{source}: {' '.join(sentences)}", ArtWarning)
    return document, picked


class _Reader:
    def __init__(self, source: str, on_disk: bool) -> None:
        self.source, self.on_disk = source, on_disk
        self.omissions = Omissions()
        self.embedded: dict[str, tuple[str | None, int]] = {}
        self.depth = self.pixels = self.bytes = self.elements = 0

    def document(self, root: Element, name: str | None) -> tuple[Document, Element | None]:
        limits.limit_early(root)
        unread = sanitize(root, self._embed, self.omissions)
        ids = {key: element for element in root.iter() if (key := element.get("id"))}
        self.elements += limits.limit_expansion(root, ids)
        if self.elements > limits.MAX_COPIES:
            raise ArtError(
                f"With those that it embeds, the drawing has more than {limits.MAX_COPIES:,} elements."
            )
        if texts := list(root.iter(f"{SVG}text")):
            from jounce._art.fonts.for_svg import settle_fonts

            for what, text, why in settle_fonts(texts):
                self.omissions.add(what, text, why)
        picked = None if name is None else _pick(root, name)
        frame = root
        if picked is not None and kind(picked) == "symbol":
            frame = picked if view_box(picked) else root
        size = _page_size(frame)
        box = view_box(frame)
        viewport = (box[2], box[3]) if box else size or (100.0, 100.0)
        matrix = fit_view(frame, *(size or viewport))
        limits.limit_effects(root, ids, viewport)
        root.tag = f"{SVG}g"
        if picked is not None:
            _bring_out(picked, root)
        document = Document(self.source, root, size or viewport, viewport, matrix)
        review(document, unread, self.omissions)
        for attribute in _OF_THE_VIEWPORT:
            root.attrib.pop(attribute, "")
        settle_origins(document, self.omissions)
        if size is None and (bounds := estimate_bounds(document, root, Place.around(document, root))):
            document.size = max(bounds[2], 1), max(bounds[3], 1)
        return document, picked

    def _embed(self, address: str, image: Element) -> str | None:
        if address not in self.embedded:
            data = self._fetch(address, image)
            self.embedded[address] = (None, 0) if data is None else self._encode(data, address, image)
        uri, pixels = self.embedded[address]
        self.pixels += pixels
        self.bytes += len(uri or "")
        if self.pixels > images.MAX_PIXELS or self.bytes > 2 * MAX_BYTES:
            raise ArtError(
                f"The images in the drawing have more than {images.MAX_PIXELS // 10**6} million pixels or "
                f"{2 * MAX_BYTES // 10**6} MB in all. Make them smaller."
            )
        return uri

    def _fetch(self, address: str, image: Element) -> bytes | None:
        problem = "only files in the drawing's own folder are read"
        with contextlib.suppress(OSError, ValueError, RuntimeError):
            try:
                if address[:5].lower() == "data:":
                    header, _, content = address.partition(",")
                    data = unquote_to_bytes(content)
                    return base64.b64decode(data + b"==") if header.endswith("base64") else data
                path = unquote(re.sub(r"^file://(/(?=[A-Za-z]:))?", "", address)).replace("\\", "/")
                # A network share is refused by its spelling, since resolving it would already reach out.
                if self.on_disk and not re.match(r"[A-Za-z][\w+.-]+:|//", path):
                    folder = Path(self.source).expanduser().resolve().parent
                    if (file := (folder / path).resolve()).is_relative_to(folder):
                        return read_file(file)
            except binascii.Error:
                problem = "its data is damaged"
            except ArtError as error:
                problem = str(error).rstrip(".").lower()
        self.omissions.add(f"the image {address[:60]!r}", image, problem)
        return None

    def _encode(self, data: bytes, address: str, element: Element) -> tuple[str | None, int]:
        """A data URI, and the pixels that it stands for."""
        try:
            if name := image_format(data):
                image = images.open_image(data)
                return _image_uri(name, data, image), image.width * image.height
            root = parse_markup(data)
            if kind(root) != "svg" or self.depth == MAX_NESTED_DRAWINGS:
                raise ArtError("It is not SVG, or is embedded too deeply.")
        except ArtError as error:
            self.omissions.add(f"the image {address[:60]!r}", element, str(error).rstrip("."))
            return None, 0
        self.depth += 1
        document, _ = self.document(root, None)
        self.depth -= 1
        return _uri("svg+xml", svg_file(document.markup(document.body), document.page).encode()), 0


def _image_uri(name: str, data: bytes, image: Image.Image) -> str:
    """resvg reads neither CMYK nor a camera's orientation."""
    if name in ("PNG", "JPEG") and images.is_upright(image) and image.mode != "CMYK":
        return _uri(name.lower(), data)
    image = Image.fromarray(images.image_pixels(image))
    if name != "JPEG":
        return png_uri(image)
    image.convert("RGB").save(file := io.BytesIO(), name, quality=95, subsampling=0)
    return _uri("jpeg", file.getvalue())


def _uri(subtype: str, data: bytes) -> str:
    return f"data:image/{subtype};base64,{base64.b64encode(data).decode()}"


def _page_size(root: Element) -> tuple[float, float] | None:
    box = view_box(root)
    sides: list[float | None] = [None, None]
    for index, side in enumerate(("width", "height")):
        with contextlib.suppress(UnknownValue):
            if "%" not in (text := root.get(side, "")):
                sides[index] = length(text, 0, 16)
    width, height = sides
    if width is not None and height is not None:
        return width, height
    if box is None:
        return None
    scale = width / box[2] if width is not None else height / box[3] if height is not None else 1
    return box[2] * scale, box[3] * scale


def _pick(root: Element, name: str) -> Element:
    named = [each for each in root.iter() if label(each) and (kind(each) in DRAWN or kind(each) == "symbol")]
    for matches in (lambda each: label(each) == name, lambda each: each.get("data-id") == name):
        if (found := next(filter(matches, named), None)) is not None:
            return found
    names = list(dict.fromkeys(label(each) or "" for each in named))
    offered = difflib.get_close_matches(name[:100], names[:2000], n=3) or names[:8]
    hint = f"Try {', '.join(repr(each[:40]) for each in offered)}." if offered else "No element has a name."
    raise ArtError(f"Nothing is named {name[:100]!r}. {hint}")


def _bring_out(element: Element, root: Element) -> None:
    """Make an element show even if it is a symbol, a definition or on a hidden layer."""
    if kind(element) == "symbol":
        # What else refers to the symbol is not drawn, since the element is picked alone.
        element.tag = f"{SVG}g"
    if any(kind(each) not in ("g", "svg") for each in element.iterancestors()):
        root.append(element)
    for each in (element, *element.iterancestors()):
        each.attrib.pop("display", "")
