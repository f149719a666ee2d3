"""`fill`: items or liquid that pour into a shape."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import shapely

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.recolor import is_one_color
from jounce._base import checks
from jounce._base.vec2 import Pair
from jounce._geometry import affine
from jounce._geometry.outlines import Outline
from jounce.effects._directed.mosaic import colors_under, mean_color, nearest, tint_of
from jounce.effects._directed.pouring import pour
from jounce.effects._directed.streams import pour_liquid
from jounce.effects._directed.track import perform, reach_of, refuse_motion, steps_in

_MOST_ITEMS = 5000
_MOST_SPOTS = 100_000  # Squares of the smallest item's radius, in the bounds of the shape.
_PACKED = 0.8  # About how much of a shape the discs cover.
_LEAST_REACHED = (
    0.75  # Of the shape, what the smallest item must be able to touch at three quarters its size.
)
_OPAQUE = 128  # Where a picture is clearer than this, items stay as they are.


def radius_of(art: jn.Art) -> float:
    """Of the circle that it collides as. A disc's is its own; a leaf or a corner may stick out."""
    hull = art.outline.convex_hull
    corners = shapely.get_coordinates(hull) - artwork_of(art).origin
    reach = max(map(math.hypot, *corners.T.tolist()))
    return min(reach, (reach + 2 * math.sqrt(hull.area / math.pi)) / 2.95)


def fits(shape: Outline, radius: float) -> bool:
    """Whether discs so large can fill it."""
    reached = shape.buffer(-0.75 * radius, quad_segs=4).buffer(0.75 * radius, quad_segs=4)
    return bool(reached.area >= _LEAST_REACHED * shape.area)


def fill(
    scene: jn.Scene,
    shape: jn.Art,
    items: jn.Art | Iterable[jn.Art] | jn.Liquid,
    position: Pair | None = None,
    picture: jn.Art | None = None,
    duration: float = 5,
    **options: Any,
) -> list[jn.Body]:
    """Pour items into a shape, which is not drawn, so that it is full after `duration` seconds.

    They then wait in place until something hits them. The other options are those of `Scene.add_body`.
    For a liquid, the one body that is returned is its unseen vessel: remove that to let it spill.

    Args:
        scene: Its gravity sets the pace.
        shape: Any art: a letter, a word or a logo.
        items: Discs, icons or emoji, which are picked at random. Each collides as a circle, and smaller
            copies fill the gaps. Or a liquid, from `scene.add_liquid()`.
        position: Of the shape's middle. By default, the middle of the picture.
        picture: Art that the items form, stretched evenly until it covers the shape. Items that all have the
            same one colour take its colours. Of others, the one that looks most like it is shown. Of a
            liquid, each island takes the one colour at its middle.
        duration: Seconds from now until all is still.
    """
    checks.instance("scene", scene, jn.Scene)
    middle = scene.camera.position if position is None else checks.pair("position", position)
    shift = middle - artwork_of(checks.instance("shape", shape, jn.Art)).origin
    if picture is not None:
        checks.instance("picture", picture, jn.Art)
    steps, solid = steps_in(scene, duration), options.get("solid", True)
    refuse_motion(options)
    if "scale" in options:
        raise TypeError("scale cannot be given. Use items.scaled(factor).")
    if options.get("softness"):
        raise ValueError("The items of a filling cannot be soft. Leave softness out, or pour a liquid.")
    if not scene.gravity.length:
        raise ValueError("Nothing pours without gravity. Give the scene some.")
    outline = affine.map_geometry(affine.translation(*shift), shape.outline)
    if isinstance(items, jn.Liquid):
        return [pour_liquid(scene, outline, items, picture, steps / scene.step_rate, options)]
    arts = checks.several("items", items, jn.Art)
    scene.add_body(arts[0], **options).remove()  # A bad option is reported before the work.
    radii = [radius_of(art) for art in arts]
    _check_sizes(outline, radii)

    chance = random.Random(repr((scene.seed, scene.time)))
    drops = pour(scene, outline, radii, steps, chance, reach_of(options.get("shadow")))
    discs, tracks = [jn.circle(radius) for radius in radii], {}
    for item, shrink, track in drops:
        own = {"name": arts[item].name, **options, "picture": arts[item], "scale": shrink, "solid": False}
        tracks[scene.add_body(discs[item], **own)] = track
    bodies = list(tracks)
    if picture is not None:
        places = np.array([drop.track.poses[-1, :2] for drop in drops])
        colors = colors_under(
            picture, outline.bounds, places, [radii[drop.item] * drop.shrink for drop in drops]
        )
        _paint(bodies, [drop.item for drop in drops], arts, radii, colors)
    scene.at(scene.time + steps / scene.step_rate, partial(_set_solid, bodies, solid))
    perform(scene, tracks, waiting=options.get("waiting", True))
    return bodies


def lacking_size(outline: Outline, radii: Sequence[float]) -> float:
    """The factor by which items must grow, or the shape would take too many. 1 if they need not."""
    spots = shapely.box(*affine.grow(outline.bounds, 4 * max(radii))).area / min(radii) ** 2
    excess = max(_count_in(outline, radii) / _MOST_ITEMS, spots / _MOST_SPOTS)
    return 1.05 * math.sqrt(excess) if excess > 1 else 1


def _count_in(outline: Outline, radii: Sequence[float]) -> float:
    return float(_PACKED * outline.area / (math.pi * np.mean(np.square(radii))))


def _check_sizes(outline: Outline, radii: list[float]) -> None:
    if (factor := lacking_size(outline, radii)) > 1:
        raise ValueError(
            f"The items are too small: the shape would take about {_count_in(outline, radii):,.0f}. "
            f"Make them at least {2 * min(radii) * factor:.2g} px across."
        )
    radius = max(radii)
    while not fits(outline, radius) and radius > max(radii) / 1000:
        radius *= 0.9
    if radius < max(radii):
        raise ValueError(
            f"The items are too large for the shape: one collides as a disc {2 * max(radii):.3g} px across. "
            f"Make that at most {2 * radius:.3g} px, by scaling them by {radius / max(radii):.3g}, "
            "or the shape larger or bolder."
        )


def _paint(
    bodies: list[jn.Body], items: list[int], arts: list[jn.Art], radii: list[float], colors: np.ndarray
) -> None:
    own = np.array([mean_color(art) for art in arts])
    takes_tint = np.ptp(own, axis=0).max() < 8 and (
        len(arts) == 1 or all(is_one_color(artwork_of(art)) for art in arts)
    )
    strength = 255 if is_one_color(artwork_of(arts[0])) else 190  # So that a face stays a face.
    resized: dict[tuple[int, int], jn.Art] = {}
    for body, item, color, choice in zip(bodies, items, colors, nearest(colors, own), strict=True):
        if color[3] < _OPAQUE:
            continue
        if takes_tint:
            body.tint = tint_of(np.append(color[:3], strength))
        else:
            if (choice, item) not in resized:
                resized[choice, item] = arts[choice].scaled(radii[item] / radii[choice])
            body.picture = resized[choice, item]


def _set_solid(bodies: list[jn.Body], solid: bool, _: jn.Scene) -> None:
    for body in bodies:
        if not body.removed:
            body.solid = solid
