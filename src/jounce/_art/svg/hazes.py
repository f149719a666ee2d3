"""Reading the filters that only add shadows or a blur, as editors write them."""

from __future__ import annotations

import math
from typing import NamedTuple

from jounce._art.markup import Element
from jounce._art.picture import IDENTITY, Bounds, Haze, Hazing
from jounce._art.svg.document import Document
from jounce._art.svg.layout import Place, targets
from jounce._art.svg.origins import tight_bounds
from jounce._art.svg.paints import svg_color
from jounce._art.svg.values import LOCAL_URL, UnknownValue, fraction, kind, length, numbers
from jounce._base.color import Color

_BLACK = Color(0, 0, 0)
_SOURCE = Haze(0j, 0, None, 1)
_REGION = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}
_SPACE = "color-interpolation-filters"


class _Flood(NamedTuple):
    color: Color
    opacity: float


_Result = list[Haze | _Flood]  # From back to front.


def hazing_of(document: Document, element: Element, place: Place) -> Hazing | None:
    """None if the element's filter does anything else. What it filters is taken to be opaque."""
    filters = targets(document, element, "filter")
    if not LOCAL_URL.fullmatch(element.get("filter", "")) or not filters or kind(filters[0]) != "filter":
        return None
    effect = filters[0]
    if effect.get("primitiveUnits") == "objectBoundingBox" or any("href" in key for key in effect.attrib):
        return None
    try:
        result, region = _run(effect), _region(document, element, effect, place)
    except UnknownValue:
        return None
    shows_source = result[-1:] == [_SOURCE]
    hazes = [each for each in result if isinstance(each, Haze) and each.deviation > 0]
    if region is None or not hazes or len(hazes) + shows_source != len(result):
        return None
    if len({haze.color for haze in hazes}) > 1 and not all(map(_is_srgb, effect)):
        return None  # They would mix as light does.
    return Hazing(tuple(hazes), shows_source, region, place.matrix)


def _region(document: Document, element: Element, effect: Element, place: Place) -> Bounds | None:
    if effect.get("filterUnits") == "userSpaceOnUse":
        x, y, width, height = (place.size(effect, *each) for each in _REGION.items())
    elif box := tight_bounds(document, element, place._replace(matrix=IDENTITY), False):
        sides = [box[2] - box[0], box[3] - box[1]] * 2
        shares = (length(effect.get(*each), 1) for each in _REGION.items())
        x, y, width, height = (share * side for share, side in zip(shares, sides, strict=True))
        x, y = x + box[0], y + box[1]
    else:
        return None
    return (x, y, x + width, y + height) if width > 0 and height > 0 else None


def _run(effect: Element) -> _Result:
    last: _Result = [_SOURCE]
    named: dict[str | None, _Result] = {
        "SourceGraphic": last,
        "SourceAlpha": [_SOURCE._replace(color=_BLACK)],
    }
    for step in effect:
        names = [node.get("in") for node in reversed(step)] or [step.get("in"), step.get("in2")]
        if any(name and name not in named for name in names) or _REGION.keys() & step.keys():
            raise UnknownValue(kind(step))
        last = _apply(step, [named[name] if name else last for name in names])
        named[step.get("result")] = last
    return last


def _apply(step: Element, inputs: list[_Result]) -> _Result:
    """`inputs` are from front to back."""
    match kind(step), step.get("operator", step.get("mode", "over")), inputs:
        case "feFlood", _, _:
            flood = _flood(step)
            return [flood] if flood.opacity else []
        case "feMerge" | "feBlend" | "feComposite", "over" | "normal", _ if (
            len(step) or kind(step) != "feMerge"
        ):
            return [each for result in reversed(inputs) for each in result]
        case "feGaussianBlur", _, [[Haze() as haze], _]:
            return [_blurred(haze, step, "0")]
        case "feOffset", _, [[Haze() as haze], _]:
            return [_shifted(haze, step, "0")]
        case "feDropShadow", _, [[Haze() as haze], _]:
            return [_dyed(_shifted(_blurred(haze, step, "2"), step, "2"), *_flood(step)), haze]
        case "feComposite", "in", [[_Flood() as flood], [Haze() as haze]]:
            return [_dyed(haze, *flood)]
        case "feColorMatrix", _, [[Haze() as haze], _] if step.get("type", "matrix") == "matrix":
            return [_recolored(haze, step)]
        case "feComposite", "out", [result, [Haze(0, 0, _, 1)]] if _is_covered(step):
            return result
    raise UnknownValue(kind(step))


def _is_covered(step: Element) -> bool:
    """Whether the filter ends by laying its source on top, which hides a hole of the source's shape."""
    return any(
        kind(last) == "feBlend" and last.get("in") == "SourceGraphic"
        for last in list(step.itersiblings())[-1:]
    )


def _flood(step: Element) -> _Flood:
    color = svg_color(step.get("flood-color", "black"), "currentColor")
    return _Flood(color._replace(alpha=255), color.opacity * fraction(step.get("flood-opacity", "1")))


def _blurred(haze: Haze, step: Element, default: str) -> Haze:
    deviations = set(numbers(step.get("stdDeviation", default)))
    if len(deviations) != 1 or min(deviations) < 0:
        raise UnknownValue("stdDeviation")
    return haze._replace(deviation=math.hypot(haze.deviation, *deviations))


def _shifted(haze: Haze, step: Element, default: str) -> Haze:
    x, y = (length(step.get(axis, default), 0) for axis in ("dx", "dy"))
    return haze._replace(offset=haze.offset + complex(x, y))


def _dyed(haze: Haze, color: Color, opacity: float) -> Haze:
    return haze._replace(color=color, opacity=haze.opacity * opacity)


def _recolored(haze: Haze, step: Element) -> Haze:
    """Only by a matrix that gives one colour and scales the opacity."""
    match numbers(step.get("values", "")):
        case [0, 0, 0, 0, red, 0, 0, 0, 0, green, 0, 0, 0, 0, blue, 0, 0, 0, gain, 0]:
            levels = [min(max(level, 0), 1) for level in (red, green, blue)]
            is_solid = not haze.deviation and haze.opacity == 1  # So no gain can make it more so.
            if (_is_srgb(step) or set(levels) <= {0, 1}) and gain >= 0 and (gain <= 1 or is_solid):
                return _dyed(haze, Color(*(round(255 * level) for level in levels)), min(gain, 1))
    raise UnknownValue("values")


def _is_srgb(step: Element) -> bool:
    return next(filter(None, (each.get(_SPACE) for each in (step, *step.iterancestors()))), "") == "sRGB"
