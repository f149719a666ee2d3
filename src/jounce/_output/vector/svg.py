"""Animated SVG. It moves by SMIL, which needs no script or style sheet and plays in an <img> tag.

The plain attributes hold the last frame, for programs that do not play animations.
"""

from __future__ import annotations

import hashlib
import itertools
import re
from collections.abc import Callable, Iterable
from xml.sax.saxutils import escape

import numpy as np
from numpy.typing import NDArray

from jounce._art.picture import Bounds, Ramp
from jounce._base.color import Color
from jounce._frames.soft import Blur
from jounce._geometry import affine
from jounce._output.vector.clip import (
    Actor,
    Bent,
    Clip,
    Cord,
    Figure,
    Fill,
    Fills,
    Item,
    Motion,
    Puddle,
    Spill,
)
from jounce._output.vector.collector import VectorSink
from jounce._output.vector.figures import figure_picture, tinted_channels
from jounce._output.vector.keyframes import Keys
from jounce._output.vector.svg_art import Definitions, Silhouette, color_matrix, plain_colors

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufdd0\ufffe\uffff]")
_PREFIX = "\ufdd0"  # A noncharacter, which stands in each id until the file's hash is known.
_EARLY = 0.01  # Of a frame: how much sooner things appear and vanish, so that rounding cannot make them late.


class SvgSink(VectorSink):
    @staticmethod
    def _vet(finish: Blur | Ramp) -> None:
        """SVG has them all."""

    def _text(self, clip: Clip) -> str:
        definitions, timeline = Definitions(_PREFIX, clip.images), _Timeline(clip, self._settings.loop)
        width, height = (_number(round(side, 4)) for side in clip.size)
        grounds = [
            timeline.element("rect", f' width="{width}" height="{height}"{_paint("fill", color)}', frames)
            for frames, color in clip.backgrounds
        ]
        items, overlay = (
            [timeline.item(item, definitions) for item in each] for each in (clip.items, clip.overlay)
        )
        camera, camera_moves = timeline.transform(clip.camera)
        text = "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
                f'viewBox="0 0 {width} {height}">',
                definitions.markup(),
                *grounds,
                f"<g{camera}>{camera_moves}",
                *items,
                "</g>",
                *overlay,
                "</svg>\n",
            ]
        )
        return text.replace(_PREFIX, f"a{hashlib.blake2s(text.encode(), digest_size=3).hexdigest()}-")


class _Timeline:
    """Writes elements with their animations. Each animation lasts the whole clip, so all loop together."""

    def __init__(self, clip: Clip, loop: bool) -> None:
        self._length = clip.length
        self._digits = len(str(clip.length)) + 3
        ending = 'repeatCount="indefinite"' if loop else 'fill="freeze"'
        self._timing = f'dur="{round(clip.length / clip.fps, 6):.10g}s" {ending}'

    def item(self, item: Item, definitions: Definitions) -> str:
        if isinstance(item, Spill):
            attributes = f' transform="scale({_number(item.unit)})" fill-rule="evenodd"'
            return self.element("g", attributes, item.frames, "".join(map(_path, item.puddles)))
        return self.cord(item) if isinstance(item, Cord) else self.actor(item, definitions)

    def actor(self, actor: Actor, definitions: Definitions) -> str:
        attributes, children = self.transform(*reversed(actor.carriers), actor.motion)
        if isinstance(actor.look, Bent):
            tag, children = "g", children + self._bent(actor.look, actor.tint, definitions)
        elif isinstance(actor.look, Figure) and actor.tint:
            name, painting, changes = self._tinted(actor.look, actor.tint, definitions)
            tag, attributes, children = "use", f' href="#{name}"{attributes}{painting}', children + changes
        else:
            tag, attributes = "use", f' href="#{definitions.define(actor.look)}"{attributes}'
        if actor.name:
            children = f"<title>{escape(_NOT_XML.sub('', actor.name))}</title>{children}"
        for attribute, keys, write in (("opacity", actor.opacity, _numbers), ("fill", actor.color, _hex)):
            if keys is not None and not keys.is_always(1):
                attributes += f' {attribute}="{write(keys.values[-1])}"'
                children += self._animate(attribute, keys, write)
        if actor.additive:
            attributes += ' style="mix-blend-mode:screen"'
        return self.element(tag, attributes, actor.frames, children)

    def cord(self, cord: Cord) -> str:
        attributes = (
            f' points="{_numbers(cord.points.values[-1])}" fill="none"{_paint("stroke", cord.color)}'
            f' stroke-width="{cord.width:g}" stroke-linecap="round" stroke-linejoin="round"'
        )
        return self.element(
            "polyline", attributes, cord.frames, self._animate("points", cord.points, _numbers)
        )

    def element(self, tag: str, attributes: str, frames: range, children: str = "") -> str:
        """An element that shows only in these frames."""
        times, values = (
            ([0.0, frames.start - _EARLY], ["none", "inline"]) if frames.start else ([0.0], ["inline"])
        )
        if frames.stop < self._length:
            attributes += ' display="none"'
            times, values = [*times, frames.stop - _EARLY], [*values, "none"]
        if len(times) > 1:
            children += (
                f'<animate attributeName="display" calcMode="discrete" values="{";".join(values)}" '
                f'keyTimes="{self._times(times)}" {self._timing}/>'
            )
        return f"<{tag}{attributes}>{children}</{tag}>" if children else f"<{tag}{attributes}/>"

    def transform(self, *motions: Motion) -> tuple[str, str]:
        """The attribute, and its animations. The first of those replaces it, and the others add to that."""
        every = [
            step
            for motion in motions
            for step in (
                ("translate", "{}", motion.x, 0),
                ("translate", "0 {}", motion.y, 0),
                ("rotate", "{}", motion.angle, 0),
                ("scale", "{}", motion.scale, 1),
            )
        ]
        steps = [(kind, form, keys) for kind, form, keys, neutral in every if not keys.is_always(neutral)]
        still = " ".join(f"{kind}({form.format(_numbers(keys.values[-1]))})" for kind, form, keys in steps)
        attribute = f' transform="{still}"' if still else ""
        if all(keys.is_constant for motion in motions for keys in motion):
            return attribute, ""
        return attribute, "".join(
            f'<animateTransform attributeName="transform" type="{kind}" '
            + ('additive="sum" ' if number else "")
            + f"{self._keys(keys, [form.format(_numbers(value)) for value in keys.values])}/>"
            for number, (kind, form, keys) in enumerate(steps)
        )

    def _tinted(self, figure: Figure, tint: Keys, definitions: Definitions) -> tuple[str, str, str]:
        """An id, an attribute and its animation. Filters are slow, so what stays one colour does without."""
        picture = figure_picture(figure)
        colors = plain_colors(picture)
        if len(colors) == 1 or (colors and all(alpha == 1 for *_, alpha in tint.values)):
            keys = tint._replace(values=[tinted_channels(min(colors), each) for each in tint.values])
            name = definitions.define(Silhouette(figure))
            return name, f' color="{_hex(keys.values[-1])}"', self._animate("color", keys, _hex)
        return definitions.define(figure), self._tinting(picture.bounds, tint, definitions), ""

    def _tinting(self, bounds: Bounds, tint: Keys, definitions: Definitions) -> str:
        changes = self._animate("values", tint, color_matrix)
        step = f'<feColorMatrix values="{color_matrix(tint.values[-1])}">{changes}</feColorMatrix>'
        return definitions.filter(bounds, step)

    def _bent(self, bent: Bent, tint: Keys | None, definitions: Definitions) -> str:
        fills = self._fills(bent, bent.fills, tint, definitions)
        scaled = f'<g transform="scale({_number(bent.unit)})">{fills}</g>'
        if bent.blur is None:
            return scaled
        bounds = affine.grow(bent.bounds(bent.fills), bent.blur.picture.bounds[0] - bent.blur.bounds[0])
        return f"<g{definitions.blurring(bent.blur, bounds)}>{scaled}</g>"

    def _fills(self, bent: Bent, layer: Fill | Fills, tint: Keys | None, definitions: Definitions) -> str:
        """In the units of the rings."""
        if isinstance(layer, Fills):
            inside = "".join([self._fills(bent, each, tint, definitions) for each in layer.layers])
            return inside if layer.opacity == 1 else f'<g opacity="{layer.opacity:.4g}">{inside}</g>'
        form, numbers = _relative(layer.rings)

        def data(values: list[float]) -> str:
            return form.format(*values).replace(" -", "-")

        keys, paint, filtering, changes = bent.keys(numbers), layer.paint, "", ""
        name = definitions.path(data(keys.values[-1]), self._animate("d", keys, data))
        if isinstance(paint, Ramp):
            paint = paint.within(affine.scaling(bent.unit, bent.unit))
            if tint:
                bounds = affine.map_bounds(affine.scaling(1 / bent.unit, 1 / bent.unit), bent.bounds(layer))
                filtering = self._tinting(affine.grow(bounds, 1 / bent.unit), tint, definitions)
        elif tint:
            colors = tint._replace(values=[tinted_channels(paint, each) for each in tint.values])
            paint = Color(*(round(level) for level in colors.values[-1]))._replace(alpha=paint.alpha)
            changes = self._animate("fill", colors, _hex)
        return f'<use href="#{name}" {definitions.paint(paint, layer.opacity)}{filtering}>{changes}</use>'

    def _animate(self, attribute: str, keys: Keys, write: Callable[[list[float]], str]) -> str:
        if keys.is_constant:
            return ""
        return f'<animate attributeName="{attribute}" {self._keys(keys, list(map(write, keys.values)))}/>'

    def _keys(self, keys: Keys, values: list[str]) -> str:
        if keys.is_constant:
            return f'values="{values[0]};{values[0]}" {self._timing}'
        frames, eases = list(map(float, keys.frames)), keys.eases
        if frames[0] > 0:
            frames, values, eases = [0, *frames], [values[0], *values], [None, *eases]
        if frames[-1] < self._length:
            frames, values, eases = [*frames, self._length], [*values, values[-1]], [*eases, None]
        text = f'values="{";".join(values)}" keyTimes="{self._times(frames)}" {self._timing}'
        if not any(eases):
            return text
        splines = (_numbers(ease or (0, 0, 1, 1)) for ease in eases)
        return f'{text} calcMode="spline" keySplines="{";".join(splines)}"'

    def _times(self, frames: list[float]) -> str:
        return ";".join(_number(round(frame / self._length, self._digits)) for frame in frames)


def _path(puddle: Puddle) -> str:
    steps = (np.diff(ring, axis=0, prepend=0).ravel().tolist() for ring in puddle.rings)
    data = "".join(f"M{x} {y}l{' '.join(map(str, rest))}z" for x, y, *rest in steps).replace(" -", "-")
    return f'<path d="{data}"{_paint("fill", puddle.color)}/>'


def _relative(rings: list[NDArray[np.int32]]) -> tuple[str, NDArray[np.int32]]:
    """Path data with a field for each number, and a row of those for each keyframe.

    SVG blends only paths with the same commands, so a curve becomes a line only if it always is one.
    """
    form, columns = "", []
    for ring in rings:
        steps = np.concatenate([ring[:, :, 1:], np.roll(ring[:, :, :1], -1, axis=1)], axis=2) - ring[:, :, :1]
        are_lines = ~steps[:, :, 0].any(axis=(0, 2)) & (steps[:, :, 1] == steps[:, :, 2]).all(axis=(0, 2))
        form += "M{} {}"
        for is_line, run in itertools.groupby(are_lines):
            form += ("l" if is_line else "c") + " ".join(["{}"] * (2 if is_line else 6) * len(list(run)))
        form += "z"
        columns += [ring[:, :1, 0], steps[:, ~are_lines[:, None] | (False, False, True)]]
    return form, np.concatenate(columns, axis=1)


def _number(value: float) -> str:
    text = np.format_float_positional(value, trim="-")
    return text[1:] if text.startswith("0.") else text


def _numbers(values: Iterable[float]) -> str:
    return " ".join(map(_number, values))


def _hex(channels: list[float]) -> str:
    return Color(*map(round, channels)).hex


def _paint(attribute: str, color: Color) -> str:
    opacity = "" if color.alpha == 255 else f' {attribute}-opacity="{color.opacity:.3f}"'
    return f' {attribute}="{color.hex}"{opacity}'
