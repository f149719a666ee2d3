"""Actions that add to a liquid."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import jounce as jn
from jounce._base import checks
from jounce._base.color import Color, ColorLike
from jounce._base.vec2 import Pair, Vec2
from jounce._core import deeds
from jounce._core import liquid as native
from jounce._scene.action import Action
from jounce._scene.front import inside_of
from jounce._scene.liquid import TAP_DROPS, TAP_VELOCITY, check_flow, check_width
from jounce._simulation.actions import Call
from jounce._simulation.bodies import Bodies
from jounce._simulation.liquid.portions import portion_of
from jounce._simulation.liquid.system import WATER, Liquids
from jounce._simulation.particles.life import read_palette
from jounce.actions._making import action, id_of, read_position

_LONGEST_POUR = 60  # In seconds. Each click opens another tap.


def melt(bodies: jn.Body | Iterable[jn.Body] | None = None, *, into: jn.Liquid) -> Action:
    """Turn one body or several into more of a liquid, as `Body.melt` does. With no room for it, they stay."""
    named = [] if bodies is None else checks.several("bodies", bodies, jn.Body)
    return action(_melt, named, checks.instance("into", into, jn.Liquid), needs_body=bodies is None)


def pour(
    liquid: jn.Liquid,
    *,
    position: Pair | None = None,
    velocity: Pair = TAP_VELOCITY,
    width: float | None = None,
    duration: float = 0.5,
    color: ColorLike | Sequence[ColorLike] | None = None,
) -> Action:
    """Open a tap at the point for up to 60 s, as `Liquid.pour` does. Several colours take turns."""
    checks.instance("liquid", liquid, jn.Liquid)
    return action(
        _pour,
        liquid,
        read_position(position),
        check_flow("velocity", velocity),
        TAP_DROPS * liquid.drop_size if width is None else check_width("width", width),
        checks.number("duration", duration, low=0, high=_LONGEST_POUR),
        (inside_of(liquid).color or WATER,) if color is None else read_palette("color", color),
    )


def _melt(named: list[jn.Body], liquid: jn.Liquid, call: Call) -> list[deeds.Deed]:
    ids, bodies = [id_of(body, call) for body in named], call.simulation[Bodies]
    if call.is_for_page:
        numbers = bodies.worn_by(map(inside_of, named)) or [*bodies.breakable, *sorted(bodies.shards)]
    else:
        numbers = [bodies.dress(body) for body in call.bodies(ids or ([call.body.id] if call.body else []))]
    looks, recipes = list(bodies.looks), []
    for number in dict.fromkeys(numbers):
        try:
            portion = portion_of(looks[number].art, liquid.drop_size, call.simulation[Liquids].limit)
        except ValueError:
            if named and not call.is_for_page and not call.simulation.is_in_callback:
                raise
            continue  # It could never fit, so it stays.
        recipes.append(native.recipe(number, portion.sites))
    return [native.melting(id_of(liquid, call), ids, recipes)]


def _pour(
    liquid: jn.Liquid,
    position: Vec2 | None,
    velocity: Vec2,
    width: float,
    duration: float,
    colors: tuple[Color, ...],
    call: Call,
) -> list[deeds.Deed]:
    id_ = id_of(liquid, call)
    spouts = [native.spout(id_, 0, (0, 0), velocity, width, 0, duration, color.packed) for color in colors]
    return [native.pouring(call.maker, spouts, position)]
