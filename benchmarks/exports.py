"""Five falling letters as a GIF, beside pymunk, pygame and Pillow; memory; and the sizes of vector files."""

from __future__ import annotations

import math
import tempfile
import warnings
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pygame
import pymunk
from PIL import Image, ImageDraw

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
jn.export(scene, {file!r}, duration={seconds}, fps=30, scale={scale})
"""
SHARDS = 30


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


def intricate(folder: Path) -> jn.Art:
    """About 290 KB of SVG."""
    random, blots = np.random.default_rng(1), '<rect width="400" height="400" fill="gold"/>'
    for x, y in random.uniform(20, 380, (2000, 2)):
        curves = " ".join(f"{each:.2f}" for each in random.uniform(-18, 18, 18))
        blots += f'<path d="M{x:.2f} {y:.2f}c{curves}z" fill="#{random.integers(1 << 24):06x}"/>'
    (file := folder / "intricate.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">{blots}</svg>'
    )
    return jn.load_art(file)


def cut_out() -> jn.Art:
    """An oval of 12 million pixels, with detail at every size as a photo has, 400 px wide."""
    random, size = np.random.default_rng(1), (4000, 3000)
    photo = Image.new("RGB", size)
    for cells, share in ((2, 1), (16, 0.35), (128, 0.17), (1000, 0.1)):
        noise = Image.fromarray(random.integers(0, 256, (3 * cells, 4 * cells, 3), np.uint8))
        photo = Image.blend(photo, noise.resize(size), share)
    ImageDraw.Draw(oval := Image.new("L", size)).ellipse((0, 0, *size), 255)
    photo.putalpha(oval)
    return jn.load_art(photo).scaled(0.1)


def dropped(art: jn.Art, shards: int = 0) -> jn.Recording:
    scene = jn.Scene(size=(800, 600), background="white")
    scene.add_walls()
    body = scene.add_body(art, position=(400, 250))
    if shards:
        body.shatter(count=shards, speed=200)
    return jn.record(scene, duration=3)


def vector_rows(folder: Path, quick: bool) -> Iterable[Row]:
    drawing, files = intricate(folder), (folder / "shards.json", folder / "whole.json")
    clips = dropped(drawing, SHARDS), dropped(drawing)
    work = f"A 290 KB drawing in {SHARDS} shards as Lottie"
    for how, sources in (("a still", [clip.frame(0) for clip in clips]), ("3 s of bouncing", clips)):
        jobs = (partial(jn.export, source, file) for source, file in zip(sources, files, strict=True))
        broken_time, whole_time = timed(*jobs, rounds=1 if quick else 5)
        broken, whole = (file.stat().st_size / 1000 for file in files)
        yield Row(f"{work}, {how}", broken, whole + 2 * SHARDS, "KB", "the whole drawing and 2 KB a shard", 1)
    yield Row(f"{work}, {how}", broken_time, whole_time, "s", "the whole drawing", 0.5)

    photo = dropped(cut_out())
    for suffix in ("json", "svg"):
        with warnings.catch_warnings(action="ignore", category=jn.JounceWarning):
            jn.export(photo, file := folder / f"photo.{suffix}")
        work = f"A 12-megapixel cut-out, 400 px wide, as .{suffix}"
        yield Row(work, file.stat().st_size / 1000, 1000, "KB", "a budget", 1)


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
                    RESTLESS.format(
                        colors=COLORS, file=str(folder / f"clip.{ending}"), seconds=seconds, scale=1
                    )
                )
                for seconds in (short, long)
            )
            work = f"Peak memory for {long} s as .{ending}"
            yield Row(work, lengthy, brief, "MB", f"the same for {short} s", 1 / 1.2)

        program = RESTLESS.format(colors=COLORS, file=str(folder / "large.mp4"), seconds=short, scale=6)
        yield Row("Peak memory for five letters as a 4K MP4", peak_memory(program), 700, "MB", "a budget", 1)
        yield from vector_rows(folder, quick)
