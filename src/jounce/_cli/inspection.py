"""The picture and the figures of `jounce inspect`."""

from __future__ import annotations

import itertools
import warnings
from pathlib import Path

import numpy as np
import shapely

import jounce as jn
from jounce._art.art import art_of, artwork_of
from jounce._art.artwork import Artwork
from jounce._art.files import image_format, read_file
from jounce._art.picture import Picture, Shape
from jounce._base.color import Color, is_light
from jounce._base.vec2 import Vec2
from jounce._geometry import affine
from jounce._geometry.outlines import islands, outline_segments
from jounce._geometry.paths import ring_segments, write_path
from jounce._scene.drawing.account import account
from jounce._scene.drawing.doubts import doubts
from jounce._scene.drawing.plan import read_plan

SIZE = (960, 600)
_NAME_COLUMN = 32  # In characters. A longer name pushes the rest of its own line along.
_INK = Color(27, 31, 42)
_COLLIDER = Color(235, 0, 120)
_WHITE = Color(255, 255, 255)


def describe(art: jn.Art) -> str:
    polygons, collider = islands(art.outline), artwork_of(art).collider
    center = artwork_of(art).origin + collider.centroid
    names = [part.name for part in art.parts if part.name and part is not art]
    circles = int(np.count_nonzero(collider.radii))
    rows = {
        "size": f"{art.size.x:.5g} x {art.size.y:.5g} px",
        "area": f"{collider.area:,.1f} square px",
        "centre of mass": f"({center.x:z.2f}, {center.y:z.2f})",
        "parts": f"{len(art.parts)}"
        + (f" ({', '.join(map(repr, names[:12]))}{', ...' * (len(names) > 12)})" if names else ""),
        "islands": len(polygons),
        "holes": sum(len(polygon.interiors) for polygon in polygons),
        "convex pieces": f"{len(collider.radii)}" + (f" ({circles} of them round)" if circles else ""),
    }
    return "\n".join(f"{label:<16}{value}" for label, value in rows.items())


def describe_roles(file: Path, width: float | None) -> str | None:
    """What each object of a drawing becomes when it is played, and why. None for an image."""
    if image_format(read_file(file)):
        return None
    try:
        with warnings.catch_warnings(action="ignore", category=jn.ArtWarning):  # Loading its art gave them.
            plan = read_plan(file, width)
    except jn.ArtError as error:
        return f"\nIt cannot be played: {error}"
    rows = [("  " * (depth + 1) + name, f"{became}: {why}") for depth, name, became, why in account(plan)]
    column = min(max((len(name) for name, _ in rows), default=0), _NAME_COLUMN)
    lines = [f"{name:<{column}}  {outcome}" for name, outcome in rows]
    return "\n".join(
        ["\nAs a scene, from back to front:", *lines, *(f"Note: {each}" for each in doubts(plan))]
    )


def build(art: jn.Art, size: Vec2, ground: Color) -> jn.Scene:
    """The art on the left, and on the right what physics knows of it. Wide art has that below."""
    beside, below = Vec2(size.x / 2, size.y), Vec2(size.x, size.y / 2)
    zooms = {room: min(0.86 * room.x / art.size.x, 0.76 * room.y / art.size.y) for room in (beside, below)}
    room = max(zooms, key=zooms.__getitem__)
    zoom, unit = zooms[room], min(size) / 600
    scene = jn.Scene(size=size, gravity=(0, 0), background="#e9ecf2")
    picture, ink = art.scaled(zoom), _INK if is_light(ground) else _WHITE
    first, second = room / 2 - (0, 10 * unit), size - room / 2 - (0, 24 * unit)
    if room == beside:
        first = Vec2(first.x, second.y)
    scene.add_body(picture, position=first, kind="static", solid=False)
    scene.add_body(picture, position=second, kind="static", solid=False, opacity=0.25)
    scene.add_body(_diagram(art, zoom, unit, ink), position=second, kind="static", solid=False)
    center = second + artwork_of(art).collider.centroid * zoom
    key = Vec2(size.x / 2, size.y - 22 * unit)
    marks = [
        (_center_mark(unit), center),
        (jn.rectangle((22 * unit, 2.5 * unit), fill=ink), key - (230 * unit, 0)),
        (jn.rectangle((22 * unit, 2.5 * unit), fill=_COLLIDER), key - (85 * unit, 0)),
        (_center_mark(unit), key + Vec2(65 * unit, 0)),
    ]
    for label, (_, place) in zip(("outline", "collider", "centre of mass"), marks[1:], strict=True):
        text = jn.text(label, font_size=17 * unit, fill=ink)
        marks.append((text, place + Vec2(20 * unit + text.size.x / 2, 0)))
    for mark, place in marks:
        scene.add_body(mark, position=place, kind="static", solid=False)
    return scene


def _diagram(art: jn.Art, zoom: float, unit: float, ink: Color) -> jn.Art:
    """The outline under the convex pieces, enlarged about the art's origin."""
    collider, (x, y) = artwork_of(art).collider, artwork_of(art).origin
    outline = affine.map_geometry((zoom, 0, 0, zoom, -zoom * x, -zoom * y), art.outline)
    extent = affine.extent(outline.bounds)
    pieces = []
    for (start, end), radius in zip(itertools.pairwise(collider.starts), collider.radii, strict=True):
        corners = collider.vertices[start:end] * zoom
        if radius:
            corners = shapely.get_coordinates(shapely.Point(corners[0]).buffer(radius * zoom, quad_segs=64))
        pieces += ring_segments(corners)
    layers = (
        Shape(write_path(outline_segments(outline), extent), None, stroke=ink, stroke_width=3.5 * unit),
        Shape(
            write_path(pieces, extent),
            _COLLIDER._replace(alpha=30),
            stroke=_COLLIDER,
            stroke_width=1.2 * unit,
        ),
    )
    picture = Picture(layers, affine.grow(outline.bounds, 4 * unit + zoom))
    return art_of(Artwork(picture, shapely.box(*outline.bounds)))


def _center_mark(unit: float) -> jn.Art:
    """The engineer's sign: a circle with two dark quarters."""
    disc = jn.circle(8 * unit, fill=_WHITE, stroke=_INK, stroke_width=1.5 * unit)
    quarters = jn.path("M0 0H8A8 8 0 0 1 0 8V-8A8 8 0 0 0-8 0Z", fill=_INK).scaled(unit)
    under, over = artwork_of(disc).picture, artwork_of(quarters).picture
    return art_of(Artwork(Picture((under, over), under.bounds), disc.outline))
