"""Refusing drawings that would take the renderer too long, or too much memory."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Mapping
from typing import NamedTuple

from jounce._art.markup import MAX_DEPTH, Element
from jounce._art.svg.values import (
    MARKERS,
    SVG,
    XLINK_HREF,
    UnknownValue,
    kind,
    length,
    linked,
    references,
    transform,
)
from jounce._base.errors import ArtError
from jounce._geometry import affine

# These count each copy that `use`, a marker, a mask or the like makes.
MAX_COPIES = 200_000
MAX_POINTS = 1_000_000
MAX_CHARACTERS = 100_000
MAX_EFFECTS = 20_000
MAX_TILE = 4  # A pattern's tile, in page sizes. It is drawn whole, however little of it shows.
MAX_MORPHOLOGY = 0.1  # A radius, in page sizes. The time grows with its square.

_OCTAVES = 10  # Later octaves of noise change no 8-bit colour.
_DIGITS = bytes(48 if chr(byte) in "0123456789." else 32 for byte in range(256))
_INHERITED = {"fill", "stroke", *MARKERS}


class _Cost(NamedTuple):
    elements: int
    points: int
    characters: int
    effects: int
    depth: int


_LIMITS = _Cost(MAX_COPIES, MAX_POINTS, MAX_CHARACTERS, MAX_EFFECTS, MAX_DEPTH + 8)
_UNITS = ("elements", "path points", "characters of text", "filter steps", "levels of nesting")


def limit_early(root: Element) -> None:
    """Counts elements, points and the copies that `use` makes, before the slow work of sanitising."""
    ids: dict[str, Element] = {}
    if root.find(".//{*}use") is not None:
        ids = {key: each for each in reversed(list(root.iter())) if (key := each.get("id"))}

    @functools.cache
    def contents(element: Element) -> tuple[int, int, list[Element]]:
        addresses = (use.get("href") or use.get(XLINK_HREF, "") for use in element.iter("{*}use"))
        return (
            sum(1 for _ in element.iter(f"{SVG}*", "{}*")),
            sum(map(_points, element.iter("{*}path", "{*}polygon", "{*}polyline"))),
            [ids[address[1:]] for address in addresses if address[:1] == "#" and address[1:] in ids],
        )

    elements = points = 0
    pending: list[tuple[Element, ...]] = [(root,)]
    while pending:
        chain = pending.pop()
        own_elements, own_points, targets = contents(chain[-1])
        elements, points = elements + own_elements, points + own_points
        _check(_Cost(elements, points, 0, 0, len(chain)))
        pending += [(*chain, target) for target in targets if target not in chain]


def limit_expansion(root: Element, ids: Mapping[str, Element]) -> int:
    """Returns the number of elements that are drawn."""
    costs: dict[Element, _Cost | None] = {}

    def cost(element: Element, depth: int) -> _Cost:
        if element in costs:
            if known := costs[element]:
                return known
            name = element.get("data-id", kind(element))
            raise ArtError(f"The element {name[:40]!r} refers to itself, so it has no end.")
        costs[element] = None
        _check(_Cost(0, 0, 0, 0, depth))
        name = kind(element)
        own = _Cost(
            1,
            _points(element),
            len(element.tail or "") + (len(element.text or "") if name not in ("title", "desc") else 0),
            name.startswith("fe"),
            0,
        )
        total = _add(own, [(cost(child, depth + 1), 1) for child in element])
        drawn = total.elements
        # What `use` brings in inherits the other references, so it is counted first.
        for attribute, target in sorted(references(element), key=lambda each: each[0] != "href"):
            if target in ids:
                copies = drawn if attribute in _INHERITED else 1
                copies = max(total.points, 1) if attribute == "marker-mid" else copies
                found = cost(ids[target], depth + 1)
                # A gradient is read once, however many shapes it paints.
                total = _add(total, [(found, 0 if kind(ids[target]).endswith("Gradient") else copies)])
                drawn = total.elements if attribute == "href" else drawn
        costs[element] = _check(total)
        return total

    return cost(root, 0).elements


def limit_effects(root: Element, ids: Mapping[str, Element], viewport: tuple[float, float]) -> None:
    for noise in root.iter(f"{SVG}feTurbulence"):
        with contextlib.suppress(UnknownValue):
            noise.set("numOctaves", f"{min(length(noise.get('numOctaves', '1'), 0), _OCTAVES):g}")
    if next(root.iter(f"{SVG}pattern", f"{SVG}feMorphology"), None) is None:
        return
    for element in root.iter():
        for attribute, target in references(element):
            if attribute != "href" and target in ids:
                with contextlib.suppress(UnknownValue):
                    _limit_effect(element, ids[target], ids, max(viewport))


def _limit_effect(user: Element, effect: Element, ids: Mapping[str, Element], page: float) -> None:
    zoom = 1.0
    for element in (user, *user.iterancestors()):
        zoom *= affine.magnification(transform(element.get("transform", "")))
    name = effect.get("data-id", "")[:40]
    for step in effect.iter(f"{SVG}feMorphology"):
        radii = step.get("radius", "0").replace(",", " ").split()
        if any(length(radius, 0) * zoom > MAX_MORPHOLOGY * page for radius in radii):
            raise ArtError(f"The filter {name!r} spreads by more than {MAX_MORPHOLOGY:.0%} of the page.")
    if kind(effect) == "pattern":
        values = {key: value for each in reversed(list(linked(effect, ids))) for key, value in each.items()}
        whole = page if values.get("patternUnits") == "userSpaceOnUse" else 1
        zoom = zoom if whole == page else 1
        zoom *= affine.magnification(transform(values.get("patternTransform", "")))
        if (
            max(length(values.get(side, "0"), whole) for side in ("width", "height")) * zoom
            > MAX_TILE * whole
        ):
            raise ArtError(
                f"The tile of the pattern {name!r} is more than {MAX_TILE} times as large as the page."
            )


def _points(element: Element) -> int:
    data = element.get("d") or element.get("points") or ""
    return f" {data}".encode().translate(_DIGITS).count(b" 0") // 2


def _add(cost: _Cost, others: list[tuple[_Cost, int]]) -> _Cost:
    elements, points, characters, effects, depth = cost
    for other, copies in others:
        elements += other.elements * copies
        points += other.points * copies
        characters += other.characters * copies
        effects += other.effects * copies
        depth = max(depth, other.depth + 1)
    return _Cost(elements, points, characters, effects, depth)


def _check(cost: _Cost) -> _Cost:
    for count, limit, unit in zip(cost, _LIMITS, _UNITS, strict=True):
        if count > limit:
            raise ArtError(f"With its copies, the drawing has more than {limit:,} {unit}. Simplify it.")
    return cost
