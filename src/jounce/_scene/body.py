"""A solid thing in a scene."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias, cast

import shapely

from jounce._art.art import Art, artwork_of
from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._base.vec2 import Pair, Vec2
from jounce._core import edits, physics
from jounce._core.engine import Edit
from jounce._frames.shadow import Shadow
from jounce._scene.body_settings import (
    CoreSetting,
    LookSetting,
    Softness,
    check_angle,
    check_friction,
    check_group,
    check_kind,
    check_link,
    check_mass,
    not_soft,
)
from jounce._scene.front import Handle, Setting, inside_of, new_front, optional
from jounce._scene.layers import HitsLike, check_hits, check_layer
from jounce._scene.legs import MAX_SCALE, PathLike, read_leg
from jounce._scene.liquid import Liquid, melt
from jounce._scene.particle import Particle, dust
from jounce._scene.tints import css_of, read_tint
from jounce._scene.tween import Tween, animate, follow
from jounce._simulation.bodies import Bodies, weighed
from jounce._simulation.body import BodyEntity
from jounce._simulation.shatter import shatter
from jounce._simulation.simulation import Simulation
from jounce._simulation.sounds import Sounds
from jounce._simulation.tweens import Target
from jounce.easing import Easing, out_cubic

Kind: TypeAlias = Literal["dynamic", "kinematic", "static"]

FORCE_LIMIT = 1e30
_MOST_FRAGMENTS = 2000
_AREA_OF_DUST = 3  # In px², for each particle.
_LEAST_INERTIA = 0.01  # Of a uniform body's. With a tenth of this, it sinks through a floor.
_LEAST_DUST, _MOST_DUST = 30, 20_000


@dataclass(frozen=True)
class Contact:
    """Where a body touches another. A flat side is one contact, at its centre of pressure."""

    other: Body | None
    """None for a wall."""
    point: Vec2
    """In scene coordinates."""
    normal: Vec2
    """The unit vector out of the other: (0, -1) on a floor."""
    force: Vec2
    """On this body, friction included, at the end of the last step."""


class Body(Handle[BodyEntity]):
    """Art in a scene, from `Scene.add_body`. It collides with its true outline."""

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("Make a body with Scene.add_body or Scene.add_parts.")

    position = Setting(checks.pair)
    """Where the centre of its art's bounds is. Setting it moves the body at once, through anything."""
    angle = Setting(check_angle)
    """Degrees clockwise, never wrapped. Setting it turns the body about its position."""
    velocity = Setting(checks.pair)
    """Of its centre of mass, in px/s. A static body's stays zero."""
    angular_velocity = Setting(checks.number)
    """In degrees a second."""
    density = CoreSetting(partial(checks.number, low=1e-6, high=1e6))
    """Mass for each square pixel."""
    friction = CoreSetting(check_friction)
    """0 is ice and 1 is rubber. Two bodies use the geometric mean of theirs."""
    restitution = CoreSetting(partial(checks.number, low=0, high=1))
    """The share of its speed that it keeps in a bounce. Two bodies use the larger of theirs."""
    drag = CoreSetting(partial(checks.number, low=0))
    """The rate, in 1/s, at which its speed dies away."""
    angular_drag = CoreSetting(partial(checks.number, low=0))
    """The rate, in 1/s, at which its spin dies away."""
    gravity_scale = CoreSetting(partial(checks.number, low=-1000, high=1000))
    """Multiplies gravity: 0 floats, and a negative one rises."""
    fixed_rotation = CoreSetting(checks.flag)
    """Whether it keeps its angle."""
    sensor = CoreSetting(checks.flag)
    """Whether bodies pass through it, with "enter" and "leave" events."""
    solid = CoreSetting(checks.flag)
    """False makes it a mere picture: nothing meets it."""
    waiting = CoreSetting(checks.flag)
    """Whether it stays put until something hits it or it is given a velocity."""
    opacity = CoreSetting(partial(checks.number, low=0, high=1))
    """From 0 to 1. It changes only the picture."""
    scale = CoreSetting(partial(checks.number, low=0, high=MAX_SCALE))
    """Enlarges its picture and its outline about its position. Its mass follows."""
    one_way = CoreSetting(optional(checks.number))
    """The one direction from which it is solid, before it is turned: -90 is above. None is all."""
    drop_through = CoreSetting(checks.flag)
    """Whether it passes through `one_way` bodies from every side."""
    surface_speed = CoreSetting(partial(checks.number, low=-1e5, high=1e5))
    """How fast its surface runs clockwise, as a conveyor's does: on top, to the right."""
    ground_friction = CoreSetting(partial(checks.number, low=0))
    """For a scene seen from above: how hard the ground slows it, in px/s². A weaker push does not move it."""
    data = Setting[Any](lambda _, value: value)
    """Anything of your own. A snapshot keeps which object it is, and does not copy it."""
    upright = CoreSetting(checks.flag)
    """Whether it rights itself: it may rock and lean, but does not stay on its side or upside down."""
    squash = CoreSetting(partial(checks.number, low=0, high=1))
    """From 0 to 1: how far impacts flatten its picture, which springs back. It changes no motion."""
    softness = Softness(partial(checks.number, low=0, high=1))
    """0 is rigid. Above that it bends, from firm rubber up to loose jelly at 1."""
    picture = LookSetting[Art | None](optional(partial(checks.instance, kind=Art)))
    """What is drawn in place of its art, centred on its position. It changes no motion."""
    shadow = LookSetting[Shadow | None](optional(partial(checks.instance, kind=Shadow)))
    """Its drop shadow, which lies beneath all the bodies of its `z_order`."""

    @property
    def art(self) -> Art:
        """What collides, and is drawn unless there is a `picture`. Setting it keeps the body's motion."""
        return self._inside.art

    @art.setter
    def art(self, art: Art) -> None:
        with self._inside.lock:
            self._inside.require()
            self._bodies.reshape(self._inside, checks.instance("art", art, Art))

    @property
    def tint(self) -> str | None:
        """A colour laid over its picture, or None. An opaque one replaces the picture's colours."""
        with self._inside.lock:
            return css_of(self._inside.settings.tint)

    @tint.setter
    def tint(self, tint: ColorLike | None) -> None:
        with self._inside.lock:
            self._bodies.configure(self._inside, "tint", read_tint("tint", tint))

    @property
    def name(self) -> str | None:
        """The name that it was given, or else its art's."""
        return self._inside.name

    @property
    def kind(self) -> Kind:
        """A "dynamic" body obeys physics, a "kinematic" one only its velocity, and a "static" one stays."""
        with self._inside.lock:
            return cast(Kind, self._inside.settings.kind.name)

    @kind.setter
    def kind(self, kind: Kind) -> None:
        with self._inside.lock:
            self._bodies.configure(self._inside, "kind", check_kind("kind", kind))
            if kind == "dynamic" and (imposed := self._inside.simulation[Sounds].imposed):
                self.sound = imposed

    @property
    def group(self) -> int | str | None:
        """Bodies of the same group pass through each other. None is no group."""
        with self._inside.lock:
            return self._bodies.group_named(self._inside.settings.group)

    @group.setter
    def group(self, group: int | str | None) -> None:
        with self._inside.lock:
            number = self._bodies.group_number(check_group("group", group))
            self._bodies.configure(self._inside, "group", number)

    @property
    def layer(self) -> str | None:
        """The name of its collision layer. Two bodies meet if each one's `hits` has the other's layer."""
        with self._inside.lock:
            return (self._bodies.layers.names_in(self._inside.settings.layer) or (None,))[0]

    @layer.setter
    def layer(self, layer: str | None) -> None:
        with self._inside.lock:
            mask = self._bodies.layers.mask_of([check_layer("layer", layer)])
            self._bodies.configure(self._inside, "layer", mask)

    @property
    def hits(self) -> tuple[str | None, ...] | None:
        """The layers that it meets, or None for all. A None among them stands for bodies with no layer."""
        with self._inside.lock:
            return check_hits("hits", self._bodies.layers.names_in(self._inside.settings.hits))

    @hits.setter
    def hits(self, hits: HitsLike) -> None:
        with self._inside.lock:
            self._bodies.configure(
                self._inside, "hits", self._bodies.layers.mask_of(check_hits("hits", hits))
            )

    @property
    def contacts(self) -> list[Contact]:
        """All that it touched at the end of the last step."""
        with self._inside.lock:
            self._inside.simulation.note_look()
            found, members = self._inside.simulation.world.contacts(self._inside.slot), self._bodies.members
            return [
                Contact(members[id_].front if id_ in members else None, *map(Vec2._make, vectors))
                for id_, vectors in found
            ]

    @property
    def z_order(self) -> float:
        """Higher is drawn in front. Among equals, the later body is."""
        self._inside.require()
        return self._inside.z_order

    @z_order.setter
    def z_order(self, z_order: float) -> None:
        with self._inside.lock:
            self._bodies.set_z_order(self._inside, checks.number("z_order", z_order))

    @property
    def link(self) -> str | None:
        """The address that a click on it opens in an exported page: http, https, mailto or relative."""
        self._inside.require()
        return self._inside.link

    @link.setter
    def link(self, link: str | None) -> None:
        with self._inside.lock:
            self._inside.require()
            self._bodies.restyle(self._inside, "link", check_link("link", link))

    @property
    def sound(self) -> str | None:
        """What its impacts sound like: a material, such as "wood", or a sound file. None is silent."""
        self._inside.require()
        return self._inside.sound.given if self._inside.sound else None

    @sound.setter
    def sound(self, sound: str | os.PathLike[str] | None) -> None:
        with self._inside.lock:
            self._inside.change("sound", self._inside.simulation[Sounds].choose("sound", sound))
            if self._inside.simulation.take:
                self._bodies.dress(self._inside)

    @property
    def center_of_mass(self) -> Vec2:
        """In scene coordinates. Setting it moves nothing, and keeps the inertia."""
        with self._inside.lock:
            return self._inside.center_of_mass

    @center_of_mass.setter
    def center_of_mass(self, point: Pair) -> None:
        with self._inside.lock:
            self._rebalance(centroid=self._inside.to_local(checks.pair("center_of_mass", point)))

    @property
    def mass(self) -> float:
        """Its density times its area. Setting it sets the density."""
        return self._state.mass

    @mass.setter
    def mass(self, mass: float) -> None:
        with self._inside.lock:
            settings = weighed(self._inside.settings, artwork_of(self.art), check_mass("mass", mass))
            self._bodies.configure(self._inside, "density", settings.density)

    @property
    def inertia(self) -> float:
        """Its moment of inertia about its centre of mass. Once set, it follows the mass and the scale."""
        return self._state.inertia

    @inertia.setter
    def inertia(self, inertia: float) -> None:
        with self._inside.lock:
            inertia = checks.number("inertia", inertia, low=1e-9, high=1e24)
            plain = artwork_of(self.art).collider
            per_moment = self.inertia / (self._inside.balance or plain).moment
            if inertia < (least := _LEAST_INERTIA * plain.moment * per_moment):
                raise ValueError(
                    f"inertia must be at least {least:.4g}, which is {_LEAST_INERTIA:.0%} of what this shape "
                    f"and mass give, not {inertia:g}. For a point mass, use smaller art."
                )
            self._rebalance(moment=inertia / per_moment)

    @property
    def sleeping(self) -> bool:
        """Whether it has come to rest, and costs nothing until it is disturbed."""
        with self._inside.lock:
            return not self._inside.state.awake and self._inside.is_dynamic

    @property
    def outline(self) -> shapely.Polygon | shapely.MultiPolygon:
        """Its art's solid area, in scene coordinates. A soft body's is bent."""
        with self._inside.lock:
            return self._inside.outline

    @property
    def collider(self) -> shapely.Polygon | shapely.MultiPolygon:
        """Its solid area as it collides, in scene coordinates."""
        with self._inside.lock:
            return self._inside.collider

    def apply_impulse(self, impulse: Pair, *, point: Pair | None = None) -> None:
        """Add momentum at once, at a point of the scene or else at the centre of mass."""
        impulse = checks.pair("impulse", impulse, limit=FORCE_LIMIT)
        self._edit(edits.impulse(self._inside.id, impulse, _check_point(point)))

    def apply_force(self, force: Pair, *, point: Pair | None = None) -> None:
        """Push during the next step. For a steady push, call it from a "step" callback."""
        force = checks.pair("force", force, limit=FORCE_LIMIT)
        self._edit(edits.force(self._inside.id, force, _check_point(point), 0))

    def apply_torque(self, torque: float) -> None:
        """Turn clockwise during the next step. A torque is a force times its arm."""
        torque = checks.number("torque", torque, low=-FORCE_LIMIT, high=FORCE_LIMIT)
        self._edit(edits.force(self._inside.id, (0, 0), None, torque))

    def animate(
        self,
        *,
        position: Pair | None = None,
        angle: float | None = None,
        scale: float | None = None,
        opacity: float | None = None,
        tint: ColorLike | None = None,
        path: PathLike | None = None,
        orient: bool = False,
        duration: float | None = None,
        delay: float = 0,
        easing: Easing = out_cubic,
    ) -> Tween:
        """Ease these properties from what they are after `delay` seconds to the given values.

        It takes `duration` seconds: 1 by default, or as long as a spring easing needs. `path` is SVG path
        data, points or a shapely line to travel along in place of `position`, and `orient` turns the body's
        +x along it. While its position or angle is animated, the body pushes others and nothing pushes it;
        afterwards physics takes over at the speed that it has. A later tween of a property replaces an
        earlier one. `tint="transparent"` fades a tint out.
        """
        leg = read_leg(position, angle, scale, opacity, tint, path, orient, duration, delay, easing)
        if leg.is_pause:
            raise TypeError("Say what to animate: position, angle, scale, opacity, tint or path")
        with self._inside.lock:
            return animate(self._inside, leg)

    def follow(
        self, target: Target, *, offset: Pair = (0, 0), frequency: float = 2, damping: float = 1
    ) -> Tween:
        """Spring towards a body, a `Pointer`, a point or a function from the scene to a point, plus `offset`.

        `frequency` is in hertz. With `damping` 1 the body eases in; with less it overshoots. It pushes others
        and nothing pushes it, until the tween is stopped or the target is removed.
        """
        with self._inside.lock:
            return follow(self._inside, target, checks.pair("offset", offset), frequency, damping)

    def shatter(self, *, count: int = 12, point: Pair | None = None, speed: float = 0) -> list[Body]:
        """Replace the body with about `count` dynamic fragments, each with its piece of the picture.

        The cracks are closest round `point`, and the fragments fly away from it at about `speed`. Together
        they have the body's mass, momentum and angular momentum. The scene's seed decides the cracks.
        """
        count = checks.integer("count", count, low=2, high=_MOST_FRAGMENTS)
        speed = checks.number("speed", speed, low=0)
        with self._inside.lock:
            fragments = shatter(self._inside, count, _check_point(point), speed)
            return [new_front(Body, each) for each in fragments]

    def dissolve(self, particle: Particle | None = None, *, count: int | None = None) -> None:
        """Replace the body with particles that fill its outline and take its colours.

        Args:
            particle: Their kind. By default, dust that keeps the body's motion, drifts apart and fades.
            count: How many. By default one for every 3 px², from 30 to 20,000.
        """
        with self._inside.lock:
            art = self.picture or self.art
            area = art.outline.area * self.scale * self.scale
            if count is None:
                count = min(max(round(area / _AREA_OF_DUST), _LEAST_DUST), _MOST_DUST)
            if particle is None:
                particle = dust(area, checks.integer("count", count), self.opacity)
            self._inside.simulation.front.add_burst(particle, count=count, art=art, body=self)
            self.remove()

    def melt(
        self,
        into: Liquid | None = None,
        *,
        density: float | None = None,
        viscosity: float | None = None,
        drop_size: float | None = None,
    ) -> Liquid:
        """Replace the body with liquid that has its shape, colours and motion, and return that.

        It joins `into`, or else a liquid with these options of `Scene.add_liquid`, which all the bodies that
        melt alike share. By default that is water, with the drop size of the scene's first liquid.
        """
        with self._inside.lock:
            self._inside.require()
            return melt(self._inside, into, density, viscosity, drop_size)

    def __repr__(self) -> str:
        place = ", removed" if self.removed else " at ({:g}, {:g})".format(*self.position)
        return f"<Body{self._inside.label()}{place}>"

    @property
    def _bodies(self) -> Bodies:
        return self._inside.simulation[Bodies]

    @property
    def _state(self) -> physics.BodyState:
        """For what does not depend on where it is."""
        with self._inside.lock:
            return self._inside.simulation.world.state(self._inside.slot)

    def _rebalance(self, **changes: Any) -> None:
        if self._inside.is_soft:
            raise ValueError(not_soft("center_of_mass or inertia"))
        self._bodies.rebalance(self._inside, **changes)

    def _edit(self, edit: Edit) -> None:
        with self._inside.lock:
            self._inside.require()
            self._inside.simulation.edit(edit)


def _check_point(point: Pair | None) -> Vec2 | None:
    return None if point is None else checks.pair("point", point)


def check_member(name: str, value: Any, simulation: Simulation) -> BodyEntity:
    """A body that is in this simulation."""
    body = inside_of(checks.instance(name, value, Body))
    body.require()
    if body.simulation is not simulation:
        raise ValueError(f"{name} is a body of another scene")
    return body
