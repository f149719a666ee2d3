"""Telling a drawing's objects from the layers, frames and wrappers that editors put round them."""

from __future__ import annotations

import contextlib
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import cast

import shapely

from jounce._art.markup import Element
from jounce._art.picture import Group, Shape
from jounce._art.svg.document import Document
from jounce._art.svg.layout import Place, estimate_bounds, shown_children
from jounce._art.svg.names import label
from jounce._art.svg.tree import Excerpt, clip_of
from jounce._art.svg.values import NUMBER, SHAPES, UnknownValue, kind
from jounce._base.errors import ArtError
from jounce._geometry import affine, paths

# These words make a layer wherever they stand in a name.
_LAYER = re.compile(
    r"(?<![a-z])(layer|ebene|calque|capa|livello|camada|laag)(?![a-z])|レイヤー|图层|слой", re.I
)
# These do so only with a number, as in the name that an editor gives a new one.
_NUMBERED = re.compile(r"[\W_]*+([^\d_ -]++)[ _-]?\d|\d++\.?[ _-]([^\d_ -]++)$")
_NEW_LAYERS = {
    *("artboard", "warstwa", "vrstva", "réteg", "katman", "sloj", "слој", "kiht", "slānis", "geruza"),
    *("στρώση", "레이어", "圖層", "طبقة", "שכבה", "स्तर"),
}
# In some language, each of these is also a thing that people draw: a ball, a bearing, a stone.
_HOMONYMS = {"шар", "lager", "lag", "taso", "strat", "plast", "пласт", "lapis"}
_FIGMA_FRAME = re.compile(r"(frame|section)[ _]\d+(_\d+)?", re.I)
_FIGMA_CANVAS = "#1E1E1E"
_SLACK = 0.005  # The share of the page by which a background may fall short on each side.
_ROUNDING = 1 / 3  # The largest radius of a background's corners, in the page's shorter sides.


def members(element: Element) -> list[Element]:
    """The children that show, without the unnamed groups in which Affinity moves each of them."""
    found = []
    for child in shown_children(element):
        while kind(child) == "g" and not label(child) and "data-layer" not in child.attrib:
            if len(inside := list(shown_children(child))) != 1:
                break
            child = inside[0]
        found.append(child)
    return found


def top_level(
    document: Document, whole: Element, names_a_body: Callable[[str], bool] | None = None
) -> tuple[list[Element], dict[Element, str]]:
    """The objects from back to front, and why each group round them is looked through."""
    holder, inside = whole, members(whole)
    objects = inside.copy()
    opened: dict[Element, str] = {}
    in_layer = in_frame = False
    while len(groups := [each for each in inside if _is_group(each)]) == 1:
        lone = groups[0]
        beside = [each for each in inside if each is not lone]
        in_frame |= bool(beside) and lone.getparent() is not holder  # The frame is a group without a name.
        name = label(lone) or ""
        is_labelled = (in_layer and lone.get("data-name")) or (in_frame and name)
        is_body = beside and names_a_body and names_a_body(name) and not _FIGMA_FRAME.match(name)
        if (is_labelled or is_body) and not why_layer(document, lone):
            break  # Someone grouped and named the only thing on a layer.
        if beside and (in_layer or not _is_frame(document, holder, lone, beside)):
            break
        opened[lone] = why_layer(document, lone) or "it wraps the whole drawing"
        in_layer |= "data-layer" in lone.attrib
        in_frame |= bool(beside)
        at = objects.index(lone)
        holder, inside = lone, members(lone)
        objects[at : at + 1] = inside
    found, pending = [], objects[::-1]
    while pending:
        if reason := why_layer(document, each := pending.pop()):
            opened[each] = reason
            pending += reversed(members(each))
        else:
            found.append(each)
    return found, opened


def why_layer(document: Document, element: Element) -> str | None:
    """None unless it is a layer."""
    if kind(element) != "g":
        return None
    if "data-layer" in element.attrib:
        return "it is a layer"
    name = label(element) or ""
    match = _NUMBERED.match(spelt := unicodedata.normalize("NFC", name).lower())
    word = match and (match[1] or match[2])
    is_alone = "".join(filter(str.isalpha, spelt)) == word
    is_layer = word in _NEW_LAYERS or (
        word in _HOMONYMS and is_alone and not _is_one_thing(document, element)
    )
    return "it is named as a layer" if is_layer or _LAYER.search(name) else None


def page_core(document: Document, *, rounded: bool = True) -> shapely.Polygon:
    """What a background must cover."""
    side = min(document.size)
    radius = _ROUNDING * side if rounded else 0
    core = shapely.box(*affine.grow(document.page, -_SLACK * side - radius)).buffer(radius)
    return cast(shapely.Polygon, core)


def later_pages(document: Document) -> list[shapely.Polygon]:
    """Those of Inkscape, in px."""
    scale = affine.magnification(document.matrix)
    numbers = (scale * float(each) for each in re.findall(NUMBER, document.body.get("data-pages", "")))
    return [
        shapely.box(x, y, x + width, y + height) for x, y, width, height in zip(*[numbers] * 4, strict=False)
    ]


def unclip_page(document: Document) -> frozenset[Element]:
    """Remove the clips that only cut things off at the page's edge, as that of a Figma frame does.

    Returns the elements that had them.
    """
    freed = frozenset(
        each
        for each in document.elements
        if "clip-path" in each.attrib and _is_clipped_to_page(document, each)
    )
    for element in freed:
        del element.attrib["clip-path"]
    return freed


def _is_group(element: Element) -> bool:
    return next(shown_children(element), None) is not None


def _is_frame(document: Document, holder: Element, group: Element, beside: Sequence[Element]) -> bool:
    """Whether a group holds the drawing, and the shapes beside it are only the artboard or the canvas."""
    name, painted = label(group), []
    for each in beside:
        shape = Excerpt(document, document.numbers[each]).tree.descent()[1] if kind(each) in SHAPES else None
        if shape is None:
            return False
        if shape.fill or shape.stroke:
            painted.append(each)
        elif kind(each) == "rect" and label(each) in (None, name):
            continue
        if not _spans_page(document, shape):
            return False
    if not painted:
        return True
    # On a painted page, a group is an object unless something shows that an editor wrote it.
    is_outermost = holder is document.body
    if (is_outermost or not name) and _is_clipped_to_page(document, group):
        return True
    canvas = painted[0]
    is_figma = not label(canvas) and (holder.get("fill") == "none" or canvas.get("fill") == _FIGMA_CANVAS)
    return bool(is_outermost and name and (is_figma or _FIGMA_FRAME.fullmatch(name)))


def _is_clipped_to_page(document: Document, element: Element) -> bool:
    clip: Group | None = None
    with contextlib.suppress(UnknownValue):
        if "clip-path" in element.attrib:
            clip = clip_of(document, element, Place.around(document, element).enter(element))
    groups, shape = clip.descent() if clip else ([], None)
    return shape is not None and not any(each.clip for each in groups) and _spans_page(document, shape)


def _spans_page(document: Document, shape: Shape) -> bool:
    try:
        segments = paths.map_segments(shape.matrix, shape.segments)
    except ArtError:
        return False
    left, top, right, bottom = paths.control_bounds(segments)
    if not (0.9 * document.size[0] < right - left < 1e9 and 0.9 * document.size[1] < bottom - top < 1e9):
        return False
    rings = paths.flatten(segments, _SLACK * min(document.size) / 4)
    if len(rings) != 1 or len(rings[0].points) < 4:
        return False
    return shapely.make_valid(shapely.Polygon(rings[0].points)).covers(page_core(document))


def _is_one_thing(document: Document, group: Element) -> bool:
    """Whether all of it lies within one of its members, as the shine on a ball does."""
    place = Place.around(document, group).enter(group)
    boxes = [box for each in shown_children(group) if (box := estimate_bounds(document, each, place))]
    return not boxes or affine.enclose(boxes) in boxes
