"""Actions that make bodies. All that they can make in a page is prepared when it is exported."""

from __future__ import annotations

import os
import string
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Unpack

import numpy as np
import regex

import jounce as jn
from jounce._art.art import artwork_of
from jounce._base import checks
from jounce._base.color import Color, ColorLike
from jounce._base.vec2 import Pair, Vec2
from jounce._core import deeds
from jounce._scene.action import Action
from jounce._scene.bodies import BodyOptions, read_options
from jounce._scene.body_settings import check_angle
from jounce._scene.front import inside_of
from jounce._simulation.actions import Actions, Call
from jounce._simulation.bodies import Bodies, Look, shape_of, weighed
from jounce._simulation.particles.life import read_palette
from jounce._simulation.shatter import pieces_of
from jounce.actions._making import action, id_of, read_flight, read_position

_PALETTE = ("#f0564a", "#ffb020", "#18b394", "#2f7df0", "#9b5de5")
_IN_A_PAGE = string.ascii_letters + string.digits + string.punctuation + "àáâäçèéêëíîïñóôöùúûüßÄÉÖÜ"
_MOST_CHARACTERS = 1000
_MOST_BODIES = 10_000
_MOST_FRAGMENTS = 200
_DROP_SPEED = 300  # In px/s, so that a letter is in sight as soon as it is typed.


class _Type(NamedTuple):
    font: str | os.PathLike[str] | None
    size: float
    colors: tuple[Color, ...]


def add_body(
    art: jn.Art | Iterable[jn.Art],
    *,
    position: Pair | None = None,
    angle: float = 0,
    flight: float | None = None,
    limit: int = 100,
    **options: Unpack[BodyOptions],
) -> Action:
    """Add a body at the point, with the options of `Scene.add_body`. Several arts take turns.

    With `flight` it starts at `position`, and is thrown so as to reach the click in so many seconds. Once the
    action has made `limit` bodies, the oldest are removed. Fragments count, and go first.
    """
    if flight is not None and position is None:
        raise TypeError("flight throws the body from position to the click, so it needs position")
    seconds = None if flight is None else read_flight(flight)
    arts, angle = checks.several("art", art, jn.Art), check_angle("angle", angle)
    return action(_add_body, arts, read_position(position), angle, seconds, _read_limit(limit), options)


def drop_letter(
    *,
    characters: str | None = None,
    font: str | os.PathLike[str] | None = None,
    font_size: float = 96,
    fill: ColorLike | Sequence[ColorLike] = _PALETTE,
    limit: int = 60,
    **options: Unpack[BodyOptions],
) -> Action:
    """On a "text" event, drop what was typed from above, with the options of `Scene.add_body`.

    Args:
        characters: Those that drop. By default all do in Python, and in a page the letters, digits and
            punctuation of ASCII and `àáâäçèéêëíîïñóôöùúûüßÄÉÖÜ`. Each makes a page larger.
        font: As for `text`.
        font_size: As for `text`.
        fill: Several colours take turns.
        limit: Once there are so many letters, the oldest is removed. Fragments count, and go first.
    """
    chosen = None if characters is None else _graphemes(checks.instance("characters", characters, str))
    if chosen is not None and not 0 < len(chosen) <= _MOST_CHARACTERS:
        raise ValueError(
            f"characters must hold 1 to {_MOST_CHARACTERS:,} different ones, not {len(chosen):,}"
        )
    kind = _Type(
        font,
        checks.positive("font_size", font_size),
        read_palette("fill", _PALETTE if fill is None else fill),
    )
    jn.text(chosen[0] if chosen else "A", font=font, font_size=font_size)  # A bad font is reported now.
    options = BodyOptions(velocity=(0, _DROP_SPEED)) | options
    return action(_drop_letter, chosen, kind, _read_limit(limit), options, needs_text=True)


def shatter(
    bodies: jn.Body | Iterable[jn.Body] | None = None,
    *,
    count: int = 12,
    speed: float = 0,
    radius: float | None = None,
    position: Pair | None = None,
) -> Action:
    """Break one body or several into about `count` fragments, which fly from the point at about `speed`.

    With `radius`, only those that come so near to the point break; if none is named, every dynamic one does.
    An artwork always cracks in the same way, and its fragments do not break again.
    """
    named = [] if bodies is None else checks.several("bodies", bodies, jn.Body)
    count, speed = (
        checks.integer("count", count, low=2, high=_MOST_FRAGMENTS),
        checks.number("speed", speed, low=0),
    )
    reach = None if radius is None else checks.positive("radius", radius)
    needs_body = bodies is None and radius is None
    return action(_shatter, named, count, speed, reach, read_position(position), needs_body=needs_body)


def _read_limit(limit: int) -> int:
    return checks.integer("limit", limit, low=1, high=_MOST_BODIES)


def _graphemes(text: str) -> list[str]:
    return list(dict.fromkeys(regex.findall(r"\X", unicodedata.normalize("NFC", "".join(text.split())))))


def _moulds(
    call: Call, arts: list[jn.Art], angle: float, options: BodyOptions, *, alike: bool
) -> list[deeds.Mould]:
    """Arts that are `alike` differ only in colour, and share a shape."""
    bodies = call.simulation[Bodies]
    read = read_options(bodies, options)
    if read.data is not None:
        raise TypeError(
            "An action cannot give its bodies data, since a page has no Python. Give them a name."
        )
    moulds = []
    for art in arts:
        look = bodies.number_of(bodies.look_of(read.body(art)), breakable=True)
        solid = artwork_of(arts[0] if alike else art)
        settings = weighed(read.settings, solid, read.mass)
        moulds.append(
            deeds.mould(
                shape_of(solid, settings.softness > 0),
                look,
                settings,
                angle,
                read.velocity,
                read.spin,
                read.z_order,
            )
        )
    return moulds


def _add_body(
    arts: list[jn.Art],
    position: Vec2 | None,
    angle: float,
    flight: float | None,
    limit: int,
    options: BodyOptions,
    call: Call,
) -> list[deeds.Deed]:
    return [deeds.add(call.maker, limit, _moulds(call, arts, angle, options, alike=False), position, flight)]


def _drop_letter(
    chosen: list[str] | None, kind: _Type, limit: int, options: BodyOptions, call: Call
) -> list[deeds.Deed]:
    read_options(call.simulation[Bodies], options)
    wanted = [call.text] if call.text and (chosen is None or call.text in chosen) else []
    letters = []
    for character in (chosen or _IN_A_PAGE) if call.is_for_page else wanted:
        if character not in call.memo:
            call.memo[character] = _arts_of(character, kind)
        if arts := call.memo[character]:
            moulds = _moulds(call, arts, 0, BodyOptions(name=character) | options, alike=True)
            letters.append(deeds.letter(call.simulation[Actions].number_of(character), moulds))
    return [deeds.drop(call.maker, limit, letters, kind.size)]


def _arts_of(character: str, kind: _Type) -> list[jn.Art]:
    try:
        return [
            jn.text(character, font=kind.font, font_size=kind.size, fill=color.css) for color in kind.colors
        ]
    except jn.ArtError:  # A space, or a character that no font has.
        return []


def _shatter(
    named: list[jn.Body], count: int, speed: float, radius: float | None, position: Vec2 | None, call: Call
) -> list[deeds.Deed]:
    ids, bodies = [id_of(body, call) for body in named], call.simulation[Bodies]
    for body in call.bodies(ids) if radius else ():
        bodies.refine(body)
    if call.is_for_page:
        numbers = bodies.worn_by(map(inside_of, named)) or list(bodies.breakable)
    else:
        near = ids or ([call.body.id] if call.body else [])
        if radius and not ids:
            point = position or call.point or call.simulation.size / 2
            near = [found.id for found in call.simulation.world.near(point, radius)]
        numbers = [bodies.dress(body) for body in call.bodies(near) if ids or body.is_dynamic]
    looks, cracks, recipes = list(bodies.looks), call.simulation[Actions].cracks, []
    for number in dict.fromkeys(number for number in numbers if number not in bodies.shards):
        whole = looks[number]
        art, bare = whole.solid or whole.art, Look(whole.art, solid=whole.solid, mesh=whole.mesh)
        if (bare, count) not in cracks:
            random = np.random.default_rng(call.simulation.seed % 2**64)
            cracks[bare, count] = pieces_of(bare, count, None, random)
        fragments = []
        for piece in cracks[bare, count]:
            bodies.shards.add(look := bodies.number_of(whole.of_fragment(piece)))
            fragments.append(
                deeds.fragment(shape_of(piece, bool(whole.mesh)), look, piece.origin - art.origin)
            )
        recipes.append(deeds.recipe(number, fragments))
    return [deeds.shatter(ids, position, radius, speed, recipes)]
