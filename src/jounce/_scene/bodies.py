"""Adding bodies, and finding them by name."""

from __future__ import annotations

import difflib
import os
import reprlib
from typing import Any, NamedTuple, TypedDict, cast

from jounce._art.art import Art, artwork_of
from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._base.vec2 import Pair, Vec2
from jounce._core import edits, physics
from jounce._frames.shadow import Shadow
from jounce._scene.body import Body, Kind
from jounce._scene.body_settings import (
    CoreSetting,
    check_angle,
    check_group,
    check_kind,
    check_link,
    check_mass,
    not_soft,
)
from jounce._scene.front import new_front
from jounce._scene.layers import HitsLike, check_hits, check_layer
from jounce._scene.tints import read_tint
from jounce._simulation.bodies import Bodies
from jounce._simulation.body import BodyEntity
from jounce._simulation.sounds import Sounds
from jounce._sound.choice import Sound

_CORE_CHECKS = {name: each.check for name, each in vars(Body).items() if isinstance(each, CoreSetting)}
_CORE_CHECKS |= {"kind": check_kind, "tint": read_tint}


class BodyOptions(TypedDict, total=False):
    """The options of `Scene.add_body`."""

    velocity: Pair
    angular_velocity: float
    kind: Kind
    density: float
    friction: float
    restitution: float
    name: str | None
    drag: float
    angular_drag: float
    gravity_scale: float
    fixed_rotation: bool
    group: int | str | None
    sensor: bool
    solid: bool
    waiting: bool
    z_order: float
    opacity: float
    scale: float
    link: str | None
    sound: str | os.PathLike[str] | None
    picture: Art | None
    tint: ColorLike | None
    shadow: Shadow | None
    squash: float
    upright: bool
    layer: str | None
    hits: HitsLike
    one_way: float | None
    drop_through: bool
    surface_speed: float
    ground_friction: float
    mass: float | None
    data: Any
    softness: float


class Options(NamedTuple):
    """Those options, checked."""

    settings: physics.BodySettings
    velocity: Vec2
    spin: float
    z_order: float
    name: str | None
    link: str | None
    sound: Sound | None
    shadow: Shadow | None
    picture: Art | None
    mass: float | None
    data: Any

    def body(self, art: Art) -> BodyEntity:
        name = art.name if self.name is None else self.name
        return BodyEntity(
            art,
            name,
            self.z_order,
            self.link,
            self.sound,
            self.shadow,
            self.picture,
            self.data,
            self.settings.softness > 0,
        )


def read_options(bodies: Bodies, options: BodyOptions) -> Options:
    rest: dict[str, Any] = dict(options)
    velocity = checks.pair("velocity", rest.pop("velocity")) if "velocity" in rest else Vec2(0, 0)
    spin = checks.number("angular_velocity", rest.pop("angular_velocity", 0.0))
    z_order = checks.number("z_order", rest.pop("z_order", 0.0))
    if (name := rest.pop("name", None)) is not None:
        checks.instance("name", name, str)
    link = check_link("link", rest.pop("link", None))
    sounds, given = bodies.simulation[Sounds], rest.pop("sound", None)
    sound = sounds.choose("sound", (rest.get("kind", "dynamic") == "dynamic" and sounds.imposed) or given)
    shadow = Body.shadow.check("shadow", rest.pop("shadow", None))
    picture = Body.picture.check("picture", rest.pop("picture", None))
    mass, data = rest.pop("mass", None), rest.pop("data", None)
    if mass is not None:
        if "density" in rest:
            raise TypeError("Give mass or density, not both: each decides the other")
        mass = check_mass("mass", mass)
    return Options(
        _settings(bodies, rest), velocity, spin, z_order, name, link, sound, shadow, picture, mass, data
    )


def add_bodies(
    bodies: Bodies, art: Art, position: Pair | None, angle: float, options: BodyOptions, *, split: bool
) -> list[Body]:
    """Nothing is added unless all is in order."""
    origin = artwork_of(checks.instance("art", art, Art)).origin
    place = origin if position is None else checks.pair("position", position)
    angle = check_angle("angle", angle)
    read, places = read_options(bodies, options), {}
    for part in art.parts if split else [art]:
        places[read.body(part)] = (
            place + (artwork_of(part).origin - origin).rotated(angle) * read.settings.scale
            if split
            else place
        )
    bodies.place(places, angle, read.settings, read.mass)
    for body in places:
        bodies.simulation.edit(edits.set_velocity(body.id, read.velocity, read.spin))
    return [new_front(Body, body) for body in places]


def body_named(bodies: Bodies, name: str) -> Body:
    checks.instance("name", name, str)
    for body in bodies.members.values():
        if body.name == name:
            return cast(Body, body.front)
    names = [body.name for body in bodies.members.values() if body.name]
    raise KeyError(f"No body is named {reprlib.repr(name)}.{_hint(name, names)}")


def _settings(bodies: Bodies, options: dict[str, Any]) -> physics.BodySettings:
    settings = physics.BodySettings()
    settings.kind, settings.restitution = physics.Kind.dynamic, 0.1
    if "group" in options:
        settings.group = bodies.group_number(check_group("group", options.pop("group")))
    if "layer" in options:
        settings.layer = bodies.layers.mask_of([check_layer("layer", options.pop("layer"))])
    if "hits" in options:
        settings.hits = bodies.layers.mask_of(check_hits("hits", options.pop("hits")))
    for name, value in options.items():
        if name not in _CORE_CHECKS:
            raise TypeError(f"A body has no option {name!r}.{_hint(name, list(BodyOptions.__annotations__))}")
        setattr(settings, name, _CORE_CHECKS[name](name, value))
    if settings.softness and settings.one_way is not None:
        raise ValueError(not_soft("one_way"))
    return settings


def _hint(word: str, known: list[str]) -> str:
    close = difflib.get_close_matches(word[:100], known, 1)
    return f" Did you mean {close[0]!r}?" if close else ""
