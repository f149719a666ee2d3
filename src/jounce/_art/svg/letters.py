"""The letters of a text element, each as a drawing of its own."""

from __future__ import annotations

import copy
from collections.abc import Iterator

import regex
from lxml import etree

from jounce._art.markup import Element
from jounce._art.picture import IDENTITY
from jounce._art.svg.document import Document
from jounce._art.svg.values import SVG, kind

MAX_LETTERS = 300  # The whole text is laid out again for each letter.

_GRAPHEME = regex.compile(r"\X")
_BASELINES = ("dominant-baseline", "alignment-baseline")  # resvg looks only one level up for these.


def lone_letters(document: Document, text: Element) -> Iterator[tuple[str, Document | None]]:
    """Each character with a drawing in which the others are hidden, or with None if it is a space.

    There are none if the text is too long, or if setting a letter apart would move it.
    """
    if len("".join(map(str, text.itertext()))) > MAX_LETTERS or any(
        kind(span) == "tref" or span.get("textLength") for span in text.iter()
    ):
        return
    markup = f'<g xmlns="{SVG[1:-1]}">{document.markup(text)}</g>'
    model = etree.fromstring(markup, etree.XMLParser(huge_tree=True))
    spans = list(next(model.iter(f"{SVG}text")).iter())
    hidden = [span for span in spans if not _is_visible(span)]
    for span in spans:
        span.set("visibility", "hidden")
    numbers = {element: number for number, element in enumerate(model.iter())}
    for holder, slot, string in _strings(spans[0]):
        for letter in _GRAPHEME.finditer(string):
            if letter[0].isspace() or holder in hidden:
                yield letter[0], None
                continue
            body = copy.deepcopy(model)
            _show(list(body.iter())[numbers[holder]], slot, letter)
            yield letter[0], Document(document.source, body, document.size, document.size, IDENTITY)


def _is_visible(span: Element) -> bool:
    values = (each.get("visibility", "inherit") for each in (span, *span.iterancestors()))
    return next((value for value in values if value != "inherit"), "visible") == "visible"


def _strings(span: Element) -> list[tuple[Element, int, str]]:
    """Each run of characters in order, with its span and how many of that span's children precede it."""
    found = [(span, 0, span.text or "")]
    for slot, child in enumerate(span, 1):
        if child.get("display") != "none":
            found += _strings(child)
        found.append((span, slot, child.tail or ""))
    return found


def _show(holder: Element, slot: int, letter: regex.Match[str]) -> None:
    span = etree.Element(f"{SVG}tspan", visibility="visible")
    span.text, span.tail = letter[0], letter.string[letter.end() :]
    for outer in (holder.getparent(), holder):
        span.attrib.update({k: v for k, v in (() if outer is None else outer.items()) if k in _BASELINES})
    if slot:
        holder[slot - 1].tail = letter.string[: letter.start()]
    else:
        holder.text = letter.string[: letter.start()]
    holder.insert(slot, span)
