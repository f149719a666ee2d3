"""Reading XML files safely, however they were saved."""

from __future__ import annotations

import json
import re
import zlib
from collections import Counter
from collections.abc import Callable
from typing import TypeAlias

import chardet
from chardet.registry import lookup_encoding
from lxml import etree
from lxml.etree import _Element

from jounce._art.files import describe
from jounce._base.errors import ArtError

Element: TypeAlias = _Element

MAX_BYTES = 32_000_000  # Also after unzipping.
MAX_ELEMENTS = 100_000
MAX_ATTRIBUTES = 1_000_000
MAX_DEPTH = 128
MAX_ENTITY_TEXT = 1_000_000  # In characters, over all uses.

# Windows programs write these supersets under the standard's name.
_SUPERSETS = {"ascii": "cp1252", "iso8859-1": "cp1252", "shift_jis_2004": "cp932"}
_WIDE = ("utf-16", "utf-32")  # The first bytes settle whether a file is in one of these.
_DECLARED = re.compile(rb"""[\s\xef\xbb\xbf]*+<\?xml[^>]{1,80}encoding\s*=\s*["']([\w.-]+)""")
_PROLOGUE = re.compile(r"[\s\ufeff]*+(<\?xml\s[^>]*+>)?")
_ENTITY = re.compile(r"""<!ENTITY\s++(%\s++)?([^\s"'<>]++)\s*+(?:"([^"]*+)"|'([^']*+)')?""")
_REFERENCE = re.compile(r"&(?:#0*38;|#x0*26;)?([^\s&;<#]++);")
_IS_TOO_DEEP = etree.XPath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")")


def parse_markup(data: bytes, warn: Callable[[str], object] = lambda _: None) -> Element:
    """The root element, without comments. `warn` is told what may have been misread."""
    text = _decode(_unzip(data), warn)
    if prologue := _PROLOGUE.match(text):
        text = "\n" * prologue[0].count("\n") + text[prologue.end() :]
    text = text.rstrip("\0\x1a \t\r\n")
    if not text:
        raise ArtError("The file is empty.")
    if not text.lstrip().startswith("<"):
        raise ArtError(f"The file holds {describe(data) or 'something else'}, not SVG or XAML.")
    if re.match(r"\s*+<(!doctype\s+)?html", text, re.IGNORECASE):
        raise ArtError("The file holds a web page, not SVG or XAML. Save the drawing itself.")
    if "xlink:" in text and "xmlns:xlink" not in text:  # As when it is copied out of a web page.
        text = re.sub(r"<svg\b", '<svg xmlns:xlink="http://www.w3.org/1999/xlink"', text, count=1)
    if "<?xml-stylesheet" in text:
        warn("Left out: a linked style sheet. Put its rules in a <style> element.")
    _limit_size(text)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",
        no_network=True,
        huge_tree=True,  # An embedded image can pass libxml2's limit for one attribute.
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        if "depth" not in error.msg:
            raise ArtError(f"The file is cut short or is not well-formed XML: {error.msg}.") from None
        root = None
    if root is None or _IS_TOO_DEEP(root):
        raise ArtError(f"Elements are nested more than {MAX_DEPTH} deep. Ungroup some.")
    return root


def _unzip(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        stream = zlib.decompressobj(wbits=31)
        try:
            data = stream.decompress(data, MAX_BYTES + 1)
        except zlib.error:
            raise ArtError("The compressed file is damaged.") from None
        if not stream.eof and len(data) <= MAX_BYTES:
            raise ArtError("The compressed file is cut short.")
    if len(data) > MAX_BYTES:
        raise ArtError(f"The drawing is larger than the limit of {MAX_BYTES // 10**6} MB.")
    return data


def _decode(data: bytes, warn: Callable[[str], object]) -> str:
    """Unicode is always a candidate, since editors leave the declaration as it was when they convert a file.

    There is only one other: a drawing has too few words to tell one code page from the next.
    """
    declared = _DECLARED.match(data)
    named = (lookup_encoding(declared[1].decode()) if declared else None) or ""
    unicode = json.detect_encoding(data)  # chardet takes path data in UTF-16 for Chinese in the other order.
    if unicode == "utf-8" and named in ("", "utf-8") and data.isascii():
        return data.decode()
    # A Windows program saves a file in its code page, whatever the file declares.
    is_mislabelled = named.startswith(_WIDE) or (named == "utf-8" and data.decode(named, "ignore").isascii())
    is_guess = not named or is_mislabelled
    narrow = "cp1252" if is_guess else _SUPERSETS.get(named, named)
    stated = unicode if unicode.startswith(_WIDE) else narrow
    found = chardet.detect(
        data,
        max_bytes=MAX_BYTES,
        include_encodings=(unicode, stated),
        no_match_encoding=stated,
        compat_names=False,
    )
    encoding = found["encoding"] or unicode
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if held := describe(data):
            raise ArtError(f"The file holds {held}, not SVG or XAML.") from None
        raise ArtError(
            f"The file is not valid {encoding.upper()}: the byte at offset {error.start:,} is "
            f"{error.object[error.start]:#04x}. Save it as UTF-8, or declare the encoding that it has."
        ) from None
    if encoding == "cp1252" and is_guess and not data.isascii():
        warn("It is not valid UTF-8, so it is read as Windows-1252. If letters are wrong, save it as UTF-8.")
    return text


def _limit_size(text: str) -> None:
    """Counted in the text, since the tree of a file that is past these limits would fill the memory."""
    if text.count("<") - text.count("</") > MAX_ELEMENTS:
        raise ArtError(f"The drawing has more than {MAX_ELEMENTS:,} elements. Simplify it.")
    if text.count("=") > MAX_ATTRIBUTES:
        raise ArtError(f"The drawing has more than {MAX_ATTRIBUTES:,} attributes. Simplify it.")
    if "<!ENTITY" not in text:
        return
    values: dict[str, str] = {}
    for parameter, name, double, single in _ENTITY.findall(text):
        if parameter:
            raise ArtError(f"The DOCTYPE declares the parameter entity {name[:40]!r}. Remove it.")
        values[name] = values.get(name, "") + double + single
    sizes: dict[str, int] = {}

    def expansion(content: str, depth: int) -> int:
        uses = Counter(_REFERENCE.findall(content)) if content.count("&") <= MAX_ENTITY_TEXT else None
        if uses is None or depth > 16:
            return MAX_ENTITY_TEXT + 1
        for name in uses.keys() & values.keys():
            if name not in sizes:
                sizes[name] = MAX_ENTITY_TEXT + 1  # What a loop finds.
                sizes[name] = len(values[name]) + expansion(values[name], depth + 1)
        return sum(sizes.get(name, 0) * count for name, count in uses.items())

    if expansion(text, 0) > MAX_ENTITY_TEXT:
        raise ArtError(f"The DOCTYPE's entities expand to more than {MAX_ENTITY_TEXT:,} characters.")
