"""A layer of bodies."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce._art.artwork import Artwork
from jounce._frames.layers.matching import Later, mix, shared_rows
from jounce._frames.shadow import Shadow
from jounce._geometry.mesh import Mesh

BODY_STATE = np.dtype(
    [
        ("position", np.float64, 2),  # Of the art's origin.
        ("angle", np.float64),
        ("scale", np.float64),
        ("opacity", np.float64),
        ("velocity", np.float64, 2),  # Of the centre of mass.
        ("angular_velocity", np.float64),
        ("center_of_mass", np.float64, 2),
        ("restarts", np.float64, 2),  # The steps at which a repeat last put back its motion, and its look.
    ]
)
_MOTION, _LOOK = 0, 1
_NUMBERS = np.dtype((np.float64, BODY_STATE.itemsize // 8))
# The columns of a guise: how a body's picture differs from its art at its pose. All zeros is no difference.
TINT = slice(0, 4)  # Premultiplied, from 0 to 1.
STRAIN = slice(4, 6)  # (p, q) flattens it by the matrix [c + p, q; q, c - p], where c = √(1 + p² + q²).
SHIFT = slice(6, 8)
# In x, y, degrees and scale. A body that changes less before a strobe's next flash is left to that one.
_UNMOVED = (0.5, 0.5, 0.5, 0.01)


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Cast:
    """What seldom changes about a layer's bodies. Frames share one object until it does."""

    ids: NDArray[np.int64]  # Unique within a scene, and never reused.
    arts: tuple[Artwork, ...]  # What is drawn.
    names: tuple[str | None, ...]
    masses: NDArray[np.float64]  # 0 for static and kinematic bodies.
    inertias: NDArray[np.float64]
    # Both are empty if no body has a shadow.
    shadows: tuple[Shadow | None, ...] = ()
    z_orders: tuple[float, ...] = ()
    meshes: tuple[Mesh | None, ...] = ()  # What each one's picture bends with. Empty if no body is soft.

    @property
    def all_meshes(self) -> tuple[Mesh | None, ...]:
        return self.meshes or (None,) * len(self.ids)

    @property
    def bend_starts(self) -> NDArray[np.intp]:
        """Where each body's rows begin among a layer's bends, and then where the last one's end."""
        return np.cumsum([0, *(len(mesh.nodes) if mesh else 0 for mesh in self.all_meshes)])

    def bend_rows(self, bodies: NDArray[np.intp]) -> NDArray[np.intp]:
        """The rows of these bodies' bends, one body after another."""
        starts = self.bend_starts
        counts = np.diff(starts)[bodies]
        rows: NDArray[np.intp] = np.repeat(starts[bodies + 1] - counts.cumsum(), counts)
        return rows + np.arange(len(rows))

    def only(self, chosen: NDArray[np.bool_]) -> Cast:
        meshes = tuple(itertools.compress(self.meshes, chosen))
        return Cast(
            self.ids[chosen],
            tuple(itertools.compress(self.arts, chosen)),
            tuple(itertools.compress(self.names, chosen)),
            self.masses[chosen],
            self.inertias[chosen],
            tuple(itertools.compress(self.shadows, chosen)),
            tuple(itertools.compress(self.z_orders, chosen)),
            meshes if any(meshes) else (),
        )


@dataclass(frozen=True, eq=False, slots=True)
class BodyLayer:
    """Bodies from back to front."""

    cast: Cast
    states: NDArray[np.void]  # A BODY_STATE for each.
    guises: NDArray[np.float64] | None = None  # A row for each, unless all are zero.
    # How far each node of each mesh is moved, in the art's own axes, before the pose. None with no meshes.
    bends: NDArray[np.float32] | None = None

    def __post_init__(self) -> None:
        self.states.flags.writeable = False

    @property
    def numbers(self) -> NDArray[np.float64]:
        """The states as plain rows, which NumPy can copy and do arithmetic on in one pass."""
        return self.states.view(_NUMBERS)

    @property
    def poses(self) -> NDArray[np.float64]:
        """Rows of x, y, angle and scale."""
        return self.numbers[:, :4]

    @property
    def appearances(self) -> NDArray[np.float64]:
        """Rows of a pose and the opacity: all of a state that shows."""
        return self.numbers[:, :5]

    @property
    def all_guises(self) -> NDArray[np.float64]:
        return np.zeros((len(self.states), SHIFT.stop)) if self.guises is None else self.guises

    @staticmethod
    def joined(layers: Sequence[BodyLayer]) -> BodyLayer:
        if len(layers) == 1:
            return layers[0]
        layers = layers or [_NO_BODIES]
        casts = [layer.cast for layer in layers]
        cast = Cast(
            np.concatenate([cast.ids for cast in casts]),
            tuple(itertools.chain(*(cast.arts for cast in casts))),
            tuple(itertools.chain(*(cast.names for cast in casts))),
            np.concatenate([cast.masses for cast in casts]),
            np.concatenate([cast.inertias for cast in casts]),
        )
        if any(each.shadows for each in casts):
            shadows = itertools.chain(*(each.shadows or [None] * len(each.ids) for each in casts))
            z_orders = itertools.chain(*(each.z_orders or [0] * len(each.ids) for each in casts))
            cast = replace(cast, shadows=tuple(shadows), z_orders=tuple(z_orders))
        bends = None
        if any(each.meshes for each in casts):
            cast = replace(cast, meshes=tuple(itertools.chain(*(each.all_meshes for each in casts))))
            bends = np.concatenate([layer.bends for layer in layers if layer.bends is not None])
        # From layers of one body or none, NumPy may lay the rows out by columns.
        states = states_of(np.ascontiguousarray(np.concatenate([layer.numbers for layer in layers])))
        if all(layer.guises is None for layer in layers):
            return BodyLayer(cast, states, None, bends)
        return BodyLayer(cast, states, np.concatenate([layer.all_guises for layer in layers]), bends)

    def only(self, chosen: NDArray[np.bool_]) -> BodyLayer:
        guises = None if self.guises is None else self.guises[chosen]
        cast, bends = self.cast.only(chosen), None
        if cast.meshes and self.bends is not None:
            bends = self.bends[self.cast.bend_rows(np.flatnonzero(chosen))]
        return BodyLayer(cast, states_of(self.numbers[chosen]), guises, bends)

    def blend(self, later: Later, share: float) -> BodyLayer:
        target = later.gathered(BodyLayer, BodyLayer.joined)
        rows = shared_rows(self.cast.ids, target.cast.ids)
        if later.seconds:
            target = self._carried_on(target, later.seconds)
        travels = _travels(self.states[rows[0]], target.states[rows[1]], later)
        if not travels.all():
            here, there = np.arange(len(self.states))[rows[0]], np.arange(len(target.states))[rows[1]]
            rows = here[travels], there[travels]
        states = states_of(mix(self.numbers, target.numbers, rows, share))
        states["restarts"] = self.states["restarts"]
        bends = self._bends_towards(target, share)
        if self.guises is None and target.guises is None:
            return BodyLayer(self.cast, states, None, bends)
        return BodyLayer(self.cast, states, mix(self.all_guises, target.all_guises, rows, share), bends)

    def _restarted(self, target: BodyLayer, which: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows in each of the bodies whose motion or look is put back on the way."""
        here, there = shared_rows(self.cast.ids, target.cast.ids)
        differs = self.states["restarts"][here, which] != target.states["restarts"][there, which]
        return np.arange(len(self.states))[here][differs], np.arange(len(target.states))[there][differs]

    def rewinds(self, later: Later) -> NDArray[np.float64]:
        """How far each body that a repeat puts back is moved by then."""
        target = later.gathered(BodyLayer, BodyLayer.joined)
        here, there = self._restarted(target, _MOTION)
        return target.poses[there, :2] - self.poses[here, :2]

    def _carried_on(self, target: BodyLayer, seconds: float) -> BodyLayer:
        """The target as if no repeat had put a body back. Its look is kept, and so is an even pace."""
        moved, changed = self._restarted(target, _MOTION), self._restarted(target, _LOOK)
        if not (moved[0].size or changed[0].size):
            return target
        states, guises = states_of(target.numbers.copy()), target.all_guises.copy()
        here, there = moved
        first = self.states[here]
        states[there] = _coasted(first, np.where(_same_pace(first, states[there]), seconds, 0.0))
        here, there = changed
        states["scale"][there], states["opacity"][there] = self.appearances[here, 3:].T
        guises[there, TINT] = self.all_guises[here, TINT]
        return replace(target, states=states, guises=guises if guises.any() else None)

    def _bends_towards(self, target: BodyLayer, share: float) -> NDArray[np.float32] | None:
        """A body that has another mesh by then, or none, keeps its shape."""
        if self.bends is None or target.bends is None:
            return self.bends
        own, other = self.cast, target.cast
        if own is other:
            return mix(self.bends, target.bends, (slice(None), slice(None)), share)
        here, there = np.intersect1d(own.ids, other.ids, return_indices=True)[1:]
        kept = np.array([own.meshes[i] is other.meshes[j] for i, j in zip(here, there, strict=True)], bool)
        return mix(self.bends, target.bends, (own.bend_rows(here[kept]), other.bend_rows(there[kept])), share)

    def _bending(self, target: BodyLayer) -> NDArray[np.float64]:
        """For each body, the farthest that bending moves a node by then, in px of the scene."""
        farthest, bends = np.zeros(len(self.states)), self._bends_towards(target, 1)
        if bends is not None and self.bends is not None:
            owners = np.repeat(np.arange(len(farthest)), np.diff(self.cast.bend_starts))
            np.maximum.at(farthest, owners, np.hypot(*(bends - self.bends).T, dtype=float))
        return farthest * np.abs(self.poses[:, 3])

    def travel(self, later: Later) -> float:
        there = self.blend(later, 1)
        x, y, angle, scale = abs(there.poses - self.poses).T
        if there.guises is not None:  # In degrees, a strain moves a point about as far as a turn would.
            angle = angle + 2 * np.degrees(np.hypot(*(there.guises - self.all_guises)[:, STRAIN].T))
        radii = np.array([art.size.length / 2 for art in self.cast.arts])
        sweep = radii * (np.radians(angle) * abs(self.states["scale"]) + scale)
        return float((np.hypot(x, y) + sweep + self._bending(there)).max(initial=0))

    def looks_same(self, other: object) -> bool:
        return (
            isinstance(other, BodyLayer)
            and self.cast is other.cast
            and np.array_equal(self.appearances, other.appearances)
            and (self.guises is other.guises or np.array_equal(self.all_guises, other.all_guises))
            and (self.bends is None or other.bends is None or np.array_equal(self.bends, other.bends))
        )

    def backwards(self) -> BodyLayer:
        states = states_of(self.numbers.copy())
        for field in ("velocity", "angular_velocity"):
            states[field] = 0 - self.states[field]  # Negation would give -0.
        return replace(self, states=states)

    def ghost(self, later: Later, strength: float) -> BodyLayer:
        target = later.gathered(BodyLayer, BodyLayer.joined)
        here, there = shared_rows(self.cast.ids, target.cast.ids)
        moved = np.ones(len(self.states), bool)
        moved[here] = (abs(self.poses[here] - target.poses[there]) > _UNMOVED).any(axis=1)
        moved |= self._bending(target) > _UNMOVED[0]
        states = states_of(self.numbers.copy())
        states["opacity"] *= strength
        return replace(self, states=states).only(moved)

    @staticmethod
    def overlay(layers: Sequence[BodyLayer]) -> list[BodyLayer]:
        whole = BodyLayer.joined(layers)
        return [replace(whole, cast=replace(whole.cast, ids=np.arange(len(whole.states))))]

    @staticmethod
    def pack(layers: Sequence[BodyLayer]) -> list[_Packed]:
        """Of the layers that share a cast, only the numbers that change are kept, exactly."""
        alike: dict[tuple[Cast, bool], list[NDArray[np.float64]]] = {}
        for layer in layers:
            numbers = layer.numbers if layer.guises is None else np.hstack([layer.numbers, layer.guises])
            alike.setdefault((layer.cast, layer.guises is None), []).append(numbers)
        series = {key: _pack(key[0], np.array(numbers)) for key, numbers in alike.items()}
        packed = [next(series[layer.cast, layer.guises is None]) for layer in layers]
        bends = None
        for each, layer in zip(packed, layers, strict=True):
            if bends is None or layer.bends is None or not np.array_equal(bends, layer.bends):
                bends = layer.bends
            each.bends = bends  # So frames in which nothing wobbles share one array.
        return packed


def _same_pace(first: NDArray[np.void], last: NDArray[np.void]) -> NDArray[np.bool_]:
    before, after = ([np.hypot(*x["velocity"].T), x["angular_velocity"]] for x in (first, last))
    return np.asarray(np.isclose(before, after, rtol=0.01, atol=0.01).all(axis=0))


def _coasted(states: NDArray[np.void], seconds: NDArray[np.float64]) -> NDArray[np.void]:
    moved, turns = states.copy(), states["angular_velocity"] * seconds
    ways = states["velocity"] * seconds[:, None]
    x, y = (states["position"] - states["center_of_mass"]).T
    moved["angle"] += turns
    moved["center_of_mass"] += ways
    moved["position"] += ways + np.radians(turns)[:, None] * np.column_stack([-y, x])
    return moved


def _travels(first: NDArray[np.void], last: NDArray[np.void], later: Later) -> NDArray[np.bool_]:
    """Which of them go no further than their velocities explain, or than a program might lead them."""
    speeds = np.maximum(np.hypot(*first["velocity"].T), np.hypot(*last["velocity"].T))
    ways = np.hypot(*(last["center_of_mass"] - first["center_of_mass"]).T)
    return np.asarray(ways <= 2 * speeds * later.seconds + later.reach)


class _Series(NamedTuple):
    cast: Cast
    first: NDArray[np.float64]
    changing: NDArray[np.bool_]
    values: NDArray[np.float64]  # A row for each layer, a column for each number that changes.


@dataclass(slots=True)
class _Packed:
    series: _Series
    row: int
    bends: NDArray[np.float32] | None = None

    def unpack(self) -> BodyLayer:
        cast, first, changing, values = self.series
        numbers = first.copy()
        numbers[changing] = values[self.row]
        states, guises = numbers[:, : _NUMBERS.shape[0]], numbers[:, _NUMBERS.shape[0] :]
        states = np.ascontiguousarray(states)
        return BodyLayer(cast, states_of(states), guises if guises.size else None, self.bends)


def _pack(cast: Cast, numbers: NDArray[np.float64]) -> Iterator[_Packed]:
    changing = (numbers != numbers[0]).any(axis=0)
    series = _Series(cast, numbers[0].copy(), changing, numbers[:, changing])
    return (_Packed(series, row) for row in range(len(numbers)))


def states_of(numbers: NDArray[np.float64]) -> NDArray[np.void]:
    """A view of rows of numbers as states."""
    return numbers.view(BODY_STATE)[..., 0]


_NO_BODIES = BodyLayer(Cast(np.empty(0, np.int64), (), (), np.empty(0), np.empty(0)), np.empty(0, BODY_STATE))
