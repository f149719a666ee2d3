"""Drawing turning glyphs, beside pygame's `rotozoom` and `blit`."""

from __future__ import annotations

import itertools
import string
from collections.abc import Iterable

import numpy as np
import pygame

import jounce as jn
from benchmarks.measure import Row, timed
from jounce._art.art import artwork_of
from jounce._art.rasterize import picture_svg, render_svg

SIZE = (1280, 720)
FRAMES = 10


def peer_sprite(art: jn.Art) -> pygame.Surface:
    scene = jn.Scene(size=[2 * int(side / 2) + 2 for side in art.size])
    scene.add_body(art, position=scene.size / 2)
    pixels = jn.Renderer().render(scene.frame())
    return pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "BGRA")  # Black, in either order.


def reference(arts: list[jn.Art], frame: jn.Frame) -> np.ndarray:
    """The outlines, drawn by resvg at four times the size and averaged down."""
    drawing = "".join(
        f'<g transform="translate({x} {y}) rotate({angle}) '
        f'translate({-artwork_of(art).origin.x} {-artwork_of(art).origin.y})">'
        f"{picture_svg(artwork_of(art).picture)}</g>"
        for art, (x, y), angle in zip(arts, frame.positions, frame.angles, strict=True)
    )
    width, height = SIZE
    image = render_svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{4 * width}" height="{4 * height}" '
        f'viewBox="0 0 {width} {height}"><rect width="100%" height="100%" fill="white"/>{drawing}</svg>'
    )
    return np.asarray(image.convert("RGB").reduce(4), float)


def decibels(pixels: np.ndarray, expected: np.ndarray) -> float:
    return float(10 * np.log10(255**2 / np.mean((pixels - expected) ** 2)))


def run(quick: bool) -> Iterable[Row]:
    count = 100 if quick else 2000
    letters = jn.text(string.ascii_uppercase, font_size=32, fill="black").parts
    arts = list(itertools.islice(itertools.cycle(letters), count))
    scene = jn.Scene(size=SIZE, gravity=(0, 0), background="white")
    for art, (x, y, angle) in zip(
        arts, np.random.default_rng(0).uniform(0, (*SIZE, 360), (count, 3)), strict=True
    ):
        scene.add_body(art, position=(x, y), angle=angle)
    frames = []
    for _ in range(FRAMES):
        scene.angles = scene.angles + 3
        frames.append(scene.frame())

    renderer = jn.Renderer()
    sprites = list(itertools.islice(itertools.cycle([peer_sprite(art) for art in letters]), count))
    surface = pygame.Surface(SIZE, depth=32)

    def draw_ours() -> None:
        for frame in frames:
            renderer.render(frame)

    def draw_theirs() -> None:
        for frame in frames:
            surface.fill("white")
            for sprite, center, angle in zip(
                sprites, frame.positions.tolist(), frame.angles.tolist(), strict=True
            ):
                turned = pygame.transform.rotozoom(sprite, -angle, 1)
                surface.blit(turned, turned.get_rect(center=center))

    expected = reference(arts, frames[-1])
    quality = decibels(renderer.render(frames[-1])[..., :3], expected)
    ours, theirs = timed(draw_ours, draw_theirs, rounds=1 if quick else 7)
    their_quality = decibels(pygame.surfarray.array3d(surface).swapaxes(0, 1), expected)
    yield Row(
        f"Drawing {count:,} turning glyphs",
        ours / FRAMES * 1000,
        theirs / FRAMES * 1000,
        "ms",
        "pygame's rotozoom and blit",
        goal=5,
        quality=f"{quality:.1f} dB; pygame {their_quality:.1f} dB",
        quality_met=quality >= 33,
    )
