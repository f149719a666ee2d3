"""The one script that holds a scene, its artwork, the player and the engine."""

from __future__ import annotations

import base64
import json
import re
import zlib
from pathlib import Path
from typing import TypedDict

from jounce._page.drawings import draw
from jounce._player.linker import JELLY, LIQUID, link
from jounce._scene.describe import Description
from jounce._simulation.sounds import size_of

_FOLDER = Path(__file__).parent


class Settings(TypedDict):
    """What the element needs before it unpacks anything. `types.d.ts` has the same."""

    name: str
    size: tuple[float, float]
    scale: float
    narrowest: int
    fit: str
    buttons: bool
    alt: str
    hint: str
    links: list[tuple[str, str]]  # Each address, with its words.
    events: list[str]
    keys: list[str]
    poster: str  # Empty if the element holds it as a child.


def script(settings: Settings, description: Description) -> str:
    """It is ASCII with no `</script` or `<!--`, so it means the same in any file, and inside a page.

    The second module is run only when it is needed, so that an old browser still shows the poster.
    """
    element = link(_FOLDER / "element.js")
    extras = [LIQUID] * description.has_liquid + [JELLY] * description.has_jelly
    longest = max((max(look.art.size) for look in description.looks), default=0)
    if description.may_enlarge or longest * _zoom(description, 1) > max(settings["size"]):
        extras.append(_FOLDER / "closeups.js")
    show = link(_FOLDER / ("sounding.js" if _has_sound(description) else "show.js"), *extras)
    packed = _pack(description, settings["scale"])
    code = f"{element}.offer({_literal(settings)}, () => {show}, {_literal(packed)});\n"
    return re.sub(r"[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], code)


def engine_for(description: Description) -> bytes:
    """The smaller one that can play it, deflated."""
    is_full = description.has_liquid or description.has_jelly
    return (_FOLDER / ("full-engine.wasm.zz" if is_full else "engine.wasm.zz")).read_bytes()


def _pack(description: Description, scale: float) -> list[str]:
    """The engine, the scene and the rest, each deflated and in base 64, for `unpack.js`."""
    looks, zoom = description.looks, _zoom(description, scale)
    rest = {
        **draw(
            [look.art for look in looks], [look.shadow for look in looks], [look.mesh for look in looks], zoom
        ),
        "names": [look.name for look in looks],
        "links": [look.link for look in looks],
        "words": description.words,
        **({"score": _score(description)} if _has_sound(description) else {}),
    }
    parts = [zlib.compress(part, 9) for part in (description.data, json.dumps(rest).encode())]
    return [base64.b64encode(part).decode() for part in [engine_for(description), *parts]]


def _zoom(description: Description, scale: float) -> float:
    """The most that any art is seen to be enlarged."""
    zooms = (still.view.zoom * still.bodies.states["scale"].max(initial=1) for still in description.stills)
    return max(1, scale * float(max(zooms)))


def _has_sound(description: Description) -> bool:
    return any(look.sound for look in description.looks)


def _score(description: Description) -> dict[str, object]:
    """A `Score` of `_sound/types.d.ts`."""
    sounds = list(dict.fromkeys(look.sound for look in description.looks if look.sound))
    return {
        "sounds": [sound.for_script() for sound in sounds],
        "looks": [
            (look.sound and sounds.index(look.sound), size_of(look.solid or look.art))
            for look in description.looks
        ],
        "foretold": [
            {"time": time, "a": a, "b": b, "x": x, "y": y, "speed": speed}
            for time, a, b, (x, y), speed in description.foretold
        ],
    }


def _literal(value: object) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", r"\u003c")
