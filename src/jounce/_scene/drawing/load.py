"""A drawing as a scene."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

import shapely

from jounce._art.art import Art, art_of, artwork_of
from jounce._art.files import PathLike, naming
from jounce._art.picture import Picture
from jounce._art.rasterize import rasterize
from jounce._art.svg.objects import read_drawing
from jounce._base import checks
from jounce._base.color import Color
from jounce._base.errors import ArtError, ArtWarning
from jounce._base.notice import notice
from jounce._base.vec2 import Vec2
from jounce._geometry import affine
from jounce._scene.body import Body
from jounce._scene.drawing.attachments import Pin, Solids, Tie
from jounce._scene.drawing.items import Item, inner_page, read_items
from jounce._scene.drawing.words import LINES, read_words, stray_number
from jounce._scene.joint import Joint
from jounce._scene.joints import Hinge, Weld
from jounce._scene.links import Link, Rod, Rope, Spring
from jounce._scene.scene import Scene

# What a drawing gets where its names say nothing. Like the words, these may not change.
_MOTOR_SPIN = 90  # Degrees a second.
_SPRING_FREQUENCY = 1.5  # Hz.
_SPRING_DAMPING = 0.1
_MATERIAL_OPTIONS = {"bounce": "restitution", "friction": "friction", "density": "density"}
_MOST_NOTICES = 8
_SURVEY_SIDE = 256  # In pixels: how large a background is drawn to see whether it is opaque.


def load_scene(file: PathLike, *, width: float | None = None, walls: bool = True, **options: Any) -> Scene:
    """An SVG or XAML drawing as a scene of the same size, with a floor and sides unless `walls` is False.

    Each top-level object becomes a body where it was drawn, named by its label, id or `x:Name`. Words in the
    name of an object or its layer, such as `static`, `decor`, `hinge` or `rope`, give it a role. `width`
    scales the drawing to that width. Other options, such as `gravity` and `seed`, are those of `Scene`.
    """
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"file must be the path of an SVG or XAML file, not {type(file).__name__}")
    if "size" in options:
        raise TypeError("The scene has the size of the drawing. Scale both with width=")
    checks.flag("walls", walls)
    drawing = read_drawing(file, width=None if width is None else checks.positive("width", width))
    with naming(os.fspath(file)):
        items = read_items(drawing)
        notices = _stray_numbers(items)
        background = _take_background(items, inner_page(drawing))
        arts, links = _link(items, notices)
        if not arts and background is None:
            raise ArtError("Nothing is visible: the drawing is empty or transparent.")
    scene = Scene(size=drawing.size, **{"background": background, **options})
    if walls:
        scene.add_walls()
    bodies = {item: _add_body(scene, item, art) for item, art in arts.items()}
    for item, link in links.items():
        for joint in _pinned(item, link, bodies) if isinstance(link, Pin) else [_tied(item, link, bodies)]:
            scene.add_joint(joint)
    if notices:
        more = f" And {len(notices) - _MOST_NOTICES} more." if len(notices) > _MOST_NOTICES else ""
        notice(f"{os.fspath(file)}: {' '.join(notices[:_MOST_NOTICES])}{more}", ArtWarning)
    return scene


def _stray_numbers(items: Sequence[Item]) -> list[str]:
    names = dict.fromkeys(name for item in items for name in (*item.source.layers, item.source.name) if name)
    mended = ((name, stray_number(name)) for name in names)
    return [
        f"The number in {name[:80]!r} is not read; write {better!r}." for name, better in mended if better
    ]


def _take_background(items: list[Item], page: shapely.Polygon) -> Color | None:
    """Remove the plain colours that cover the page from behind. All else that covers it becomes decor.

    Where that hides all behind it, the scene gets its mean colour, so that exports know that it is opaque.
    """
    background, is_behind, covers = None, True, []
    for item in items.copy():
        if item.covers(page):
            color = item.color("fill") if item.source.lines and item.color("stroke") is None else None
            if is_behind and color and (color.alpha == 255 or background is None):
                background = color
                items.remove(item)
                continue
            item.words = item.words._replace(kind="decor", joint=None)
            if item.source.art and not {"speed", "spin"} & item.words.values.keys():
                covers.append(artwork_of(item.source.art).picture)
        is_behind &= item.source.art is None
    is_opaque = background is not None and background.alpha == 255
    return background if is_opaque or not covers else _mean_if_opaque(covers, page) or background


def _mean_if_opaque(pictures: list[Picture], page: shapely.Polygon) -> Color | None:
    sprite = rasterize(Picture(tuple(pictures), page.bounds), _SURVEY_SIDE / affine.extent(page.bounds))
    inside = sprite.pixels[2:-2, 2:-2].reshape(-1, 4)  # Without the border, and what the page's edge cuts.
    is_opaque = len(inside) > 0 and inside[:, 3].min() == 255
    return Color(*map(round, inside.mean(axis=0))) if is_opaque else None


def _link(items: Sequence[Item], notices: list[str]) -> tuple[dict[Item, Art], dict[Item, Pin | Tie]]:
    """The art of each body, and what each marker and line joins. One that joins nothing is a body."""
    arts = {item: art for item in items if (art := item.source.art)}
    is_joint = {item: item.dot is not None or item.line is not None for item in items}
    solids = Solids({i: art for i, art in arts.items() if not is_joint[i] and i.words.kind != "decor"})
    order = {item: index for index, item in enumerate(items)}
    links: dict[Item, Pin | Tie] = {}
    riders: dict[Item, list[Item]] = {}
    for item in items:
        link: Pin | Tie | None = None
        if item.dot is not None:
            link = solids.pin(item.dot)
        elif item.line is not None:
            link = solids.tie(Vec2(*item.line[0].tolist()), Vec2(*item.line[-1].tolist()), item.line_width)
        if link:
            links[item] = link
            if isinstance(link, Pin) and item in arts:
                riders.setdefault(max([link.first, *link.others], key=order.__getitem__), []).append(item)
        elif is_joint[item]:
            place = "has its middle" if item.line is None else "has an end"
            notices.append(f"{item} is an ordinary body: a {item.words.joint} {place} on a body that moves.")
        elif (own := read_words(item.source.name)).is_bare and own.joint in LINES:
            notices.append(f"{item} is an ordinary body: a {own.joint} is drawn as one open line.")
    for host, markers in riders.items():  # A marker stays in the picture, as a part of the body in front.
        layers = sorted([host, *markers], key=order.__getitem__)
        arts[host] = art_of(
            artwork_of(arts[host]).redrawn([artwork_of(arts[each]).picture for each in layers])
        )
    return {item: art for item, art in arts.items() if item not in links}, links


def _add_body(scene: Scene, item: Item, art: Art) -> Body:
    kind, values = item.words.kind, item.words.values
    options: dict[str, Any] = {
        name: values[word] for word, name in _MATERIAL_OPTIONS.items() if word in values
    }
    speed, heading, spin = values.get("speed", 0), values.get("heading", 0), _spin(item, 0)
    if speed or spin:
        options.update(velocity=Vec2.from_polar(speed, heading), angular_velocity=spin)
    if kind:
        options.update(kind="kinematic" if speed or spin else "static", solid=kind != "decor")
    else:
        options.update(waiting="waiting" in values, gravity_scale=0 if "weightless" in values else 1)
    return scene.add_body(art, name=item.source.name, **options)


def _spin(item: Item, default: float) -> float:
    values = item.words.values
    return values.get("spin", default) * (-1 if "ccw" in values else 1)


def _pinned(item: Item, pin: Pin, bodies: Mapping[Item, Body]) -> list[Joint]:
    first = bodies[pin.first]
    others: Sequence[Body | None] = [bodies[other] for other in pin.others] or [None]
    if item.words.joint == "weld":
        return [Weld(first, other) for other in others]
    speed = _spin(item, _MOTOR_SPIN) if item.words.joint == "motor" or "spin" in item.words.values else None
    return [Hinge(first, other, anchor=pin.anchor, motor_speed=speed) for other in others]


def _tied(item: Item, tie: Tie, bodies: Mapping[Item, Body]) -> Joint:
    ends = bodies[tie.first], bodies[tie.second] if tie.second else None
    options: dict[str, Any] = {"anchor_a": tie.first_anchor, "anchor_b": tie.second_anchor, "color": None}
    if item.source.art:
        options.update(color=item.color("stroke") or "gray", width=item.line_width)
    if item.words.joint == "rope":
        link: Link = Rope(*ends, length=shapely.LineString(item.line).length, **options)
    elif item.words.joint == "rod":
        link = Rod(*ends, **options)
    else:
        frequency = item.words.values.get("frequency", _SPRING_FREQUENCY)
        link = Spring(*ends, frequency=frequency, damping=_SPRING_DAMPING, **options)
    link.in_front = True  # Or the scenery would hide it.
    return link
