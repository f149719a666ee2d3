"""`transform-box`, which resvg lacks, worked into `transform-origin`."""

from __future__ import annotations

import numpy as np

from jounce._art.markup import Element
from jounce._art.picture import IDENTITY, Bounds, Shape
from jounce._art.svg.document import Document
from jounce._art.svg.layout import Place, origin, shape_data, shown_children, targets
from jounce._art.svg.omissions import Omissions
from jounce._art.svg.values import SHAPES, UnknownValue, kind
from jounce._base.errors import ArtError
from jounce._geometry import affine, paths

_HOLDS_STROKE = {"fill-box": False, "content-box": False, "stroke-box": True, "border-box": True}


def settle_origins(document: Document, omissions: Omissions) -> None:
    # Backwards, since the box of a group depends on where its members end up.
    for element in reversed(document.elements):
        box = element.get("transform-box", "")
        if box not in _HOLDS_STROKE:
            continue
        del element.attrib["transform-box"]
        if element.get("transform", "none") == "none":
            continue
        place = Place.around(document, element).enter(element)._replace(matrix=IDENTITY)
        try:
            if bounds := tight_bounds(document, element, place, _HOLDS_STROKE[box]):
                left, top, right, bottom = bounds
                within = place._replace(viewport=(right - left, bottom - top))
                x, y = origin(element.get("transform-origin", "0 0"), within)
                element.set("transform-origin", f"{left + x:.9g} {top + y:.9g}")
        except (UnknownValue, ArtError):
            omissions.add(f"transform-box={box!r}", element, "only shapes and groups of them are measured")


def tight_bounds(document: Document, element: Element, place: Place, with_stroke: bool) -> Bounds | None:
    """The tight box round the geometry, in the coordinates to which `place` maps."""
    name = kind(element)
    if name in ("g", "use"):
        inside = targets(document, element, "href") if name == "use" else shown_children(element)
        boxes = [
            box for each in inside if (box := tight_bounds(document, each, place.enter(each), with_stroke))
        ]
        return affine.enclose(boxes) if boxes else None
    if name == "image":
        x, y = place.size(element, "x"), place.size(element, "y")
        box = x, y, x + place.size(element, "width", "auto"), y + place.size(element, "height", "auto")
        return affine.map_bounds(place.matrix, box)
    if name not in SHAPES:
        raise UnknownValue(name)
    segments = Shape(shape_data(element, place), None).segments
    lines = paths.flatten(segments, max(affine.extent(paths.control_bounds(segments)), 1e-9) / 1e5)
    if not lines:
        return None
    points = np.concatenate([line.points for line in lines])
    (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    margin = place.stroke_width / 2 if with_stroke else 0
    return affine.map_bounds(place.matrix, affine.grow((left, top, right, bottom), margin))
