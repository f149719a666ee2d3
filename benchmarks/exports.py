"""Five falling letters as a GIF, beside pymunk, pygame and Pillow; and memory against a clip's length."""

from __future__ import annotations

import math
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pygame
import pymunk
from PIL import Image

import jounce as jn
from benchmarks.measure import Row, peak_memory, timed
from jounce._art.art import artwork_of

SIZE, FPS, SECONDS = (640, 360), 30, 4
COLORS = ["crimson", "darkorange", "teal", "navy", "purple"]
FRICTION, RESTITUTION = 0.5, 0.4
FORMATS = ["gif", "mp4", "webm", "mov", "webp", "apng", "%04d.png"]

# Nothing is lost in a bounce, so no frame repeats.
RESTLESS = """
import jounce as jn
scene = jn.Scene(size=(640, 360), background="white", sleep=False)
scene.add_walls(top=True)
word = jn.text("Hello", font_size=90, fill={colors})
scene.add_parts(word, position=(320, 80), restitution=1, friction=0, angular_velocity=90)
jn.export(scene, {file!r}, duration={seconds}, fps=30)
"""


def starts() -> list[tuple[jn.Art, jn.Vec2, float]]:
    """Each letter, its position and its spin."""
    letters = jn.text("Hello", font_size=130, fill=COLORS).parts
    return [
        (letter, jn.Vec2(100 + 110 * index, 60 + 15 * (index % 3)), 140.0 * (-1) ** index)
        for index, letter in enumerate(letters)
    ]


def with_jounce(file: Path) -> None:
    scene = jn.Scene(size=SIZE, background="white")
    scene.add_walls()
    for letter, position, spin in starts():
        scene.add_body(
            letter, position=position, angular_velocity=spin, friction=FRICTION, restitution=RESTITUTION
        )
    jn.export(scene, file, duration=SECONDS, fps=FPS)


class Peer:
    """It is given the convex pieces and the sprites ready-made, off the clock."""

    def __init__(self) -> None:
        self.letters = []
        for letter, position, spin in starts():
            size = [2 * math.ceil(side / 2) + 4 for side in letter.size]
            scene = jn.Scene(size=size)
            scene.add_body(letter, position=(size[0] / 2, size[1] / 2))
            sprite = pygame.image.frombytes(jn.Renderer().render(scene.frame()).tobytes(), size, "RGBA")
            self.letters.append((sprite, convex_pieces(letter), position, spin))

    def run(self, file: Path, *, one_palette: bool) -> None:
        space, bodies = self.space()
        screen, images = pygame.Surface(SIZE), []
        for _ in range(SECONDS * FPS):
            screen.fill("white")
            for body, (sprite, *_) in zip(bodies, self.letters, strict=True):
                turned = pygame.transform.rotozoom(sprite, -math.degrees(body.angle), 1)
                screen.blit(turned, turned.get_rect(center=body.position))
            images.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(screen, "RGB")))
            for _ in range(60 // FPS):
                space.step(1 / 60)
        if one_palette:
            palette = images[FPS // 2].quantize(255)
            images = [image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images]
        images[0].save(file, save_all=True, append_images=images[1:], duration=1000 / FPS, loop=0)

    def space(self) -> tuple[pymunk.Space, list[pymunk.Body]]:
        space, bodies = pymunk.Space(), []
        space.gravity, space.sleep_time_threshold = (0, 980), 0.5
        left, right, floor = -50, SIZE[0] + 50, SIZE[1] + 50
        for ends in [
            ((left, -999), (left, floor)),
            ((left, floor), (right, floor)),
            ((right, floor), (right, -999)),
        ]:
            wall = pymunk.Segment(space.static_body, *ends, 50)
            wall.friction, wall.elasticity = (
                math.sqrt(FRICTION),
                1,
            )  # pymunk multiplies the two bodies' values.
            space.add(wall)
        for _, pieces, position, spin in self.letters:
            body = pymunk.Body()
            body.position, body.angular_velocity = tuple(position), math.radians(spin)
            shapes = [pymunk.Poly(body, piece) for piece in pieces]
            for shape in shapes:
                shape.density, shape.friction, shape.elasticity = 1, math.sqrt(FRICTION), RESTITUTION
            space.add(body, *shapes)
            bodies.append(body)
        return space, bodies


def convex_pieces(letter: jn.Art) -> list[list[tuple[float, float]]]:
    pieces = np.split(artwork_of(letter).collider.vertices, artwork_of(letter).collider.starts[1:-1])
    return [[(x, y) for x, y in piece.tolist()] for piece in pieces]


def run(quick: bool) -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder, peer = Path(name), Peer()
        ours, usual, tuned = (folder / f"{stem}.gif" for stem in ("ours", "usual", "tuned"))
        own_time, *peer_times = timed(
            lambda: with_jounce(ours),
            lambda: peer.run(usual, one_palette=False),
            lambda: peer.run(tuned, one_palette=True),
            rounds=1 if quick else 5,
        )
        for file, seconds, how, goal in zip(
            (usual, tuned), peer_times, ("its defaults", "one shared palette"), (3, 1), strict=True
        ):
            own_size, size = (each.stat().st_size / 1000 for each in (ours, file))
            work = f"Five letters, {SECONDS} s, as a 640×360 GIF (Pillow with {how})"
            quality = f"{own_size:.0f} KB against {size:.0f} KB"
            yield Row(
                work, own_time, seconds, "s", "pymunk, pygame and Pillow", goal, quality, own_size <= size
            )

        short, long = (1, 3) if quick else (6, 60)
        for ending in FORMATS[:2] if quick else FORMATS:
            brief, lengthy = (
                peak_memory(
                    RESTLESS.format(colors=COLORS, file=str(folder / f"clip.{ending}"), seconds=seconds)
                )
                for seconds in (short, long)
            )
            work = f"Peak memory for {long} s as .{ending}"
            yield Row(work, lengthy, brief, "MB", f"the same for {short} s", 1 / 1.2)
