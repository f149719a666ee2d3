"""The scene: a thin front over its bodies, joints, events, particles and tweens."""

from __future__ import annotations

import copy
import math
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

import shapely
from numpy.typing import ArrayLike

from jounce._art.art import Art
from jounce._base import checks
from jounce._base.color import ColorLike, parse_color
from jounce._base.errors import JounceError
from jounce._base.vec2 import Pair, Vec2
from jounce._core import available_cpus, physics
from jounce._frames.frame import Frame
from jounce._scene import fields, links, queries
from jounce._scene.bodies import Bodies, BodyOptions
from jounce._scene.body import Body
from jounce._scene.bulk import Columns
from jounce._scene.camera import Camera, CameraState
from jounce._scene.events import Events, Listener
from jounce._scene.frames import make_frame
from jounce._scene.handle import Handle
from jounce._scene.joint import Joint
from jounce._scene.lines import LINE_COLOR, Guide
from jounce._scene.particles.methods import ParticleMethods
from jounce._scene.pointer import Grab
from jounce._scene.snapshot import Snapshot, restore_snapshot, take_snapshot
from jounce._scene.tweens.system import Tweens
from jounce._scene.walls import Walls

if TYPE_CHECKING:
    from jounce._scene.particles.system import Particles

AnyJoint = TypeVar("AnyJoint", bound=Joint)
AnyField = TypeVar("AnyField", fields.Wind, fields.Attractor)

_ROUNDING = 1e-6  # Of a step. Sixty advances of 1/60 s are sixty steps, not sixty-one.


class Scene(ParticleMethods):
    """A world of bodies and particles, which moves in fixed steps.

    Args:
        size: The width and height of the picture, and of the box that `add_walls` makes.
        gravity: In px/s².
        background: A CSS colour, or None for transparent.
        seed: For everything that is random.
        step_rate: Steps a second. Frame rates only sample them.
        sleep: Whether bodies that have come to rest are left out until they are disturbed.
        threads: The most that it may use; by default, all the process's CPUs. The result is the same.
    """

    positions = Columns(slice(0, 2))
    """The position of each of `bodies`, as a new (n, 2) array. Assign a whole array to change them."""
    angles = Columns(2)
    """The same for their angles."""
    velocities = Columns(slice(5, 7))
    """The same for their velocities."""
    angular_velocities = Columns(7)
    """The same for their spins."""

    def __init__(
        self,
        size: Pair = (800, 450),
        *,
        gravity: Pair = (0, 980),
        background: ColorLike | None = None,
        seed: int = 0,
        step_rate: float = 60,
        sleep: bool = True,
        threads: int | None = None,
    ) -> None:
        self._lock = threading.RLock()
        self._seed = checks.integer("seed", seed, low=-(2**63), high=2**64 - 1)
        self._step_rate = checks.number("step_rate", step_rate, low=1, high=10_000)
        self._threads = (
            min(available_cpus(), 8)
            if threads is None
            else checks.integer("threads", threads, low=1, high=256)
        )
        self._world = physics.World(self._step_rate, checks.flag("sleep", sleep), self._threads)
        self._steps = 0
        self._lead = 0.0  # The fraction of a step by which the steps are ahead of `advance`'s clock.
        self._last_id = 0
        self._handles: dict[int, Handle] = {}
        self._bodies = Bodies(self)
        self._events = Events(self)
        self._tweens = Tweens(self)
        self._particles: Particles | None = None
        self._camera = Camera.__new__(Camera)
        self._camera._scene, self._camera._state = self, CameraState()
        self.size, self.gravity, self.background = size, gravity, background

    @property
    def size(self) -> Vec2:
        """The width and height. The walls move when it is set."""
        return self._size

    @size.setter
    def size(self, size: Pair) -> None:
        with self._lock:
            self._size = checks.size("size", size)
            if walls := self._walls():
                walls._apply(self)

    @property
    def gravity(self) -> Vec2:
        """In px/s². Changing it wakes every body."""
        return self._gravity

    @gravity.setter
    def gravity(self, gravity: Pair) -> None:
        with self._lock:
            self._gravity = checks.pair("gravity", gravity, limit=1e6)
            self._world.set_gravity(self._gravity)

    @property
    def background(self) -> str | None:
        """The colour behind everything, as `#rrggbb` or `#rrggbbaa`, or None for transparent."""
        return self._background.css if self._background else None

    @background.setter
    def background(self, color: ColorLike | None) -> None:
        self._background = None if color is None else parse_color("background", color)

    @property
    def seed(self) -> int:
        """For everything that is random."""
        return self._seed

    @property
    def step_rate(self) -> float:
        """Steps a second."""
        return self._step_rate

    @property
    def time(self) -> float:
        """The seconds that have been stepped."""
        return self._steps / self._step_rate

    @property
    def at_rest(self) -> bool:
        """Whether nothing has moved for half a second, and nothing is set to happen."""
        with self._lock:
            parts = (self._tweens, self._camera, self._particles)
            settled = self._world.at_rest() and not self._events.has_timers
            return settled and all(part._at_rest for part in parts if part is not None)

    @property
    def bodies(self) -> tuple[Body, ...]:
        """In the order in which they were added. Walls are not listed."""
        with self._lock:
            return tuple(self._bodies.slots)

    @property
    def joints(self) -> tuple[Joint, ...]:
        """In the order in which they were added."""
        with self._lock:
            return tuple(
                each for each in self._handles.values() if isinstance(each, Joint) and type(each) is not Grab
            )

    @property
    def camera(self) -> Camera:
        """What part of the scene is seen."""
        return self._camera

    @property
    def particles(self) -> Particles:
        """The live particles."""
        with self._lock:
            if self._particles is None:
                from jounce._scene.particles.system import Particles

                self._particles = Particles(self)
            return self._particles

    def body(self, name: str) -> Body:
        """The first body with this name. There being none is a `KeyError`."""
        with self._lock:
            return self._bodies.named(name)

    def add_walls(self, *, top: bool = False, friction: float = 0.5) -> Walls:
        """Add a floor and endless sides, in place of any earlier ones. `top` closes the box."""
        walls = Walls._blank()
        walls.top, walls.friction = top, friction
        with self._lock:
            if earlier := self._walls():
                earlier.remove()
            return walls._add_to(self)

    def add_body(
        self, art: Art, *, position: Pair | None = None, angle: float = 0, **options: Unpack[BodyOptions]
    ) -> Body:
        """Make art solid. With no `position`, it stays where it was drawn.

        The options are the attributes of `Body`. They default to `velocity=(0, 0)`, `angular_velocity=0`,
        `kind="dynamic"`, `density=1`, `friction=0.5`, `restitution=0.1`, `name=None`, `drag=0`,
        `angular_drag=0`, `gravity_scale=1`, `fixed_rotation=False`, `group=None`, `sensor=False`,
        `solid=True`, `waiting=False`, `z_order=0`, `opacity=1` and `scale=1`.
        """
        with self._lock:
            return self._bodies.add(art, position, angle, options, split=False)[0]

    def add_parts(
        self, art: Art, *, position: Pair | None = None, angle: float = 0, **options: Unpack[BodyOptions]
    ) -> list[Body]:
        """Add a body for each of `art.parts`, laid out as `add_body` would place the whole."""
        with self._lock:
            return self._bodies.add(art, position, angle, options, split=True)

    def add_joint(self, joint: AnyJoint) -> AnyJoint:
        """Put a joint to work, and return it."""
        checks.instance("joint", joint, Joint)._join(self)
        return joint

    def add_chain(
        self, bodies: Iterable[Body], *, start: Pair | None = None, end: Pair | None = None
    ) -> list[Joint]:
        """Join each body to the next, and hang the first from the point `start` and the last from `end`.

        Neighbours that touch get a `Hinge`, and those that are more than 3 px apart a `Rope`.
        """
        with self._lock:
            return [self.add_joint(joint) for joint in links.chain(self, bodies, start, end)]

    def add_field(self, field: AnyField) -> AnyField:
        """Put a `Wind` or an `Attractor` to work, and return it."""
        if not isinstance(field, fields.Field):
            raise TypeError(f"field must be a Wind or an Attractor, not {type(field).__name__}")
        return field._add_to(self)

    def add_guide(
        self, points: ArrayLike, *, color: ColorLike = LINE_COLOR, width: float = 2, dotted: bool = False
    ) -> Guide:
        """Draw a line through some points, over the bodies."""
        guide = Guide._blank()
        guide.points, guide.color, guide.width, guide.dotted = points, color, width, dotted
        return guide._add_to(self)

    def explode(self, position: Pair, *, speed: float = 800, radius: float = 200) -> None:
        """Throw bodies away from a point: at `speed` if they touch it, falling to nothing at `radius`."""
        with self._lock:
            centre = checks.pair("position", position)
            fields.explode(self, centre, checks.number("speed", speed), checks.positive("radius", radius))

    def bodies_at(self, point: Pair) -> list[Body]:
        """The bodies whose collider covers a point, from front to back."""
        with self._lock:
            return queries.bodies_at(self, checks.pair("point", point))

    def bodies_in(self, region: Sequence[float] | shapely.Geometry) -> list[Body]:
        """The bodies that reach into (left, top, right, bottom) or a shapely geometry, from front to back."""
        with self._lock:
            return queries.bodies_in(self, region)

    def cast_ray(self, start: Pair, end: Pair) -> queries.RayHit | None:
        """The first solid body or wall that the line from `start` to `end` enters."""
        with self._lock:
            return queries.cast_ray(self, checks.pair("start", start), checks.pair("end", end))

    def on(self, event: str, callback: Callable[[Any], object], *, body: Body | None = None) -> Listener:
        """Call `callback` between steps whenever `event` happens, or only when it happens to `body`.

        | Event | The callback is given |
        |---|---|
        | "step" | The scene. |
        | "collision", "separation" | A `Collision`. |
        | "enter", "leave" | A `Collision` with a sensor. |
        | "break" | The joint. |
        | "key" | A `KeyEvent`. |
        | "text" | What was typed. |
        | "click", "pointer" | A `PointerEvent`. |
        """
        with self._lock:
            return self._events.on(event, callback, body)

    def at(self, time: float, callback: Callable[[Scene], object]) -> Listener:
        """Call `callback` with the scene, once, when its time reaches `time`."""
        with self._lock:
            return self._events.at(time, callback)

    def step(self) -> None:
        """Take one step, of 1 / `step_rate` seconds."""
        with self._lock:
            self._step()

    def advance(self, seconds: float) -> None:
        """Move the clock on, and take the steps that reach it. How the time is split makes no difference."""
        with self._lock:
            due = checks.number("seconds", seconds, low=0) * self._step_rate - self._lead
            steps = max(0, math.ceil(due - _ROUNDING))
            for _ in range(steps):
                self._step()
            self._lead = steps - due if steps - due > _ROUNDING else 0.0

    def frame(self) -> Frame:
        """The picture at the clock's time, which may lie between the last two steps."""
        with self._lock:
            return make_frame(self, self._lead)

    def snapshot(self) -> Snapshot:
        """Save the whole state, to `restore` later."""
        with self._lock:
            return take_snapshot(self)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, and go on from there bit for bit. Removed bodies come back."""
        with self._lock:
            restore_snapshot(self, checks.instance("snapshot", snapshot, Snapshot))

    def __repr__(self) -> str:
        width, height = self._size
        return f"<Scene {width:g} × {height:g} at {self.time:g} s with {len(self._bodies.slots)} bodies>"

    def __copy__(self) -> Scene:
        return copy.deepcopy(self)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            return {**vars(self), "_lock": None, "_world": self._world.copy()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def _step(self) -> None:
        events, tweens, particles = self._events, self._tweens, self._particles
        if events.delivering:
            raise JounceError("A callback cannot step its scene: it runs between two steps.")
        self._lead = 0.0
        if events.in_use:
            events.before_step(self._steps)
            particles = self._particles
        if animated := tweens._active:
            tweens._before_step()
        reported = self._world.step()
        self._steps += 1
        if reported:
            events.collect()
        if animated:
            tweens._after_step()
        if particles is not None and particles._active:
            particles._step()
        if self._camera._state.target:
            self._camera._follow_for_a_step()
        if events.in_use:
            events.after_step(self._steps)

    def _new_id(self) -> int:
        """Restoring a snapshot does not wind it back, so an id is never used twice."""
        self._last_id += 1
        return self._last_id

    def _walls(self) -> Walls | None:
        return next((each for each in self._handles.values() if isinstance(each, Walls)), None)
