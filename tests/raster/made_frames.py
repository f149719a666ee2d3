"""Frames built by hand, so that the renderer is tested apart from the simulation, and looks inside."""

from dataclasses import replace

import numpy as np

import jounce as jn
from jounce._art.art import artwork_of
from jounce._base.color import parse_color
from jounce._frames.frame import frame_of, still_of
from jounce._frames.layers import BodyLayer, LineLayer, LiquidLayer, ParticleLayer
from jounce._frames.layers.bodies import Cast, states_of
from jounce._frames.layers.lines import Line
from jounce._frames.still import Still, View


def frame(bodies=(), *, lines=(), particles=(), front=(), ids=None, names=None, **options):
    """In a scene's order: `lines`, `bodies`, `particles`, and the lines in `front`."""
    layers = [LineLayer(tuple(lines)), body_layer(bodies, ids, names), *particles, LineLayer(tuple(front))]
    return layered(layers, **options)


def layered(layers, *, size=(100, 100), background=None, center=None, zoom=1):
    size = jn.Vec2(*size)
    color = background and parse_color("background", background)
    view = View(jn.Vec2(*center) if center else size / 2, zoom)
    return frame_of(Still(0, size, color, view, jn.Vec2(0, 0), tuple(layers)))


def body_layer(bodies, ids=None, names=None):
    """Each body is (art, x, y), and then optionally its angle, scale, opacity and so on."""
    count = len(bodies)
    numbers = np.zeros((count, 12))
    numbers[:, 3:5] = 1
    for row, (_, *values) in zip(numbers, bodies, strict=True):
        row[: len(values)] = values
    ids = np.array(ids or range(count), np.int64)
    arts = tuple(artwork_of(body[0]) for body in bodies)
    cast = Cast(ids, arts, names or (None,) * count, np.ones(count), np.ones(count))
    return BodyLayer(cast, states_of(numbers))


def interleaved(t=0):
    """Overlapping layers in an order that no scene gives, and in another from 0.5 s on."""
    layers = [
        body_layer([(jn.rectangle((70, 70), fill="red"), 45 + 10 * t, 50)], ids=[1]),
        batch([(40, 40 + 10 * t)], 50, "blue"),
        LineLayer((line([(10, 30), (90, 60 + 10 * t)], "lime", 16),)),
        body_layer([(jn.rectangle((16, 80), fill="black"), 50, 50, 10 * t)], ids=[2]),
        LineLayer((line([(10, 70), (90, 70)], "gold", 12)._replace(id=1),)),
        batch([(50, 62)], 20, "cyan")._replace(id=1),
    ]
    return layered(layers if t < 0.5 else layers[::-1], background="white")


def lines_of(shown):
    layers = still_of(shown).layers
    return tuple(line for layer in layers if isinstance(layer, LineLayer) for line in layer.lines)


def particles_of(shown):
    return tuple(layer for layer in still_of(shown).layers if isinstance(layer, ParticleLayer))


def line(points, color="black", width=2, **options):
    return Line(0, np.array(points, float), parse_color("color", color), width, **options)


def batch(positions, sizes, colors, *, glow=False, tails=None, art=None, angles=None):
    positions = np.array(positions, np.float32)
    count = len(positions)
    colors = parse_color("color", colors) if isinstance(colors, str) else colors
    return ParticleLayer(
        0,
        "art" if art else "dot" if tails is None else "streak",
        glow,
        art and artwork_of(art),
        np.arange(count, dtype=np.uint32),
        positions,
        np.full(count, sizes, np.float32),
        np.full((count, 4), colors, np.uint8),
        None if tails is None else np.array(tails, np.float32),
        None if angles is None else np.full(count, angles, np.float32),
    )


def block(left, top, columns, rows, size=4, jitter=1 / 3):
    """The places of drops that fill a rectangle, each up to `jitter` drops astray."""
    cells = np.indices((columns, rows)).reshape(2, -1).T + 0.5
    return (cells + np.random.default_rng(columns).uniform(-jitter, jitter, cells.shape)) * size + (left, top)


def liquid(positions, colors="blue", size=4, id_=0):
    positions = np.array(positions, np.float32).reshape(-1, 2)
    count = len(positions)
    colors = parse_color("color", colors) if isinstance(colors, str) else colors
    serials = np.arange(count, dtype=np.uint32)
    return LiquidLayer(id_, size, serials, positions, np.full((count, 4), colors, np.uint8))


def splash(t=0, **options):
    """Coarse oil on clear water with a hole, a stream and spray, between two bodies. It moves and parts."""
    water = block(-12, 60, 38, 9)
    water = water[np.hypot(*(water - (30 + 40 * t, 78)).T) > 11]
    spray = [(12 + 11 * i, 30 + 9 * np.sin(3 * i + 5 * t)) for i in range(4 + int(5 * t))]
    layers = [
        body_layer([(jn.rectangle((12, 70), fill="black"), 66, 60)], ids=[1]),
        liquid([*water, *spray, *block(120 + 20 * t, -8, 1, 17, jitter=0.2)], "#1e82e6b0"),
        liquid(block(20 + 30 * t, 48, 10, 2, size=6), "orange", size=6, id_=1),
        body_layer([(jn.rectangle((20, 20), fill="red"), 100, 62, 30)], ids=[2]),
    ]
    return layered(layers, **{"size": (160, 100), "background": "white"} | options)


def bent(layer, *maps, meshes=None):
    """Each map takes points at rest, as complex numbers, to their places. A body with None stays rigid."""
    meshes = meshes or [each and art.mesh for each, art in zip(maps, layer.cast.arts, strict=True)]
    nodes = [(each, mesh.nodes @ (1, 1j)) for each, mesh in zip(maps, meshes, strict=True) if mesh]
    bends = np.concatenate([each(rest) - rest for each, rest in nodes]).astype(np.complex64)
    cast = replace(layer.cast, meshes=tuple(meshes))
    return replace(layer, cast=cast, bends=bends.view(np.float32).reshape(-1, 2))


def curled(radius):
    """The map that bends the x axis into a circle."""
    return lambda z: 1j * radius + (z.imag - radius) * 1j * np.exp(1j * z.real / radius)


def jellies():
    """Curled, pressed, rigid, opened, and closed so that a shadow folds; faded, tinted and squashed."""
    letter, fork = jn.text("B", font_size=70, fill="teal"), jn.path("M-40-20H40V-3H-20V3H40V20H-40Z")
    places = [(50, 45, 20, 1, 0.5), (150, 30), (250, 40), (60, 140, -10), (200, 110, 0, 1.3)]
    layer = bent(
        body_layer([(art, *place) for art, place in zip([letter] * 3 + [fork] * 2, places, strict=True)]),
        curled(45),
        lambda z: 1.5 * z.real + 0.25j * z.imag + 0.1j * z.real,
        None,
        lambda z: z + 0.4j * np.sign(z.imag) * np.maximum(z.real + 20, 0),
        lambda z: z - 0.1j * np.sign(z.imag) * np.maximum(z.real + 20, 0),
    )
    guises = np.zeros((5, 8))
    guises[3] = 0.6, 0.3, 0, 0.6, 0.1, 0.05, 0, 0
    shadows = (jn.Shadow(), None, None, None, jn.Shadow((0, 50), 8, "#0008"))
    cast = replace(layer.cast, shadows=shadows, z_orders=(0,) * 5)
    return layered([replace(layer, cast=cast, guises=guises)], size=(300, 200), background="white")
