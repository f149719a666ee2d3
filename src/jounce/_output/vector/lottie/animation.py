"""A clip as a Lottie file: a layer for each thing that moves, and a composition for each artwork."""

from __future__ import annotations

import json
from typing import Any

from jounce._art.picture import IDENTITY, Ramp
from jounce._base.color import Color
from jounce._base.notice import notice
from jounce._frames.soft import Blur
from jounce._geometry import paths
from jounce._output.areas import Inexpressible
from jounce._output.vector.clip import Actor, Clip, Cord, Item, Mark, Motion, Spill
from jounce._output.vector.collector import VectorSink
from jounce._output.vector.keyframes import Keys
from jounce._output.vector.lottie import shapes
from jounce._output.vector.lottie.compositions import Assets
from jounce._output.vector.lottie.paints import painted
from jounce._output.vector.lottie.properties import EaseNames, animated
from jounce._output.vector.lottie.shapes import Json, fixed
from jounce._output.vector.lottie.wardrobe import SHADOW, Wardrobe

_CAMERA = 1  # The number of its layer.
_SCREEN = 2  # A blend mode.
_EVEN_ODD = 2  # A fill rule.


class LottieSink(VectorSink):
    _may_overshoot = True

    @staticmethod
    def _vet(finish: Blur | Ramp) -> None:
        if isinstance(finish, Blur):
            raise Inexpressible(SHADOW)
        painted("fl", finish, 1, (), IDENTITY)

    def _text(self, clip: Clip) -> str:
        whole = range(clip.length)
        self._assets = Assets(whole, clip.images)
        self._wardrobe = Wardrobe(self._assets, clip.images, max(clip.camera.scale.values)[0])
        items, overlay = ([self._layers(item) for item in each] for each in (clip.items, clip.overlay))
        width, height = (max(1, round(side)) for side in clip.size)
        layers = [shapes.layer(shapes.NULL, whole, _placement(clip.camera), nm="Camera")]
        for group, parent in ((overlay, {}), (items, {"parent": _CAMERA})):
            for outermost, *carried in reversed(group):
                layers.append(outermost | parent)
                layers += [layer | {"parent": number} for number, layer in enumerate(carried, len(layers))]
        layers += [_background(frames, color, width, height) for frames, color in clip.backgrounds]
        if self._assets.has_frozen_tint:
            notice("Lottie cannot change the tint of an embedded picture, so such a picture keeps its last.")
        if self._assets.pictured:
            notice(
                f"Lottie has no shapes for {', '.join(self._assets.pictured)}, so those parts of the art "
                "are embedded as pictures."
            )
        animation = {"v": "5.7.0", "fr": clip.fps, "ip": 0, "op": clip.length, "w": width, "h": height}
        numbered = [
            _ended(layer, clip.length) | {"ind": number} for number, layer in enumerate(layers, _CAMERA)
        ]
        animation |= {"ddd": 0, "assets": self._assets.json, "layers": numbered}
        # Escaped, so that a name cannot end the <script> element of a page that the file is pasted into.
        text = json.dumps(_tidy(animation, EaseNames()), separators=(",", ":"), allow_nan=False)
        return text.replace("<", "\\u003c")

    def _layers(self, item: Item) -> list[Json]:
        """Each is the parent of the next."""
        if not isinstance(item, Actor):
            return [_cord(item) if isinstance(item, Cord) else _spill(item)]
        carriers = [shapes.layer(shapes.NULL, item.frames, _placement(each)) for each in item.carriers]
        return [*reversed(carriers), self._actor_layer(item)]

    def _actor_layer(self, actor: Actor) -> Json:
        placement, opacity = _placement(actor.motion), animated(actor.opacity, _percent)
        if isinstance(actor.look, Mark):
            assert actor.color is not None
            # Each layer of shapes that fades would dim all that lies behind it in rlottie.
            faded = shapes.group(_mark(actor.look, actor.color), o=opacity)
            kind, content = shapes.SHAPES, {"shapes": [faded]}
        else:
            content, anchor = self._wardrobe.worn(actor.look, actor.tint)
            kind, placement["a"], placement["o"] = shapes.PRECOMPOSITION, fixed(anchor), opacity
        layer = shapes.layer(kind, actor.frames, placement, **content)
        return (
            layer | ({"nm": actor.name} if actor.name else {}) | ({"bm": _SCREEN} if actor.additive else {})
        )


def _ended(layer: Json, length: int) -> Json:
    """rlottie shows a layer for one frame more than other players do, so it is made clear in that one."""
    if layer["op"] == length:
        return layer
    opacity = layer["ks"]["o"]
    *keys, last = opacity["k"] if opacity["a"] else [{"t": layer["ip"], "s": [opacity["k"]]}]
    keys += [last | {"h": 1}, {"t": layer["op"], "s": [0], "h": 1}]
    return layer | {"ks": layer["ks"] | {"o": {"a": 1, "k": keys}}}


def _placement(motion: Motion) -> Json:
    placement = shapes.transform(
        p={"s": True, "x": animated(motion.x), "y": animated(motion.y)},
        r=animated(motion.angle),
        s=animated(motion.scale, lambda scale: _percent([scale[0], scale[-1]])),
    )
    if placement["s"] == fixed([100, 100]):
        del placement["s"]  # Players assume it.
    return placement


def _percent(values: list[float]) -> list[float]:
    return [round(100 * value, 8) for value in values]


def _mark(mark: Mark, color: Keys) -> list[Json]:
    fill = {"ty": "fl", "c": animated(color, lambda channels: [*shapes.rgb(channels), 1]), "r": 1}
    groups = []
    for data, alpha in reversed(mark.paths()):
        segments = paths.parse_path(data)
        disc = {"ty": "el", "p": fixed([0, 0]), "s": fixed([2 * segments[0][1][0].real] * 2)}
        outline = shapes.path_items(segments) if mark.streak else [disc]
        groups.append(shapes.group([*outline, fill | {"o": fixed(_percent([alpha])[0])}]))
    return groups


def _cord(cord: Cord) -> Json:
    def bezier(numbers: list[float]) -> list[Json]:
        return [_polyline([numbers[at : at + 2] for at in range(0, len(numbers), 2)], closed=False)]

    stroke = shapes.solid("st", cord.color) | shapes.ROUND | {"w": fixed(cord.width)}
    items: list[Json] = [{"ty": "sh", "ks": animated(cord.points, bezier)}, stroke]
    return shapes.layer(shapes.SHAPES, cord.frames, shapes.transform(), shapes=[shapes.group(items)])


def _spill(spill: Spill) -> Json:
    groups = []
    for color, rings in reversed(spill.puddles):
        outline = [{"ty": "sh", "ks": fixed(_polyline(ring.tolist(), closed=True))} for ring in rings]
        groups.append(shapes.group([*outline, shapes.solid("fl", color) | {"r": _EVEN_ODD}]))
    placement = shapes.transform(s=_percent([spill.unit] * 2))
    return shapes.layer(shapes.SHAPES, spill.frames, placement, shapes=groups)


def _polyline(vertices: list[list[float]], *, closed: bool) -> Json:
    return {"c": closed, "v": vertices, "i": [[0, 0]] * len(vertices), "o": [[0, 0]] * len(vertices)}


def _background(frames: range, color: Color, width: int, height: int) -> Json:
    items = [*shapes.path_items(paths.box_segments((0, 0, width, height), (0, 0))), shapes.solid("fl", color)]
    return shapes.layer(
        shapes.SHAPES, frames, shapes.transform(), nm="Background", shapes=[shapes.group(items)]
    )


def _tidy(value: Any, names: EaseNames) -> Any:
    """Whole numbers without their ".0", and keyframes with the names that they need."""
    if isinstance(value, dict):
        tidy = {key: _tidy(item, names) for key, item in value.items()}
        return tidy | names.needed_by(tidy) if "t" in tidy and "i" in tidy else tidy
    if isinstance(value, list):
        return [_tidy(item, names) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
