"""SVG's element names, lengths, transforms and references."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Iterator, Mapping

from jounce._art.markup import Element
from jounce._art.picture import IDENTITY, Matrix, Unresolved
from jounce._core import elementary
from jounce._geometry import affine

SVG = "{http://www.w3.org/2000/svg}"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
SHAPES = frozenset({"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"})
DRAWN = SHAPES | {"g", "svg", "use", "image", "text"}
MARKERS = ("marker-start", "marker-mid", "marker-end")
LOCAL_URL = re.compile(r"""url\(\s*+["']?#([^"')]++)["']?\s*+\)""")

NUMBER = r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?"
_LENGTH = re.compile(rf"\s*+({NUMBER})([a-zA-Z%]*+)\s*+")
_TRANSFORM = re.compile(r"[\s,]*+(\w++)\s*+\(([^)]*+)\)")
_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


class UnknownValue(ValueError):
    """Only the renderer can tell what this value means. `what` names the feature for a warning."""

    def __init__(self, value: str, what: str | None = None) -> None:
        super().__init__(value)
        self.unresolved = Unresolved(what) if what else Unresolved()


def kind(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def numbers(text: str) -> list[float]:
    values = [float(number) for number in re.findall(NUMBER, text)]
    if not all(map(math.isfinite, values)):
        raise UnknownValue(text)
    return values


@functools.lru_cache(maxsize=1024)
def length(text: str, whole: float, font_size: float | None = None) -> float:
    """In user units. `whole` is what 100% stands for."""
    match = _LENGTH.fullmatch(text)
    unit = match[2].lower() if match else None
    relative = {"%": whole / 100, "em": font_size, "rem": font_size, "ex": font_size and font_size / 2}
    factor = None if unit is None else _UNITS.get(unit) or relative.get(unit)
    if not match or factor is None or not math.isfinite(float(match[1]) * factor):
        raise UnknownValue(text)
    return float(match[1]) * factor


def fraction(text: str) -> float:
    return min(1.0, max(0.0, length(text, 1)))


def transform(text: str) -> Matrix:
    """A faulty list counts as none, as it does when it is drawn."""
    matrix = IDENTITY
    if _TRANSFORM.sub("", text).strip(" \t\r\n,"):
        return IDENTITY
    for name, arguments in _TRANSFORM.findall(text):
        step: Matrix
        match name, numbers(arguments):
            case "matrix", [a, b, c, d, e, f]:
                step = (a, b, c, d, e, f)
            case "translate", [x, *rest] if len(rest) < 2:
                step = affine.translation(x, rest[0] if rest else 0)
            case "scale", [x, *rest] if len(rest) < 2:
                step = affine.scaling(x, rest[0] if rest else x)
            case "rotate", [angle, *rest] if len(rest) in (0, 2):
                cos, sin = elementary.cos_sin(math.radians(angle))
                x, y = rest or (0, 0)
                step = (cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)
            case "skewX", [angle]:
                step = (1, 0, elementary.tan(math.radians(angle)), 1, 0, 0)
            case "skewY", [angle]:
                step = (1, elementary.tan(math.radians(angle)), 0, 1, 0, 0)
            case _:
                return IDENTITY
        matrix = affine.multiply(matrix, step)
    return matrix


def view_box(element: Element) -> list[float] | None:
    box = numbers(element.get("viewBox", ""))
    return box if len(box) == 4 and min(box[2:]) > 0 else None


def fit_view(element: Element, width: float, height: float) -> Matrix:
    """From an element's viewBox to a viewport of this size."""
    box = view_box(element)
    if box is None:
        return IDENTITY
    rule = element.get("preserveAspectRatio", "")
    x, y = width / box[2], height / box[3]
    if "none" not in rule:
        x = y = max(x, y) if "slice" in rule else min(x, y)
    across = 0 if "xMin" in rule else 1 if "xMax" in rule else 0.5
    down = 0 if "YMin" in rule else 1 if "YMax" in rule else 0.5
    return (x, 0, 0, y, (width - box[2] * x) * across - box[0] * x, (height - box[3] * y) * down - box[1] * y)


def references(element: Element) -> Iterator[tuple[str, str]]:
    """Each attribute that points at another element, with that element's id."""
    for attribute, value in element.items():
        if attribute == "href":
            if value.startswith("#"):
                yield attribute, value[1:]
        elif "url(" in value and not attribute.startswith("data-"):
            yield from ((attribute, target) for target in LOCAL_URL.findall(value))


def linked(element: Element, ids: Mapping[str, Element]) -> Iterator[Element]:
    """An element and the templates that it takes its missing attributes from."""
    current: Element | None = element
    while current is not None:
        yield current
        current = ids.get(current.get("href", "")[1:])
