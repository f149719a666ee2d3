"""Actions on what is already there."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias, get_args

import jounce as jn
from jounce._base import checks
from jounce._base.vec2 import Pair, Vec2
from jounce._core import deeds
from jounce._scene.action import Action
from jounce._scene.front import Front
from jounce._simulation.actions import Call
from jounce.actions._making import action, id_of, read_flight, read_position

Movable: TypeAlias = jn.Emitter | jn.Tap | jn.Body
Removable: TypeAlias = (
    Movable | jn.Joint | jn.Guide | jn.Label | jn.Trail | jn.Arrow | jn.Liquid | jn.Listener
)


def explode(*, position: Pair | None = None, speed: float = 800, radius: float = 200) -> Action:
    """Throw bodies away from a point, as `Scene.explode` does. `explosion` adds the fire and smoke."""
    return action(
        _explode, read_position(position), checks.number("speed", speed), checks.positive("radius", radius)
    )


def push(bodies: jn.Body | Iterable[jn.Body] | None = None, *, velocity: Pair) -> Action:
    """Add this velocity to one body or several, whatever their mass."""
    named = [] if bodies is None else checks.several("bodies", bodies, jn.Body)
    return action(_push, named, checks.pair("velocity", velocity), needs_body=bodies is None)


def throw(body: jn.Body, *, position: Pair | None = None, flight: float = 0.6) -> Action:
    """Give a body the velocity that takes it to the point in `flight` seconds. A click on it does nothing."""
    return action(
        _throw, checks.instance("body", body, jn.Body), read_position(position), read_flight(flight)
    )


def aim(
    body: jn.Body,
    *,
    pivot: Pair,
    guide: jn.Guide | None = None,
    position: Pair | None = None,
    flight: float = 0.6,
) -> Action:
    """Turn a body about `pivot`, so that its +x lies along a throw from there to the point.

    The throw takes `flight` seconds, as with `add_body`. The points of `guide` are laid along it.
    """
    checks.instance("body", body, jn.Body)
    line = None if guide is None else checks.instance("guide", guide, jn.Guide)
    return action(_aim, body, line, checks.pair("pivot", pivot), read_position(position), read_flight(flight))


def move(things: Movable | Iterable[Movable], *, position: Pair | None = None) -> Action:
    """Put one or several emitters, taps or bodies at the point."""
    return action(_move, checks.several("things", things, *get_args(Movable)), read_position(position))


def remove(things: Removable | Iterable[Removable] | None = None) -> Action:
    """Remove bodies, joints, guides, labels, trails, arrows, emitters, liquids, taps or listeners."""
    named = [] if things is None else checks.several("things", things, *get_args(Removable))
    return action(_remove, named, needs_body=things is None)


def restart(*, delay: float = 0) -> Action:
    """Go back to how the scene was as it began to move, `delay` seconds after the last such action.

    So one that answers every click restarts the scene once the clicks have stopped. An export with no
    duration does not wait for it.
    """
    return action(_restart, checks.number("delay", delay, low=0), restarts=True)


def _explode(position: Vec2 | None, speed: float, radius: float, _: Call) -> list[deeds.Deed]:
    return [deeds.explode(position, speed, radius)]


def _push(bodies: list[jn.Body], velocity: Vec2, call: Call) -> list[deeds.Deed]:
    return [deeds.push([id_of(body, call) for body in bodies], velocity)]


def _throw(body: jn.Body, position: Vec2 | None, flight: float, call: Call) -> list[deeds.Deed]:
    return [deeds.throw(id_of(body, call), position, flight)]


def _aim(
    body: jn.Body, guide: jn.Guide | None, pivot: Vec2, position: Vec2 | None, flight: float, call: Call
) -> list[deeds.Deed]:
    return [deeds.aim(id_of(body, call), id_of(guide, call) if guide else 0, pivot, position, flight)]


def _move(things: list[Front[Any]], position: Vec2 | None, call: Call) -> list[deeds.Deed]:
    return [deeds.move(id_of(thing, call), position) for thing in things]


def _remove(things: list[Front[Any]], call: Call) -> list[deeds.Deed]:
    return [deeds.remove([id_of(thing, call) for thing in things])]


def _restart(delay: float, _: Call) -> list[deeds.Deed]:
    return [deeds.restart(delay)]
