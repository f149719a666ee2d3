"""Reactions that are data, and so run alike in Python and in an exported page.

Give one to `Scene.on` or `Scene.at` in place of a function. With no `position` it acts where the click or the
collision was, or else in the middle of the scene. With no body it acts on the dynamic one that was clicked,
that collided, or that entered the sensor.

>>> import jounce as jn
>>> jn.actions.restart(delay=5)
<Action restart>
"""

from jounce._scene.action import Action
from jounce.actions._bodies import add_body, drop_letter, shatter
from jounce.actions._liquid import melt, pour
from jounce.actions._moves import aim, explode, move, push, remove, restart, throw
from jounce.actions._particles import burst, explosion, firework

__all__ = [
    "Action",
    "add_body",
    "aim",
    "burst",
    "drop_letter",
    "explode",
    "explosion",
    "firework",
    "melt",
    "move",
    "pour",
    "push",
    "remove",
    "restart",
    "shatter",
    "throw",
]
