"""A drawing as a scene."""

from __future__ import annotations

import itertools
import os
from collections.abc import Mapping, Sequence
from typing import Any

import shapely

from jounce._art.art import Art, artwork_of
from jounce._art.artwork import fit_colliders
from jounce._art.files import PathLike, naming
from jounce._base import checks
from jounce._base.errors import ArtError, ArtWarning
from jounce._base.notice import notice
from jounce._base.vec2 import Vec2
from jounce._scene.body import Body
from jounce._scene.drawing.attachments import Pin, Tie
from jounce._scene.drawing.doubts import doubts
from jounce._scene.drawing.items import Item
from jounce._scene.drawing.plan import read_plan
from jounce._scene.front import inside_of
from jounce._scene.gears import Gear
from jounce._scene.joint import Joint
from jounce._scene.joints import Hinge, Weld
from jounce._scene.links import Link, Rod, Rope, Spring
from jounce._scene.liquid import LEAST_DROP_SIZE, MOST_DROP_SIZE
from jounce._scene.scene import Scene

# What a drawing gets where its names say nothing. Like the words, these may not change.
_MOTOR_SPIN = 90  # Degrees a second.
_SPRING_FREQUENCY = 1.5  # Hz.
_SPRING_DAMPING = 0.1
_BELT_SPEED = 100  # In px/s.
_SOFTNESS = 0.5
_RATCHET_PITCH = 15  # In degrees.
_DROPS_ACROSS = 200  # The page's longer side, in drops of liquid.
_MATERIAL_OPTIONS = {"bounce": "restitution", "friction": "friction", "density": "density"}
_MOST_NOTICES = 8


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
    plan = read_plan(file, None if width is None else checks.positive("width", width))
    if not plan.arts and plan.background is None:
        raise ArtError(f"{os.fspath(file)}: Nothing is visible: it is empty, transparent or clipped away.")
    scene = Scene(size=plan.drawing.size, **{"background": plan.background, **options})
    if walls:
        scene.add_walls()
    fit_colliders(artwork_of(art) for item, art in plan.arts.items() if item.is_solid)
    bodies = {}
    for (item, art), z_order in zip(plan.arts.items(), _z_orders(list(plan.arts)), strict=True):
        if item.words.kind != "liquid":
            bodies[item] = _add_body(scene, item, art, z_order)
        elif free := plan.free_part(item):
            with naming(os.fspath(file)):
                _add_liquid(scene, item, free, z_order)
    for item, link in plan.links.items():
        for joint in _pinned(item, link, bodies) if isinstance(link, Pin) else [_tied(item, link, bodies)]:
            scene.add_joint(joint)
    for first, second, ratio in plan.meshes:
        scene.add_joint(Gear(bodies[first], bodies[second], ratio=ratio))
    if notices := doubts(plan, walls=walls):
        more = f" And {len(notices) - _MOST_NOTICES} more." if len(notices) > _MOST_NOTICES else ""
        notice(f"{os.fspath(file)}: {' '.join(notices[:_MOST_NOTICES])}{more}", ArtWarning)
    return scene


def _z_orders(items: Sequence[Item]) -> list[int]:
    """They rise to 0, and only where liquid lies in front of a body."""
    are_liquid = [item.words.kind == "liquid" for item in items]
    rises = [is_liquid and not was for was, is_liquid in itertools.pairwise([True, *are_liquid])]
    return list(itertools.accumulate(rises, initial=-sum(rises)))[1:]


def _add_liquid(scene: Scene, item: Item, art: Art, z_order: int) -> None:
    values = item.words.values
    try:
        liquid = scene.add_liquid(
            art,
            density=values.get("density", 1),
            viscosity=values["jn-liquid"],
            drop_size=min(max(max(scene.size) / _DROPS_ACROSS, LEAST_DROP_SIZE), MOST_DROP_SIZE),
            velocity=Vec2.from_polar(values.get("speed", 0), values.get("heading", 0)),
            z_order=z_order,
        )
    except ValueError as error:
        raise ArtError(f"{item} cannot be liquid: {error}") from None
    inside_of(liquid).name = item.source.name


def _add_body(scene: Scene, item: Item, art: Art, z_order: int) -> Body:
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
        if "jn-soft" in values:
            options["softness"] = values["jn-soft"] or _SOFTNESS
    body = scene.add_body(art, name=item.source.name, z_order=z_order, **options)
    _apply_prefixed(scene, body, item)
    return body


def _apply_prefixed(scene: Scene, body: Body, item: Item) -> None:
    values = item.words.values
    if "jn-oneway" in values:
        body.one_way = -90
    if "jn-conveyor" in values:
        body.surface_speed = (values["jn-conveyor"] or _BELT_SPEED) * _sense(item)
    if "jn-mass" in values:
        body.mass = values["jn-mass"]
    if "jn-plane" in values:
        body.layer = f"plane{values['jn-plane']:g}"
        body.hits = body.layer, None
    if "jn-trail" in values:
        scene.add_trail(body, in_front=True)
    if "jn-forces" in values:
        scene.add_arrow(body, "forces")


def _sense(item: Item) -> int:
    return -1 if "ccw" in item.words.values else 1


def _spin(item: Item, default: float) -> float:
    return item.words.values.get("spin", default) * _sense(item)


def _pinned(item: Item, pin: Pin, bodies: Mapping[Item, Body]) -> list[Joint]:
    first = bodies[pin.first]
    others: Sequence[Body | None] = [bodies[other] for other in pin.others] or [None]
    if item.words.joint == "weld":
        return [Weld(first, other) for other in others]
    speed = _spin(item, _MOTOR_SPIN) if item.words.joint == "motor" or "spin" in item.words.values else None
    ratchet = _RATCHET_PITCH * _sense(item) if "jn-ratchet" in item.words.values else None
    return [Hinge(first, other, anchor=pin.anchor, motor_speed=speed, ratchet=ratchet) for other in others]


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
