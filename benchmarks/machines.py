"""Jointed machines beside Box2D, the cost of large nets, and bodies that are added at one point."""

from __future__ import annotations

import math
import random
import statistics
import string
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from typing import NamedTuple, Protocol

import numpy as np
import pyb2d3
import shapely
from numpy.typing import NDArray

import jounce as jn
from benchmarks.measure import Row

_WIDTH, _FLOOR = 800, 700  # In px. There are walls at x = 0 and x = _WIDTH.
_GRAVITY = 980
_FRICTION = 0.5
_METRE = 50  # In px, for Box2D.


class Part(NamedTuple):
    size: tuple[float, float] | float  # Of a box, or the radius of a disc.
    position: jn.Vec2
    angle: float = 0
    density: float = 1
    group: int | None = None  # From 1.

    def mass_and_inertia(self) -> tuple[float, float]:
        if isinstance(self.size, tuple):
            mass = self.density * math.prod(self.size)
            return mass, mass * math.hypot(*self.size) ** 2 / 12
        mass = self.density * math.pi * self.size**2
        return mass, mass * self.size**2 / 2


class Pin(NamedTuple):
    """A hinge between the parts with these indices. None is the scene."""

    a: int
    b: int | None
    point: jn.Vec2
    limits: tuple[float, float] | None = None


class Rig(NamedTuple):
    """A machine, whatever the engine."""

    parts: list[Part]
    pins: list[Pin]
    seconds: float
    ball: int | None = None  # The part that must stay on the bridge.


class Engine(Protocol):
    def advance(self) -> None:
        """Go on by 1/60 s."""

    def state(self) -> NDArray[np.float64]:
        """For each part: x, y, angle and their rates, in px and radians."""


Maker = Callable[[Rig], Engine]


class Quality(NamedTuple):
    gap: float  # The widest of any joint at any time, in px.
    rise: float  # Of the energy above its lowest so far, in percent of what the run sets free.
    lost: int  # Balls that left their bridge.

    def shortfall(self, other: Quality) -> tuple[int, float]:
        """How far it is from coming near another: within twice its gap and rise, or 1 px and 1%."""
        excess = max(self.gap / max(2 * other.gap, 1), self.rise / max(2 * other.rise, 1))
        return max(0, self.lost - other.lost), max(0, excess - 1)


def bar(start: jn.Vec2, end: jn.Vec2, thickness: float, group: int | None = None) -> Part:
    span = end - start
    angle = math.degrees(math.atan2(span.y, span.x))
    return Part((span.length, thickness), start.lerp(end, 0.5), angle, group=group)


def bridge(density: float, place: jn.Vec2, seconds: float) -> Rig:
    points = [jn.Vec2(100 + 20 * i, 200 + 40 * math.sin(math.pi * i / 30)) for i in range(31)]
    planks = [bar(points[i], points[i + 1], 6) for i in range(30)]
    pins = [Pin(i, i - 1 if i else None, points[i]) for i in range(30)] + [Pin(29, None, points[30])]
    return Rig([*planks, Part(25, place, density=density)], pins, seconds, ball=30)


def ragdolls(count: int, seconds: float) -> Rig:
    """Ten parts each, at random angles on a grid."""
    dice, parts, pins = random.Random(1), [], []
    # For the right side: where a limb starts, bends and ends, and the limits at its root and at its bend.
    limbs = [
        ((8, -18), (30, -12), (52, -6), (-80, 60), (-130, 5)),
        ((5, 20), (12, 46), (19, 72), (-70, 20), (-5, 120)),
    ]
    for i in range(count):
        middle, angle = jn.Vec2(90 + 155 * (i % 5), _FLOOR - 90 - 155 * (i // 5)), dice.uniform(0, 360)

        def at(x: float, y: float, middle: jn.Vec2 = middle, angle: float = angle) -> jn.Vec2:
            return middle + jn.Vec2(x, y).rotated(angle)

        torso = len(parts)
        parts += [bar(at(0, -24), at(0, 24), 16, i + 1), Part(10, at(0, -35), group=i + 1)]
        pins.append(Pin(torso + 1, torso, at(0, -25), (-35, 35)))
        for side, (*points, root_limits, bend_limits) in product((-1, 1), limbs):
            root, bend, tip = (at(side * x, y) for x, y in points)
            bones = [(torso, root, bend, root_limits), (len(parts), bend, tip, bend_limits)]
            for parent, start, end, (low, high) in bones:
                pins.append(Pin(len(parts), parent, start, (low, high) if side > 0 else (-high, -low)))
                parts.append(bar(start, end, 7, i + 1))
    return Rig(parts, pins, seconds)


class Jounce:
    def __init__(self, rig: Rig) -> None:
        self._scene = scene = jn.Scene((_WIDTH, _FLOOR), gravity=(0, _GRAVITY), sleep=False)
        scene.add_walls(friction=_FRICTION)
        bodies = {}
        for i, (size, position, angle, density, group) in enumerate(rig.parts):
            art = jn.rectangle(size) if isinstance(size, tuple) else jn.circle(size)
            bodies[i] = scene.add_body(
                art,
                position=position,
                angle=angle,
                density=density,
                group=group,
                friction=_FRICTION,
                restitution=0,
            )
        for a, b, point, limits in rig.pins:
            scene.add_joint(jn.Hinge(bodies[a], bodies.get(b), anchor=point, limits=limits))
        self.advance = scene.step

    def state(self) -> NDArray[np.float64]:
        scene = self._scene
        angles, spins = np.radians([scene.angles, scene.angular_velocities])
        return np.column_stack([scene.positions, angles, scene.velocities, spins])


class Box2D:
    """On one thread, which suits machines this small, with contacts as stiff as its steps allow."""

    def __init__(self, rig: Rig, *, rate: int = 60, substeps: int = 4) -> None:
        self._rate, self._substeps = rate, substeps
        self._world = world = pyb2d3.World(gravity=(0, _GRAVITY / _METRE), contact_hertz=rate * substeps / 4)
        world.sleeping_enabled = False
        for centre in [(_WIDTH / 2, _FLOOR + 5000), (-5000, 0), (_WIDTH + 5000, 0)]:
            self._add(Part((10_000, 10_000), jn.Vec2(*centre)), world.create_static_body)
        self._bodies = [self._add(part, world.create_dynamic_body) for part in rig.parts]
        ground = world.create_static_body()
        for a, b, point, limits in rig.pins:
            # Box2D measures its second body against its first.
            first, second = ground if b is None else self._bodies[b], self._bodies[a]
            lower, upper = limits or (0, 0)
            world.create_revolute_joint(
                body_a=first,
                body_b=second,
                local_anchor_a=first.local_point(tuple(point / _METRE)),
                local_anchor_b=second.local_point(tuple(point / _METRE)),
                reference_angle=math.remainder(second.angle - first.angle, math.tau),
                enable_limit=limits is not None,
                lower_angle=math.radians(lower),
                upper_angle=math.radians(upper),
            )

    def _add(self, part: Part, create: Callable[..., pyb2d3.Body]) -> pyb2d3.Body:
        body = create(
            position=tuple(part.position / _METRE), rotation=pyb2d3.make_rot(math.radians(part.angle))
        )
        material = pyb2d3.shape_def(
            density=part.density,
            material=pyb2d3.surface_material(friction=_FRICTION),
            filter=pyb2d3.make_filter(group_index=-(part.group or 0)),
        )
        if isinstance(part.size, tuple):
            body.create_shape(material, pyb2d3.box(*(side / 2 / _METRE for side in part.size)))
        else:
            body.create_shape(material, pyb2d3.circle(radius=part.size / _METRE))
        return body

    def advance(self) -> None:
        for _ in range(self._rate // 60):
            self._world.step(1 / self._rate, self._substeps)

    def state(self) -> NDArray[np.float64]:
        rows = [
            (*body.position, body.angle, *body.linear_velocity, body.angular_velocity)
            for body in self._bodies
        ]
        return np.array(rows) * (_METRE, _METRE, 1, _METRE, _METRE, 1)


def judge_one(make: Maker, rig: Rig) -> Quality:
    engine = make(rig)
    states = [engine.state()]
    for _ in range(round(60 * rig.seconds)):
        engine.advance()
        states.append(engine.state())
    x, y, angle, speed_x, speed_y, spin = np.array(states).transpose(2, 0, 1)

    def path(part: int | None, point: jn.Vec2) -> NDArray[np.complex128] | complex:
        if part is None:
            return complex(*point)
        places = x[:, part] + 1j * y[:, part]
        return places + (complex(*point) - places[0]) * np.exp(1j * (angle[:, part] - angle[0, part]))

    gap = max(abs(path(pin.a, pin.point) - path(pin.b, pin.point)).max() for pin in rig.pins)
    mass, inertia = np.array([part.mass_and_inertia() for part in rig.parts]).T
    potential = -_GRAVITY * y @ mass
    total = potential + ((speed_x**2 + speed_y**2) @ mass + spin**2 @ inertia) / 2
    rise = 100 * (total - np.minimum.accumulate(total)).max() / (total[0] - potential.min())
    # However far it sags, a bridge that carries its ball has a plank below it.
    lost = rig.ball is not None and y[-1, rig.ball] > np.delete(y[-1], rig.ball).max()
    return Quality(gap, rise, int(lost))


def judge(make: Maker, rigs: list[Rig]) -> Quality:
    gaps, rises, lost = zip(*(judge_one(make, rig) for rig in rigs), strict=True)
    return Quality(max(gaps), max(rises), sum(lost))


def step_times(step: Callable[[], object], seconds: float) -> list[float]:
    """The milliseconds of each 1/60 s."""
    times = []
    for _ in range(round(60 * seconds)):
        start = time.perf_counter()
        step()
        times.append(1000 * (time.perf_counter() - start))
    return times


def mean_step(make: Maker, rigs: list[Rig]) -> float:
    return statistics.mean(each for rig in rigs for each in step_times(make(rig).advance, rig.seconds))


def nearest_box2d(rigs: list[Rig], ours: Quality, quick: bool) -> tuple[str, Maker, Quality]:
    """The fastest setting that comes near our quality; if none does, the one that comes nearest."""
    tried = []
    for rate, substeps in product((60, 120) if quick else (60, 120, 240, 480, 960), (2, 4, 8, 16)):
        name, make = f"Box2D at {rate} Hz × {substeps}", partial(Box2D, rate=rate, substeps=substeps)
        milliseconds = mean_step(make, rigs)
        if any(not any(shortfall) and other < milliseconds for shortfall, other, *_ in tried):
            continue
        gap, rise, lost = quality = judge(make, rigs)
        print(
            f"  {name}: {milliseconds:.2f} ms, {gap:.2f} px, {rise:.1f}% rise, {lost} lost", file=sys.stderr
        )
        tried.append((quality.shortfall(ours), milliseconds, name, make, quality))
    return min(tried, key=lambda each: each[:2])[2:]


def beside_box2d(work: str, rigs: list[Rig], quick: bool) -> Iterable[Row]:
    ours = judge(Jounce, rigs)
    good = ours.gap <= 1 and ours.rise <= 1 and ours.lost == 0
    peers = [
        (work, 0.25, "Box2D, 4 substeps", Box2D, judge(Box2D, rigs)),
        (f"{work}, at like quality", 1, *nearest_box2d(rigs, ours, quick)),
    ]
    for title, goal, name, make, theirs in peers:
        turns = [(mean_step(Jounce, rigs), mean_step(make, rigs)) for _ in range(3)]
        our_time, their_time = map(statistics.median, zip(*turns, strict=True))
        quality = f"joints open {ours.gap:.2f} px against {theirs.gap:.2f}; "
        quality += f"energy rises {ours.rise:.1f}% against {theirs.rise:.1f}%"
        if rigs[0].ball is not None:
            quality += f"; {ours.lost} of {len(rigs)} balls lost against {theirs.lost}"
        yield Row(title, our_time, their_time, "ms", name, goal, quality, good)


def hang_net(side: int, seconds: float) -> tuple[float, float]:
    """The mean step in ms, and the worst stretch of any rod at any time in percent."""
    scene, disc, pitch = jn.Scene(sleep=False), jn.circle(4), 20
    knots = [scene.add_body(disc, position=(pitch * (i % side), pitch * (i // side))) for i in range(side**2)]
    pairs = [(i, i + 1) for i in range(side**2) if (i + 1) % side]
    pairs += [(i, i + side) for i in range(side**2 - side)]
    for a, b in pairs:
        scene.add_joint(jn.Rod(knots[a], knots[b]))
    for corner in (knots[0], knots[side - 1]):
        scene.add_joint(jn.Hinge(corner))
    ends, times, stretch = np.array(pairs), [], 0.0
    for _ in range(round(60 * seconds)):
        times += step_times(scene.step, 1 / 60)
        lengths = abs(np.diff((scene.positions @ (1, 1j))[ends]))
        stretch = max(stretch, 100 * abs(lengths / pitch - 1).max())
    return statistics.mean(times), stretch


def net_growth(side: int, quick: bool) -> Row:
    sides, seconds = ((side // 5, side // 10), 0.2) if quick else ((side, side // 2), 3)
    turns = [[hang_net(each, seconds) for each in sides] for _ in range(3)]
    (large, large_stretch), (small, small_stretch) = np.median(turns, axis=0).tolist()
    quality = f"rods stretch {large_stretch:.2f}% against {small_stretch:.2f}%"
    good = max(large_stretch, small_stretch) < 2
    peer = f"a net of {side // 2} × {side // 2}"
    return Row(f"Hanging net of {side} × {side}", large, small, "ms", peer, 1 / 6, quality, good)


def at_one_point(count: int, name: str, arts: list[jn.Art], quick: bool) -> Row:
    # With sleep, the median step could be one in which nothing moves.
    scene = jn.Scene((1920, 1080), sleep=False)
    scene.add_walls()
    for i in range(count // 50 if quick else count):
        scene.add_body(arts[i % len(arts)], position=(960, 400))
    times = step_times(scene.step, 0.2 if quick else 5)
    outlines = shapely.make_valid([body.outline for body in scene.bodies])
    overlap = 100 * (1 - shapely.union_all(outlines).area / shapely.area(outlines).sum())
    work = f"Worst step of {count:,} {name} added at one point"
    quality = f"overlap {overlap:.2f}% at the end"
    return Row(
        work, max(times), statistics.median(times), "ms", "the median step", 1 / 20, quality, overlap < 1
    )


def run(quick: bool) -> Iterable[Row]:
    places = [jn.Vec2(400, 100), jn.Vec2(400, 205), jn.Vec2(280, 100)]
    drops = [(1, places[1])] if quick else product((1, 3, 10, 30), places)
    yield from beside_box2d("Loaded bridge", [bridge(*drop, 0.3 if quick else 5) for drop in drops], quick)
    yield from beside_box2d("Heap of 50 ragdolls", [ragdolls(2, 0.5) if quick else ragdolls(50, 5)], quick)
    yield net_growth(40, quick)
    yield net_growth(60, quick)
    letters = [jn.text(letter, font_size=32) for letter in string.ascii_uppercase]
    yield at_one_point(200, "letters", letters, quick)
    yield at_one_point(2000, "letters", letters, quick)
    yield at_one_point(1000, "discs", [jn.circle(6)], quick)
