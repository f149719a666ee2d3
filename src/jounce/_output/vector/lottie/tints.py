"""A body's tint. Lottie's players share no effect for it, so each paint is given its colour."""

from __future__ import annotations

from functools import partial
from typing import Any

from jounce._output.vector.figures import tinted_channels
from jounce._output.vector.keyframes import Keys
from jounce._output.vector.lottie.properties import animated
from jounce._output.vector.lottie.shapes import rgb


def tinted(json: Any, tint: Keys) -> Any:
    """A copy of any shapes or layers."""
    if isinstance(json, list):
        return [tinted(item, tint) for item in json]
    if not isinstance(json, dict):
        return json
    if json.get("ty") in ("fl", "st"):
        return json | {"c": animated(tint, lambda levels: [*_color(json["c"]["k"], levels), 1])}
    if json.get("ty") in ("gf", "gs"):
        count, numbers = json["g"]["p"], json["g"]["k"]["k"]
        return json | {"g": {"p": count, "k": animated(tint, partial(_ramp, count, numbers))}}
    return json | {key: tinted(json[key], tint) for key in ("shapes", "it") if key in json}


def _color(own: list[float], levels: list[float]) -> list[float]:
    return rgb([round(each) for each in tinted_channels([int(255 * share) for share in own], levels)])


def _ramp(count: int, numbers: list[float], levels: list[float]) -> list[float]:
    """Each stop is an offset and a colour. The opacities follow the last."""
    stops = (numbers[at : at + 4] for at in range(0, 4 * count, 4))
    return [each for offset, *own in stops for each in (offset, *_color(own, levels))] + numbers[4 * count :]
