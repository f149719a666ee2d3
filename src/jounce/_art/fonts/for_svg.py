"""The fonts for the text in an SVG file. resvg is given only these, as loading every font is slow."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator
from typing import Any

import regex

from jounce._art.fonts import catalog
from jounce._art.fonts.faces import Face
from jounce._art.fonts.shaping import has_optional_ligatures
from jounce._art.markup import Element

_UNSHAPED = {
    "the colour or joining of an emoji among letters": regex.compile(
        r"(?sV1)\A(?=.*[\p{Letter}--\p{Emoji}])"
        r".*(?:\p{Emoji}[\ufe0f\u200d\p{Emoji_Modifier}]|\p{Regional_Indicator}{2})"
    ),
    "the joining of an Indic script after another": regex.compile(
        r"(?s)\A\P{Letter}*+\p{InSC=Other}.*[\p{InSC=Virama}\p{InPC=Left}\p{InPC=Left_And_Right}]"
    ),
}


def settle_fonts(texts: Iterable[Element]) -> Iterator[tuple[str, Element, str]]:
    """Give each text the name of an installed family. Yields what is missing, from which text, and why."""
    # All are looked up first, or a span would inherit the family that stands in for its text's.
    spans = [(text, span, _wanted(span)) for text in texts for span in text.iter()]
    for text, span, wanted in spans:
        if span is text:
            yield from ((what, text, "convert the text to paths") for what in _unshaped(text))
        names = _families(wanted)
        faces = next(filter(None, map(catalog.family_faces, names)), None)
        content = (span.text or "") + "".join(child.tail or "" for child in span)
        if content.strip() and faces is None:
            yield f"the font {wanted[:40]!r}", text, "it is not installed, so another stands in"
        face = (faces or catalog.family_faces("sans-serif"))[0]
        yield from (
            (f"the character {character!r}", text, "no installed font has it")
            for character in dict.fromkeys(content)
            if character.isprintable() and not face.has(character) and not _fallback(character)
        )
        spacing = next(
            filter(None, (each.get("letter-spacing") for each in (span, *span.iterancestors()))), ""
        )
        if content.strip() and re.search("[1-9]", spacing) and has_optional_ligatures(content, face):
            yield "the letter-spacing within ligatures", text, "convert the text to paths"
        if names[0] != face.family:
            span.set("font-family", f"'{face.family}', {wanted}" + ("" if faces else ", sans-serif"))
            if faces and len(faces) == 1:  # Illustrator names the face, such as Lato-BoldItalic.
                span.set("font-weight", f"{min(max(round(face.weight, -2), 100), 900):g}")
                span.set("font-style", "italic" if face.italic else "normal")


def _unshaped(text: Element) -> Iterator[str]:
    """resvg shapes a chunk in the script of its first letter, and falls back one character at a time."""
    chunks = [chunk for chunk in _chunked(text).split("\0") if not chunk.isascii()]
    return (what for what, pattern in _UNSHAPED.items() if any(map(pattern.search, chunks)))


def _chunked(span: Element) -> str:
    """Its characters, with a null before each span that has a place of its own."""
    start = "\0" if span.get("x") or span.get("y") else ""
    return start + (span.text or "") + "".join(_chunked(child) + (child.tail or "") for child in span)


def font_options(svg: str) -> dict[str, Any]:
    """The arguments for resvg."""
    generic = {name: catalog.family_faces(name) for name in catalog.GENERIC}
    faces = [face for family in generic.values() for face in family]
    for wanted in dict.fromkeys(re.findall(r'font-family="([^"]*)', svg)):
        faces += next(filter(None, map(catalog.family_faces, _families(html.unescape(wanted)))), [])
    for character in sorted(set(re.sub(r"[\x00-\x7f]+", "", svg))):
        faces += filter(None, [_fallback(character)])
    options = {f"{name.replace('-', '_')}_family": family[0].family for name, family in generic.items()}
    files = list(dict.fromkeys(face.file for face in faces))
    return {**options, "font_family": options["serif_family"], "font_files": files}


def _wanted(span: Element) -> str:
    for each in (span, *span.iterancestors()):
        if (family := each.get("font-family", "inherit").strip()) not in ("", "inherit"):
            return family
    return "serif"


def _families(value: str) -> list[str]:
    return [name.strip(" \t\r\n'\";") for name in value.split(",")]


def _fallback(character: str) -> Face | None:
    return catalog.fallback_face(character, 400, False, "\U0001f000" <= character < "\U0001fb00")
