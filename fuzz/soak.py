"""Check that memory stays flat and numbers stay finite, over one long scene and over many short ones."""

import argparse
import gc
import os
import random
import statistics
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import jounce as jn
from fuzz.play import is_finite

# What the last quarter of a run may hold beyond the second. The first quarter fills the caches.
MOST_BYTES = 1_000_000
MOST_OBJECTS = 500
_SAMPLES = 40
_BODIES = 10


class Churn:
    """A small scene in which each `turn` adds one of everything and removes the oldest."""

    def __init__(self, arts: list[jn.Art], seed: int) -> None:
        self.scene = jn.Scene(size=(320, 240), seed=seed)
        self.scene.add_walls(top=True)
        self._arts, self._random = arts, random.Random(seed)
        self._bodies: deque[jn.Body] = deque([self._new_body()])
        self._extras: list[jn.Joint | jn.Emitter | jn.Listener] = []

    def turn(self, seconds: float) -> None:
        scene, pick = self.scene, self._random.choice
        other, body = pick(self._bodies), self._new_body()
        self._bodies.append(body)
        for extra in self._extras:
            if self._random.random() < 0.5:  # The rest must go with their body, or when their time is up.
                extra.remove()
        joint = pick([jn.Hinge, jn.Slider, jn.Weld, jn.Wheel, jn.Rod, jn.Rope, jn.Spring])
        spark = jn.Particle(lifetime=pick([0.3, 1.5]), speed=jn.Between(50, 300))
        self._extras = [
            scene.add_joint(joint(body, other, breaking_force=pick([None, 1e5]))),
            scene.add_emitter(spark, position=self._place(), rate=40, duration=3),
            scene.on("collision", lambda collision: None, body=body),
        ]
        goal = pick([{"position": self._place()}, {"angle": 200}, {"scale": 1.4}, {"opacity": 0.3}])
        tween = pick(self._bodies).animate(**goal, duration=pick([0.3, 2]))
        scene.at(scene.time + 0.5, lambda scene: tween.stop())
        if len(self._bodies) > _BODIES:
            oldest = self._bodies.popleft()
            for liquid in scene.liquids:
                liquid.remove()
            pick([oldest.remove, oldest.melt])()
        scene.advance(seconds)
        if not (is_finite(scene) and np.isfinite(scene.particles.positions).all()):
            sys.exit(f"A number is not finite at {scene.time:g} s, with the seed {scene.seed}.")

    def _place(self) -> tuple[float, float]:
        return self._random.uniform(30, 290), self._random.uniform(30, 210)

    def _new_body(self) -> jn.Body:
        art, softness = self._random.choice(self._arts), self._random.choice([0, 0, 0.5])
        return self.scene.add_body(art, position=self._place(), softness=softness)


def _arts() -> list[jn.Art]:
    return [jn.circle(12), jn.rectangle((30, 16)), jn.path("M0 0H8V22H22V0H30V30H0Z")]


def one_long_scene(seconds: int) -> Iterator[None]:
    arts, renderer = _arts(), jn.Renderer(scale=0.25)
    churn = Churn(arts, 0)
    for second in range(seconds):
        if second % 10 == 0:
            # Only a Renderer may keep old art, up to its budget, which this scene would take hours to fill.
            arts[:], renderer = _arts(), jn.Renderer(scale=0.25)
        churn.turn(1)
        renderer.render(churn.scene.frame())
        yield


def many_scenes(count: int) -> Iterator[None]:
    arts, renderer = _arts(), jn.Renderer(scale=0.1)
    for seed in range(count):
        churn = Churn(arts, seed)
        churn.turn(0.03)
        if seed % 10 == 0:
            renderer.render(churn.scene.frame())
        yield


def _memory() -> tuple[int, int]:
    """The resident bytes, and the count of Python's objects."""
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE"), len(gc.get_objects())


def stays_flat(label: str, turns: Iterator[None], count: int) -> bool:
    samples = [_memory() for turn, _ in enumerate(turns, 1) if turn % (count // _SAMPLES) == 0]
    quarters = [list(map(statistics.median, zip(*part, strict=True))) for part in np.array_split(samples, 4)]
    size, objects = np.subtract(quarters[3], quarters[1])
    is_flat = size <= MOST_BYTES and objects <= MOST_OBJECTS
    figures = "; ".join(f"{size / 1e6:.2f} MB, {objects:,.0f} objects" for size, objects in quarters)
    print(f"{label}, by quarter: {figures}. {'Flat' if is_flat else 'GROWING'}.", flush=True)
    return bool(is_flat)


def main() -> None:
    parser = argparse.ArgumentParser("python -m fuzz.soak", description=f"{__doc__} Needs Linux.")
    parser.add_argument("--seconds", type=int, default=3600, help="of the long scene's time")
    parser.add_argument("--scenes", type=int, default=10_000)
    options = parser.parse_args()
    if min(options.seconds, options.scenes) < _SAMPLES:
        parser.error(f"--seconds and --scenes must be at least {_SAMPLES}")
    results = [
        stays_flat(f"{options.seconds:,} s of one scene", one_long_scene(options.seconds), options.seconds),
        stays_flat(f"{options.scenes:,} scenes", many_scenes(options.scenes), options.scenes),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
