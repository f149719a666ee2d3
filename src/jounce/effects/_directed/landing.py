"""`land`: a title that arrives by real motion, and ends as it was laid out."""

from __future__ import annotations

import random
from functools import partial
from typing import Literal, TypeAlias, Unpack, get_args

import jounce as jn
from jounce._base import checks
from jounce._base.vec2 import Pair
from jounce._scene.bodies import BodyOptions
from jounce.effects._directed.falls import dropped, tossed
from jounce.effects._directed.gathering import gathered
from jounce.effects._directed.layering import laminated
from jounce.effects._directed.layout import Layout
from jounce.effects._directed.leaving import fall_away
from jounce.effects._directed.mosaic import mean_color, tint_of
from jounce.effects._directed.plops import Plop
from jounce.effects._directed.setting import let_set, wobbling_steps
from jounce.effects._directed.swings import Swing, knot
from jounce.effects._directed.tempering import SOFTNESS, temper
from jounce.effects._directed.track import Track, perform, refuse_motion, steps_in
from jounce.effects._directed.turns import Planner, in_turns

Style: TypeAlias = Literal["drop", "toss", "swing", "gather", "jelly"]
Leave: TypeAlias = Literal["fall", "shatter"]
STYLES, LEAVES = get_args(Style), get_args(Leave)

_MOST_PARTS = 1000
_PLANNERS: dict[str, Planner] = {"drop": dropped, "toss": tossed, "swing": Swing, "jelly": Plop}
_THREAD_WIDTH = 1 / 70  # Of the height of a usual part.
_THREAD_ALPHA = 140
_HANGING_DRAG = 1  # In 1/s. With none, a title that was touched would swing for ever.
_THREAD_STRENGTH = 12  # In the weights of its part.


def land(
    scene: jn.Scene,
    art: jn.Art,
    position: Pair | None = None,
    style: Style = "drop",
    duration: float = 3,
    *,
    leave: Leave | None = None,
    hold: float = 1.5,
    **options: Unpack[BodyOptions],
) -> list[jn.Body]:
    """Bring in the parts of `art`, so that they stand as it was laid out after `duration` seconds.

    They then wait in place until something hits them. The other options are those of `Scene.add_body`.

    Args:
        scene: Its gravity sets the pace.
        art: Text, a logo or a drawing.
        position: Where its middle ends. By default, the middle of the picture.
        style: They "drop" from above, come with a "toss" from the side, "swing" down on threads, "gather"
            from a heap, or plop down and wobble as "jelly", which has a `softness` of 0.5 by default.
        duration: Seconds from now until the last is still.
        leave: They "fall" away again, or "shatter". The clip then ends as it began, unless a gathered
            title shatters.
        hold: Seconds from landing to leaving.
    """
    checks.instance("scene", scene, jn.Scene)
    checks.choice("style", style, STYLES)
    if leave is not None:
        checks.choice("leave", leave, LEAVES)
    steps, hold = steps_in(scene, duration), checks.number("hold", hold, low=0)
    refuse_motion(options)
    if options.get("scale") == 0:
        raise ValueError("scale must be above 0, since the motion is planned for the parts' sizes")
    if not scene.gravity.length and (style != "gather" or leave == "shatter"):
        raise ValueError("Nothing falls without gravity. Give the scene some, or use style='gather'.")
    if (count := len(checks.instance("art", art, jn.Art).parts)) > _MOST_PARTS:
        raise ValueError(
            f"The art has {count:,} parts, and the most is {_MOST_PARTS:,}. Split a text into words or lines."
        )
    if style == "jelly":
        options.setdefault("softness", SOFTNESS)
    if options.get("softness"):
        art = laminated(art)  # Or each layer would flop its own way.
    bodies = scene.add_parts(art, position=scene.camera.position if position is None else position, **options)
    chance = random.Random(repr((scene.seed, scene.time, art.name, style)))
    softness = bodies[0].softness
    spare = wobbling_steps(steps, scene.step_rate) if softness else 0
    try:
        layout = Layout(scene, bodies)
        planner = _PLANNERS.get(style)
        tracks = (
            in_turns(layout, planner, steps, spare, chance)
            if planner
            else gathered(layout, steps, spare, chance)
        )
        if softness:
            temper(layout, tracks, softness, 1 if style == "jelly" else softness)
    except BaseException:
        for body in bodies:
            body.remove()
        raise
    if style == "swing":
        _hang(layout, tracks)
    if softness:
        let_set(scene, bodies, steps, softness)
    waiting = options.get("waiting", True)
    perform(scene, tracks, waiting=waiting)
    if leave == "fall" and style == "gather":
        back = {body: track.backwards(scene.step_rate) for body, track in tracks.items()}
        scene.at(scene.time + duration + hold, partial(_collapse, back, waiting))
    elif leave:
        fall_away(layout, duration + hold, chance, shatters=leave == "shatter")
    return bodies


def _hang(layout: Layout, tracks: dict[jn.Body, Track]) -> None:
    up = -layout.scene.gravity / layout.gravity
    for part in layout.parts:
        tie = layout.in_scene(knot(part))
        length = (jn.Vec2(*tracks[part.body].poses[0, :2].tolist()) - part.place).length + layout.unit
        thread = jn.Rod(
            part.body, anchor_a=tie, anchor_b=tie + up * length, width=_THREAD_WIDTH * layout.unit
        )
        thread.color = tint_of([*mean_color(part.body.picture or part.body.art), _THREAD_ALPHA])
        thread.breaking_force = _THREAD_STRENGTH * part.body.mass * layout.gravity
        layout.scene.add_joint(thread)
        part.body.drag, part.body.angular_drag = (
            each or _HANGING_DRAG for each in (part.body.drag, part.body.angular_drag)
        )


def _collapse(tracks: dict[jn.Body, Track], waiting: bool, scene: jn.Scene) -> None:
    """What has been knocked from its place is left to physics."""
    present = [body for body in tracks if not body.removed]
    knocked = {body for body in present if waiting and body.kind == "dynamic" and not body.waiting}
    perform(scene, {body: tracks[body] for body in present if body not in knocked}, waiting=waiting)
