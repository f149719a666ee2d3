"""Liquids and their taps."""

from __future__ import annotations

import math
import reprlib
from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import NDArray

from jounce._art.art import Art, artwork_of
from jounce._art.shapes import DEFAULT_FILL
from jounce._base import checks
from jounce._base.color import Color, ColorLike, parse_color
from jounce._base.vec2 import Pair, Vec2
from jounce._geometry.liquid import liquid_outline
from jounce._geometry.outlines import Outline
from jounce._scene.front import Handle, Setting, inside_of, new_front, optional
from jounce._simulation.body import BodyEntity
from jounce._simulation.liquid.portions import Portion
from jounce._simulation.liquid.system import WATER, LiquidEntity, Liquids
from jounce._simulation.liquid.taps import TapEntity, Taps
from jounce._simulation.simulation import Simulation
from jounce._simulation.walls import Enclosure

if TYPE_CHECKING:
    from jounce._scene.body import Body

MOST_DROPS = 10_000_000
LEAST_DROP_SIZE, MOST_DROP_SIZE = 0.5, 64
MOST_WIDTH = 2000  # Of a tap.
TAP_VELOCITY = (0, 200)
TAP_DROPS = 4  # Across a tap that is given no width.

check_density = partial(checks.number, low=0.1, high=20)
check_viscosity = partial(checks.number, low=0, high=1)
check_drop_size = partial(checks.number, low=LEAST_DROP_SIZE, high=MOST_DROP_SIZE)
check_flow = partial(checks.pair, limit=5000)
check_width = partial(checks.number, low=0, high=MOST_WIDTH)
_check_color = optional(parse_color)


class Tap(Handle[TapEntity]):
    """A source of liquid, from `Liquid.pour`. It gives its speed times its width, in px², each second.

    It is removed when its duration is over, or with its liquid or its body.
    """

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("Make a tap with Liquid.pour.")

    position = Setting(checks.pair)
    """The middle of its mouth. When it is moved, the next step's drops are spread along the way."""
    velocity = Setting(check_flow)
    """With which liquid leaves it, besides that of its body."""
    width = Setting(check_width)
    """Of the stream. 0 shuts it off."""

    @property
    def color(self) -> str:
        """Of what it pours from now on."""
        self._inside.require()
        return self._inside.color.css

    @color.setter
    def color(self, color: ColorLike) -> None:
        with self._inside.lock:
            self._inside.change("color", parse_color("color", color))

    def __repr__(self) -> str:
        return "<Tap, removed>" if self.removed else "<Tap at ({:g}, {:g})>".format(*self.position)


class Liquid(Handle[LiquidEntity]):
    """Drops of one substance, from `Scene.add_liquid` or `Body.melt`. Its length is their number."""

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("Make a liquid with Scene.add_liquid or Body.melt.")

    density = Setting(check_density)
    """Mass for each square pixel, from 0.1 to 20. A body or a liquid that has less floats on it."""
    viscosity = Setting(check_viscosity)
    """From 0, for water, to 1, for honey."""
    z_order = Setting(checks.number)
    """Higher is drawn in front. It is behind the bodies that have the same."""

    @property
    def name(self) -> str | None:
        """That of the art from which it was made."""
        return self._inside.name

    @property
    def drop_size(self) -> float:
        """Each drop stands for a square with this side."""
        return self._inside.drop_size

    @property
    def positions(self) -> NDArray[np.float64]:
        """Where each drop is, from the oldest to the newest, as a new (n, 2) array."""
        with self._inside.lock:
            return self._inside.drops().positions.astype(np.float64)

    @property
    def velocities(self) -> NDArray[np.float64]:
        """The velocity of each, in the same order."""
        with self._inside.lock:
            return self._inside.velocities().astype(np.float64)

    @property
    def colors(self) -> NDArray[np.uint8]:
        """The red, green, blue and alpha of each, from 0 to 255, in the same order."""
        with self._inside.lock:
            return self._inside.drops().colors

    @property
    def outline(self) -> Outline:
        """The area that it is drawn over, as a shapely geometry."""
        return liquid_outline(self.positions, self.drop_size)

    def add(
        self,
        art: Art,
        *,
        position: Pair | None = None,
        color: ColorLike | None = None,
        velocity: Pair = (0, 0),
    ) -> None:
        """Add more of it, in the shape of some art. The options are those of `Scene.add_liquid`."""
        with self._inside.lock:
            self._inside.require()
            liquids, paint = self._inside.simulation[Liquids], _check_color("color", color)
            self._inside.fill(*_read_block(liquids, self._inside, art, position, paint, velocity))

    def pour(
        self,
        *,
        position: Pair | None = None,
        velocity: Pair = TAP_VELOCITY,
        width: float | None = None,
        duration: float | None = None,
        delay: float = 0,
        color: ColorLike | None = None,
        body: Body | None = None,
    ) -> Tap:
        """Open a tap. It adds no drop inside a body, or where liquid is packed too tightly.

        Args:
            position: The middle of its mouth. By default the middle of the scene's top edge or wall.
            velocity: With which the liquid leaves, up to 5,000 px/s along each axis.
            width: Of the stream, up to 2,000 px. By default four drops.
            duration: Seconds from its start until it is removed. By default it never is.
            delay: Seconds until it starts.
            color: By default the liquid's own.
            body: Move and turn with this body. `position` and `velocity` say where it is and points now.
        """
        liquid = self._inside
        with liquid.lock:
            liquid.require()
            if body is not None and position is None:
                raise TypeError("A tap on a body needs a position, just outside the body's outline")
            tap = TapEntity(
                liquid,
                None if body is None else _host_of(body, liquid),
                TAP_DROPS * liquid.drop_size if width is None else check_width("width", width),
                _check_color("color", color) or liquid.color or WATER,
            )
            liquid.simulation[Taps].open(
                tap,
                _top_of(liquid.simulation) if position is None else checks.pair("position", position),
                check_flow("velocity", velocity),
                checks.number("delay", delay, low=0),
                math.inf if duration is None else checks.number("duration", duration, low=0),
            )
            return new_front(Tap, tap)

    def __len__(self) -> int:
        with self._inside.lock:
            return self._inside.count()

    def __bool__(self) -> bool:
        """True even with no drops, as any other handle is."""
        return True

    def __repr__(self) -> str:
        return "<Liquid, removed>" if self.removed else f"<Liquid of {len(self):,} drops>"


def read_substance(density: float, viscosity: float, drop_size: float, z_order: float) -> LiquidEntity:
    return LiquidEntity(
        check_density("density", density),
        check_viscosity("viscosity", viscosity),
        check_drop_size("drop_size", drop_size),
        checks.number("z_order", z_order),
    )


def add_liquid(
    liquids: Liquids,
    liquid: LiquidEntity,
    art: Art | None,
    position: Pair | None,
    color: ColorLike | None,
    velocity: Pair,
) -> Liquid:
    """Nothing is added unless all is in order."""
    liquid.color = _check_color("color", color)
    if art is None:
        if position is not None or any(checks.pair("velocity", velocity)):
            raise TypeError("position and velocity are those of art. For a tap, give them to Liquid.pour.")
        liquids.add(liquid)
    else:
        block = _read_block(liquids, liquid, art, position, liquid.color, velocity)
        liquid.name = art.name
        liquids.add(liquid)
        liquid.fill(*block)
    return new_front(Liquid, liquid)


def melt(
    body: BodyEntity,
    into: Liquid | None,
    density: float | None,
    viscosity: float | None,
    drop_size: float | None,
) -> Liquid:
    liquids = body.simulation[Liquids]
    if into is None:
        new = read_substance(
            1 if density is None else density,
            0 if viscosity is None else viscosity,
            liquids.usual_drop_size if drop_size is None else drop_size,
            body.z_order,
        )
        new.is_molten = True
        liquid = next(filter(new.is_like, liquids.members.values()), new)
    elif (density, viscosity, drop_size) != (None, None, None):
        raise TypeError("Give into, or density, viscosity and drop_size: a liquid has its own")
    else:
        liquid = inside_of(checks.instance("into", into, Liquid))
        liquid.require()
        if liquid.simulation is not body.simulation:
            raise ValueError("into is a liquid of another scene")
    liquids.melt(body, liquid)
    return new_front(Liquid, liquid) if liquid.front is None else cast(Liquid, liquid.front)


def _top_of(simulation: Simulation) -> Vec2:
    lids = (walls.inset[1] for walls in simulation[Enclosure].members.values() if walls.top)
    return Vec2(simulation.size.x / 2, max(lids, default=0))


def _host_of(body: Body, liquid: LiquidEntity) -> BodyEntity:
    host = inside_of(body) if isinstance(body, Handle) else None
    if not isinstance(host, BodyEntity):
        raise TypeError(f"body must be of type Body, not {reprlib.repr(body)}")
    host.require()
    if host.simulation is not liquid.simulation:
        raise ValueError("body is a body of another scene")
    return host


def _read_block(
    liquids: Liquids,
    liquid: LiquidEntity,
    art: Art,
    position: Pair | None,
    color: Color | None,
    velocity: Pair,
) -> tuple[Portion, Vec2, Vec2]:
    from jounce._art.recolor import is_one_color  # It brings the readers of SVG.

    artwork = artwork_of(checks.instance("art", art, Art))
    place = artwork.origin if position is None else checks.pair("position", position)
    velocity = check_flow("velocity", velocity)
    portion = liquids.portion_of(artwork, liquid.drop_size, color)
    if color is None and portion.color.css == DEFAULT_FILL and is_one_color(artwork):
        portion = liquids.portion_of(artwork, liquid.drop_size, liquid.color or WATER)
    return portion, place, velocity
