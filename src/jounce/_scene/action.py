"""The handle to an action, and performing one in Python."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any

from jounce._core import edits
from jounce._scene.body import Body
from jounce._scene.front import Front, inside_of, new_front
from jounce._scene.input import KeyEvent, PointerEvent
from jounce._simulation.actions import Act, Actions, Call
from jounce._simulation.bodies import Bodies
from jounce._simulation.events import Touch
from jounce._simulation.simulation import Simulation


class Action(Front[Act]):
    """A reaction that is data, and so also runs in an exported page. Give it to `Scene.on` or `Scene.at`."""

    def __init__(self) -> None:
        raise TypeError("Make an action with one of the functions of jounce.actions.")

    def __repr__(self) -> str:
        return f"<Action {self._inside.name}>"


def about(action: Action, body: Body) -> Action:
    """One that would take the body of its event takes this one, of whatever kind."""
    act = inside_of(action)
    if act.deeds_for is None:
        return action
    return new_front(Action, dataclasses.replace(act, deeds=partial(act.deeds_for, [body]), deeds_for=None))


def callback_of(action: Action, simulation: Simulation) -> Callable[[Any], None]:
    act = inside_of(action)
    act.deeds(simulation[Actions].call_of(act))  # So that what is wrong with it is reported now.
    return partial(_perform, act, simulation)


def _perform(act: Act, simulation: Simulation, payload: Any) -> None:
    if isinstance(payload, KeyEvent) and (not payload.pressed or _is_shortcut(payload)):
        return
    actions, bodies, last_id = simulation[Actions], simulation[Bodies], simulation.engine.last_id
    actions.before_step()
    call = _on_occasion(actions.call_of(act), payload)
    deeds = act.deeds(call)
    occasion = edits.occasion(call.point, call.body.id if call.body else 0, actions.words.get(call.text, -1))
    simulation.edit(edits.perform(deeds, occasion))
    born = simulation.engine.actors_since(last_id)
    looks = list(bodies.looks) if born else []
    for id_, number, z_order in born:
        body = looks[number].body(z_order)
        new_front(Body, body)
        bodies.adopt(body, id_)


def _is_shortcut(event: KeyEvent) -> bool:
    """Windows reports AltGr, which types characters, as Ctrl with Alt."""
    return event.modifiers & {"ctrl", "alt"} == {"ctrl"} and len(event.key) == 1


def _on_occasion(call: Call, payload: Any) -> Call:
    match payload:
        case PointerEvent(position=point, body=body):
            return call._replace(point=point, body=inside_of(body) if body and not body.removed else None)
        case Touch(a=a, b=b, point=point):
            subject = call.simulation.engine.subject_of(a.id, b.id if b else 0)
            return call._replace(point=point, body=call.simulation[Bodies].members.get(subject))
        case str():
            return call._replace(text=payload)
    return call
