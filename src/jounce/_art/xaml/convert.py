"""Chooses what to draw from a XAML file, and gives the SVG its size."""

from __future__ import annotations

import difflib
import math
from collections.abc import Sequence

from lxml import etree

from jounce._art.markup import Element
from jounce._art.xaml.brushes import brush_content, faded, tile_window
from jounce._art.xaml.content import DRAWINGS, ELEMENTS, box_of, draw, read_content
from jounce._art.xaml.drawn import Drawn, moved, svg
from jounce._art.xaml.geometry import geometry_of
from jounce._art.xaml.layout import pair, size_of, size_range
from jounce._art.xaml.node import LARGEST, Document, Node
from jounce._art.xaml.painting import named, paint
from jounce._art.xaml.spelling import respell
from jounce._art.xaml.syntax import (
    DESIGN_SIZE,
    LANGUAGE,
    PRESENTATION,
    elements_in,
    kind_of,
    name_of,
    objects_in,
)
from jounce._base.errors import ArtError, ArtWarning
from jounce._base.notice import notice
from jounce._geometry import affine
from jounce._geometry.affine import Bounds
from jounce._geometry.stack import on_deep_stack

_DICTIONARIES = ("ResourceDictionary", "Application")
_BRUSHES = ("DrawingBrush", "VisualBrush")
_HOLDING_PROPERTIES = (".Children", ".Child", ".Content")
_KEY = f"{{{LANGUAGE}}}Key"
_MOST_LISTED = 20


def to_svg(root: Element, *, source: object, name: str | None = None) -> Element:
    """The SVG for a XAML file, or for its element or resource `name`. Each object's name becomes its id.

    `source` is the file's path, for messages. One `ArtWarning` names all that is left out.
    """
    if root.nsmap.get(None, "") not in PRESENTATION and etree.QName(root).namespace not in PRESENTATION:
        raise ArtError(
            f"{source} is not the XAML of WPF or Silverlight: its root is {str(root.tag)[:120]!r}."
        )
    respell(root)
    document = Document(root, str(source), read_content)
    top = _choose(root, name, document)
    on_deep_stack(document.resources.check_expansion, top)
    node = Node(top, document)
    drawn, page = on_deep_stack(_draw_top, node)
    by_line = sorted(document.skipped.items(), key=lambda each: each[1])
    skipped = _list([f"{what} (line {line})" for what, line in by_line])
    if drawn is None or min(size_of(page)) <= 0:
        subject = f"{source}: {name!r}" if name else source
        raise ArtError(f"{subject} has nothing to draw." + (f" Left out: {skipped}." if skipped else ""))
    if not all(abs(edge) <= LARGEST for edge in (*drawn.bounds, *page)):
        raise node.error(f"reaches beyond ±{LARGEST:g}")
    if skipped:
        notice(f"{source}: Left out: {skipped}.", ArtWarning)
    width, height = size_of(page)
    content = moved(drawn, affine.translation(-page[0], -page[1])).element
    view = f"0 0 {width:.9g} {height:.9g}"
    return svg("svg", document.definitions, content, width=width, height=height, viewBox=view)


def _list(items: Sequence[str]) -> str:
    more = f"; and {len(items) - _MOST_LISTED} more" if len(items) > _MOST_LISTED else ""
    return "; ".join(items[:_MOST_LISTED]) + more


def _choose(root: Element, name: str | None, document: Document) -> Element:
    """The element to lay out. One that is picked from inside a drawing keeps its place there."""
    if name is None and kind_of(root) not in _DICTIONARIES:
        return root
    choices: dict[str, Element] = {}
    for element in root.iter(etree.Element):
        for key in (element.get(_KEY, "").strip(), name_of(element) if name else None):
            if key and (key == name or _is_art(element)):
                choices.setdefault(key, element)
    if name is None and len(choices) == 1:
        (name,) = choices
    if name not in choices:
        raise ArtError(_no_choice(root, name, list(choices), document.source))
    top = document.picked = choices[name]
    if kind_of(top) in ELEMENTS:
        for parent in top.iterancestors():
            if kind_of(parent) not in ELEMENTS and not kind_of(parent).endswith(_HOLDING_PROPERTIES):
                break
            document.around_picked.add(parent)
            top = parent if kind_of(parent) in ELEMENTS else top
    return top


def _no_choice(root: Element, name: str | None, names: list[str], source: str) -> str:
    if name is not None:
        close = difflib.get_close_matches(name[:200], names[:2000], n=_MOST_LISTED, cutoff=0)
        known = f"It has {_list([repr(key) for key in close + sorted(set(names) - set(close))])}."
        return f"{source} has nothing named {name!r}. {known if names else 'No drawing in it has a name.'}"
    if names:
        listed = _list(list(map(repr, names)))
        return f"{source} is a resource dictionary. Pick a drawing with load_art's name=: {listed}."
    entries = [f"{kind_of(entry)} {name_of(entry) or ''}".strip() for entry in elements_in(root)]
    holds = _list(entries) or "nothing"
    return (
        f"{source} is a resource dictionary with no drawing, shape or geometry of its own. It holds {holds}."
    )


def _is_art(element: Element) -> bool:
    kind = kind_of(element)
    return kind in (*ELEMENTS, *DRAWINGS, *_BRUSHES) or kind.endswith(
        ("Geometry", "GeometryGroup", "Template")
    )


def _draw_top(node: Node) -> tuple[Drawn | None, Bounds]:
    """What is drawn, and the page."""
    if node.kind.endswith("Template") and (inner := node.items("VisualTree")):
        drawn, page = _draw_element(inner[0])
        return drawn and named(drawn, node), page
    if node.kind in DRAWINGS:
        drawn = draw(node)
    elif node.kind in _BRUSHES:
        if drawn := brush_content(node):
            return named(faded(drawn, node), node), tile_window(node, "Viewbox", drawn.bounds)
    elif node.kind.endswith(("Geometry", "GeometryGroup", ":String")):
        if drawn := paint(node, geometry_of(node), "Black", None):
            return named(drawn, node), affine.enclose([drawn.bounds, (0, 0, 0, 0)])
    else:
        return _draw_element(node)
    return drawn, drawn.bounds if drawn else (0, 0, 0, 0)


def _draw_element(node: Node) -> tuple[Drawn | None, Bounds]:
    """The page has the size that the file states, or else grows to hold all that is drawn."""
    if ":" in node.kind and node.element.getparent() is None:  # From another library, such as a phone's page.
        node = Node(node.element, node.document, "UserControl")
    room = pair(
        math.inf if node.has(side) else node.number(designed, math.inf)
        for side, designed in zip(("Width", "Height"), DESIGN_SIZE, strict=True)
    )
    box = box_of(node)
    size = pair(
        offer if offer < math.inf else own for offer, own in zip(room, box.measure(room), strict=True)
    )
    if not all(map(math.isfinite, size)):
        raise node.error("would be infinitely large")
    drawn = box.place((0, 0, *size))
    if drawn is None or (min(size) > 0 and (max(room) < math.inf or _states_size(node))):
        return drawn, (0, 0, *size)
    page = affine.enclose([drawn.bounds, (0, 0, *size)])
    if min(size) <= 0 and node.has("Background"):
        box = box_of(node)
        box.measure(room)
        drawn = box.place((0, 0, page[2], page[3]))
    return drawn, page


def _states_size(node: Node) -> bool:
    """Whether the node, or the one element that it wraps, has a width and a height."""
    if all(size_range(node, side)[1] < math.inf for side in ("Width", "Height")):
        return node.kind not in ("Path", "Ellipse", "Rectangle", "Polygon", "Polyline", "Line")
    inner = list(objects_in(node.element))
    return len(inner) == 1 and _states_size(Node(inner[0], node.document))
