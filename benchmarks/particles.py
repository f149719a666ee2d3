"""Stepping and drawing particles, beside NumPy and pygame's `fblits`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import pygame

import jounce as jn
from benchmarks.measure import Row, peak_memory, timed

SIZE = (1280, 720)
GRAVITY, DRAG, SPEED, LIFETIME, DIAMETER = 20, 0.5, 50, (1, 3), 3
STEP = 1 / 60
FADES = 16  # The peer's ready-made sprites, from bright to dark.
FRAMES = 10


class Plain:
    """The same steady cloud in NumPy, as it is usually written. The dead are born again in place."""

    def __init__(self, count: int, dtype: type = np.float64, order: str = "C") -> None:
        self.random = np.random.default_rng(0)
        self.position, self.velocity = (np.empty((count, 2), dtype, order) for _ in range(2))
        self.age, self.lifetime = np.empty((2, count), dtype)
        self.renew(np.arange(count))
        self.age[:] = self.lifetime * self.random.random(count)

    def renew(self, dead: np.ndarray) -> None:
        x, y, speed, turn, life = self.random.random((5, len(dead)), self.age.dtype)
        self.position[dead, 0], self.position[dead, 1] = x * SIZE[0], y * SIZE[1]
        self.velocity[dead, 0] = SPEED * speed * np.cos(turn * 2 * np.pi)
        self.velocity[dead, 1] = SPEED * speed * np.sin(turn * 2 * np.pi)
        self.age[dead], self.lifetime[dead] = 0, LIFETIME[0] + (LIFETIME[1] - LIFETIME[0]) * life

    def step(self) -> None:
        self.velocity *= 1 - DRAG * STEP
        self.velocity[:, 1] += GRAVITY * STEP
        self.position += self.velocity * STEP
        self.age += STEP
        self.renew(np.flatnonzero(self.age >= self.lifetime))

    def corners(self, half: float) -> Iterable[object]:
        return (self.position - half).tolist()

    def draw(self, surface: pygame.Surface, sprites: np.ndarray) -> None:
        surface.fill("black")
        faded = sprites[(self.age / self.lifetime * (FADES - 1)).astype(np.intp)].tolist()
        surface.fblits(
            zip(faded, self.corners(sprites[0].get_width() / 2), strict=True), pygame.BLEND_RGB_ADD
        )


class Tuned(Plain):
    """With columns of float32, and no list for each particle."""

    def __init__(self, count: int) -> None:
        super().__init__(count, np.float32, "F")

    def corners(self, half: float) -> Iterable[object]:
        return zip(*(self.position.T - half).astype(np.int32).tolist(), strict=True)


def cloud(count: int) -> jn.Scene:
    """About `count` glowing dots all over the scene, born as fast as they die."""
    scene = jn.Scene(size=SIZE, gravity=(0, GRAVITY), background="black")
    scene.particles.limit = 2 * count
    spark = jn.Particle(
        color="orange",
        speed=jn.Between(0, SPEED),
        lifetime=jn.Between(*LIFETIME),
        size=DIAMETER,
        drag=DRAG,
        opacity_over_life=[1, 0],
    )
    scene.add_emitter(spark, art=jn.rectangle(SIZE), rate=count / np.mean(LIFETIME))
    scene.advance(LIFETIME[1])
    return scene


def peer_sprites(like: pygame.Surface) -> np.ndarray:
    """Jounce's own dot, cropped to what shows."""
    scene = jn.Scene(size=(32, 32), background="black")
    scene.add_burst(jn.Particle(color="orange", size=DIAMETER), count=1)
    pixels = jn.Renderer().render(scene.frame())[..., :3]
    lit = pixels.any(axis=2)
    dot = pixels[lit.any(axis=1)][:, lit.any(axis=0)]
    sprites = np.empty(FADES, object)
    for fade in range(FADES):
        sprites[fade] = pygame.Surface(dot.shape[:2], 0, like)
        pygame.surfarray.blit_array(sprites[fade], (dot * (1 - fade / FADES)).astype(np.uint8))
    return sprites


def compare(work: str, peer: str, goal: float, rounds: int, *frames: Callable[[], object]) -> Row:
    """`frames` each do one frame: in Jounce, in plain NumPy and in tuned NumPy."""

    def repeat(frame: Callable[[], object]) -> None:
        for _ in range(FRAMES):
            frame()

    jobs = [partial(repeat, frame) for frame in frames]
    ours, plain, tuned = (seconds / FRAMES * 1000 for seconds in timed(*jobs, rounds=rounds))
    return Row(work, ours, plain, "ms", peer, goal, f"{tuned / ours:.3g}× against tuned float32 NumPy")


def stepping(count: int, rounds: int) -> Row:
    steps = cloud(count).step, Plain(count).step, Tuned(count).step
    return compare(f"Stepping {count:,} particles", "plain NumPy", 3, rounds, *steps)


def drawing(count: int, rounds: int) -> Row:
    scene, renderer, surface = cloud(count), jn.Renderer(), pygame.Surface(SIZE, depth=32)
    sprites = peer_sprites(surface)

    def ours() -> None:
        scene.step()
        renderer.render(scene.frame())

    def theirs(peer: Plain) -> None:
        peer.step()
        peer.draw(surface, sprites)

    frames = ours, partial(theirs, Plain(count)), partial(theirs, Tuned(count))
    return compare(
        f"Stepping and drawing {count:,} particles", "plain NumPy with fblits", 25, rounds, *frames
    )


def bytes_each(count: int) -> Row:
    program = "import jounce as jn; s = jn.Scene(); s.add_burst(jn.Particle(), count={}); s.step()"
    grown = peak_memory(program.format(count)) - peak_memory(program.format(1))
    return Row("Peak memory of a plain particle", max(grown * 2**20 / count, 1), 64, "bytes", "the budget", 1)


def lasting(minutes: float) -> Row:
    program = "import jounce as jn; s = jn.Scene(); jn.effects.fireworks(s); s.advance({})"
    long, short = peak_memory(program.format(60 * minutes)), peak_memory(program.format(3 * minutes))
    work = f"Memory after {minutes:g} minutes of fireworks"
    return Row(work, long, short, "MB", f"after {minutes / 20:g} minutes", 1 / 1.05)


def run(quick: bool) -> Iterable[Row]:
    yield stepping(10_000 if quick else 1_000_000, 1 if quick else 9)
    yield drawing(1000 if quick else 100_000, 1 if quick else 7)
    yield bytes_each(100_000 if quick else 1_000_000)
    yield lasting(0.1 if quick else 60)
