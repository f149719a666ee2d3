"""The fonts for the text in an SVG file. resvg is given only these, as loading every font is slow."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator
from typing import Any

from jounce._art.fonts import catalog
from jounce._art.fonts.faces import Face
from jounce._art.markup import Element


def settle_fonts(texts: Iterable[Element]) -> Iterator[str]:
    """Give each text the name of an installed family, and yield what could not be found."""
    for span in (span for text in texts for span in text.iter()):
        owner = next((each for each in (span, *span.iterancestors()) if each.get("font-family")), None)
        wanted = "serif" if owner is None else owner.get("font-family", "")
        names = _families(wanted)
        faces = next(filter(None, map(catalog.family_faces, names)), None)
        content = (span.text or "") + "".join(child.tail or "" for child in span)
        if content.strip() and faces is None:
            yield f"the font {wanted[:40]!r}, which is not installed (another stands in)"
        face = (faces or catalog.family_faces("sans-serif"))[0]
        yield from (
            f"the character {character!r}, which no installed font has"
            for character in dict.fromkeys(content)
            if character.isprintable() and not face.has(character) and not _fallback(character)
        )
        if names[0] != face.family:
            span.set("font-family", f"'{face.family}', {wanted}" + ("" if faces else ", sans-serif"))
            if faces and len(faces) == 1:  # Illustrator names the face, such as Lato-BoldItalic.
                span.set("font-weight", f"{min(max(round(face.weight, -2), 100), 900):g}")
                span.set("font-style", "italic" if face.italic else "normal")


def font_options(svg: str) -> dict[str, Any]:
    """The arguments for resvg."""
    generic = {name: catalog.family_faces(name) for name in catalog.GENERIC}
    faces = [face for family in generic.values() for face in family]
    for wanted in dict.fromkeys(re.findall(r'(?:font-family="|font:[^"]*?\d[a-z%]* )([^"]*)', svg)):
        faces += next(filter(None, map(catalog.family_faces, _families(html.unescape(wanted)))), [])
    for character in sorted(set(re.sub(r"[\x00-\x7f]+", "", svg))):
        faces += filter(None, [_fallback(character)])
    options = {f"{name.replace('-', '_')}_family": family[0].family for name, family in generic.items()}
    files = list(dict.fromkeys(face.file for face in faces))
    return {**options, "font_family": options["serif_family"], "font_files": files}


def _families(value: str) -> list[str]:
    return [name.strip(" \t\r\n'\";") for name in value.split(",")]


def _fallback(character: str) -> Face | None:
    return catalog.fallback_face(character, 400, False, "\U0001f000" <= character < "\U0001fb00")
