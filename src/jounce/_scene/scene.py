"""The scene: the front of a simulation."""

from __future__ import annotations

import copy
import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeVar, Unpack

import shapely
from numpy.typing import ArrayLike

from jounce._art.art import Art
from jounce._art.files import PathLike
from jounce._art.gradient import Gradient, PaintLike
from jounce._art.lettering import Typeface
from jounce._base import checks
from jounce._base.color import ColorLike
from jounce._base.vec2 import Pair, Vec2
from jounce._core import available_cpus, deeds, edits
from jounce._frames.backdrop import Backdrop
from jounce._frames.frame import Frame, frame_of
from jounce._scene import links, queries
from jounce._scene.action import Action
from jounce._scene.background import read_background, set_background
from jounce._scene.bodies import BodyOptions, add_bodies, body_named
from jounce._scene.body import Body, check_member
from jounce._scene.body_settings import check_angle
from jounce._scene.camera import Camera
from jounce._scene.columns import Columns
from jounce._scene.emitter import Emitter, Particles, read_source
from jounce._scene.events import Listener, listen, set_timer
from jounce._scene.fields import FIELDS, Attraction, Attractor, Force, Vortex, Wind
from jounce._scene.front import Front, inside_of, new_front
from jounce._scene.guide import LINE_COLOR, Guide
from jounce._scene.joint import Joint
from jounce._scene.label import Label, add_label, follow_background
from jounce._scene.layers import HitsLike
from jounce._scene.liquid import MOST_DROPS, Liquid, add_liquid, read_substance
from jounce._scene.marks import TRAIL_COLOR, Arrow, Trail, add_arrow, add_trail
from jounce._scene.particle import Particle
from jounce._scene.snapshot import Snapshot
from jounce._scene.walls import Inset, Walls, read_inset
from jounce._simulation.actions import NO_OCCASION
from jounce._simulation.bodies import Bodies
from jounce._simulation.camera import CameraEntity
from jounce._simulation.events import Events
from jounce._simulation.fields import Fields
from jounce._simulation.joints import Joints
from jounce._simulation.lines import GuideEntity, Lines
from jounce._simulation.liquid.system import Liquids
from jounce._simulation.particles.system import Emitters
from jounce._simulation.simulation import Simulation
from jounce._simulation.sounds import Sounds
from jounce._simulation.systems import SYSTEMS
from jounce._simulation.walls import Enclosure, WallsEntity

AnyJoint = TypeVar("AnyJoint", bound=Joint)
AnyField = TypeVar("AnyField", Wind, Attractor, Vortex, Attraction, Force)

_MOST_THREADS = 8  # By default.
_LONGEST_HINT = 200  # Characters. More would cover a phone's picture.


class Scene(Front[Simulation]):
    """A world of bodies, liquid and particles, which moves in fixed steps.

    Args:
        size: The width and height of the picture, and of the box that `add_walls` makes.
        gravity: In px/s².
        background: A CSS colour, a `Gradient`, or None for transparent.
        seed: For everything that is random.
        step_rate: Steps a second. Frame rates only sample them.
        sleep: Whether bodies that have come to rest are left out until they are disturbed.
        threads: The most that it may use; by default, all the process's CPUs. The result is the same.
    """

    positions = Columns("position")
    """The position of each of `bodies`, as a new (n, 2) array. Assign a whole array to change them."""
    angles = Columns("angle")
    """The same for their angles."""
    velocities = Columns("velocity")
    """The same for their velocities."""
    angular_velocities = Columns("angular_velocity")
    """The same for their spins."""

    def __init__(
        self,
        size: Pair = (800, 450),
        *,
        gravity: Pair = (0, 980),
        background: PaintLike | None = None,
        seed: int = 0,
        step_rate: float = 60,
        sleep: bool = True,
        threads: int | None = None,
    ) -> None:
        simulation = Simulation(
            SYSTEMS,
            checks.integer("seed", seed, low=-(2**63), high=2**64 - 1),
            checks.number("step_rate", step_rate, low=1, high=10_000),
            checks.flag("sleep", sleep),
            min(available_cpus(), _MOST_THREADS)
            if threads is None
            else checks.integer("threads", threads, low=1, high=256),
        )
        super().__init__(simulation)
        simulation.front = self
        self._particles = Particles(self)
        self._camera = new_front(Camera, CameraEntity(simulation))
        self.size, self.gravity, self.background = size, gravity, background

    @property
    def size(self) -> Vec2:
        """The width and height. The walls move when it is set."""
        return self._inside.size

    @size.setter
    def size(self, size: Pair) -> None:
        with self._inside.lock:
            self._inside.resize(checks.size("size", size))

    @property
    def gravity(self) -> Vec2:
        """In px/s². Changing it wakes every body."""
        return self._inside.gravity

    @gravity.setter
    def gravity(self, gravity: Pair) -> None:
        with self._inside.lock:
            self._inside.set_gravity(checks.pair("gravity", gravity, limit=1e6))

    @property
    def background(self) -> str | Gradient | None:
        """`#rrggbb`, `#rrggbbaa`, a `Gradient` across the picture, or None for transparent."""
        if isinstance(background := self._inside.background, Backdrop):
            return background.gradient
        return background.css if background else None

    @background.setter
    def background(self, paint: PaintLike | None) -> None:
        with self._inside.lock:
            set_background(self._inside, read_background(paint), is_for_page=bool(self._inside.take))
            follow_background(self._inside)

    @property
    def hint(self) -> str | None:
        """A line that tells people how to play, which live views show until they do. None shows nothing."""
        return self._inside.hint

    @hint.setter
    def hint(self, hint: str | None) -> None:
        if hint is not None:
            hint = " ".join(checks.instance("hint", hint, str).split())
            if len(hint) > _LONGEST_HINT:
                raise ValueError(f"hint must have at most {_LONGEST_HINT} characters, not {len(hint)}")
            if any(unicodedata.category(character) in ("Cc", "Cs") for character in hint):
                raise ValueError("hint must have no control character or lone surrogate")
        self._inside.hint = hint or None

    @property
    def seed(self) -> int:
        """For everything that is random."""
        return self._inside.seed

    @property
    def step_rate(self) -> float:
        """Steps a second."""
        return self._inside.step_rate

    @property
    def time(self) -> float:
        """The seconds that have been stepped."""
        return self._inside.time

    @property
    def at_rest(self) -> bool:
        """Whether nothing has moved for half a second, and nothing is set to happen."""
        with self._inside.lock:
            return self._inside.is_at_rest()

    @property
    def bodies(self) -> tuple[Body, ...]:
        """In the order in which they were added. Walls are not listed."""
        with self._inside.lock:
            return tuple(body.front for body in self._inside[Bodies].members.values())

    @property
    def joints(self) -> tuple[Joint, ...]:
        """In the order in which they were added."""
        with self._inside.lock:
            fronts = (joint.front for joint in self._inside[Joints].members.values())
            return tuple(front for front in fronts if isinstance(front, Joint))  # Not pointers.

    @property
    def liquids(self) -> tuple[Liquid, ...]:
        """In the order in which they were added."""
        with self._inside.lock:
            return tuple(liquid.front for liquid in self._inside[Liquids].members.values())

    @property
    def drop_limit(self) -> int:
        """The most drops of liquid, at first 250,000. Past it, art is refused, and taps stop and warn."""
        return self._inside[Liquids].limit

    @drop_limit.setter
    def drop_limit(self, limit: int) -> None:
        with self._inside.lock:
            self._inside[Liquids].set_limit(checks.integer("drop_limit", limit, high=MOST_DROPS))

    @property
    def camera(self) -> Camera:
        """What part of the scene is seen."""
        return self._camera

    @property
    def particles(self) -> Particles:
        """The live particles."""
        return self._particles

    def body(self, name: str) -> Body:
        """The first body with this name. There being none is a `KeyError`."""
        with self._inside.lock:
            return body_named(self._inside[Bodies], name)

    def add_walls(self, *, top: bool = False, friction: float = 0.5, inset: Inset = 0) -> Walls:
        """Add a floor and endless sides, in place of any earlier ones. `top` closes the box.

        `inset` sets them in from the picture's edges: by one number, (x, y), or (left, top, right, bottom).
        """
        walls = new_front(Walls, WallsEntity())
        walls.top, walls.friction = top, friction
        with self._inside.lock:
            inside_of(walls).inset = read_inset(inset, self.size, top)
            self._inside[Enclosure].add(inside_of(walls))
        return walls

    def add_body(
        self, art: Art, *, position: Pair | None = None, angle: float = 0, **options: Unpack[BodyOptions]
    ) -> Body:
        """Make art solid. With no `position`, it stays where it was drawn.

        The options are the attributes of `Body`. They default to `velocity=(0, 0)`, `angular_velocity=0`,
        `kind="dynamic"`, `density=1`, `friction=0.5`, `restitution=0.1`, `name=None`, `drag=0`,
        `angular_drag=0`, `gravity_scale=1`, `fixed_rotation=False`, `group=None`, `sensor=False`,
        `solid=True`, `waiting=False`, `z_order=0`, `opacity=1`, `scale=1`, `link=None`, `sound=None`,
        `picture=None`, `tint=None`, `shadow=None`, `squash=0`, `upright=False`, `layer=None`, `hits=None`,
        `one_way=None`, `drop_through=False`, `surface_speed=0`, `ground_friction=0`, `mass=None`,
        `data=None` and `softness=0`.
        """
        with self._inside.lock:
            return add_bodies(self._inside[Bodies], art, position, angle, options, split=False)[0]

    def add_parts(
        self, art: Art, *, position: Pair | None = None, angle: float = 0, **options: Unpack[BodyOptions]
    ) -> list[Body]:
        """Add a body for each of `art.parts`, laid out as `add_body` would place the whole."""
        with self._inside.lock:
            return add_bodies(self._inside[Bodies], art, position, angle, options, split=True)

    def add_liquid(
        self,
        art: Art | None = None,
        *,
        position: Pair | None = None,
        color: ColorLike | None = None,
        density: float = 1,
        viscosity: float = 0,
        drop_size: float = 4,
        velocity: Pair = (0, 0),
        z_order: float = 0,
    ) -> Liquid:
        """Add liquid in the shape and colours of `art`, or with no art an empty one to `pour`.

        With no `position`, it starts where it was drawn. `color` replaces the art's colours, and may be
        transparent; art with the default fill is the colour of water. `drop_size` is from 0.5 to 64 px, and
        within a factor of 2 of the other liquids'.
        """
        liquid = read_substance(density, viscosity, drop_size, z_order)
        with self._inside.lock:
            return add_liquid(self._inside[Liquids], liquid, art, position, color, velocity)

    def add_joint(self, joint: AnyJoint) -> AnyJoint:
        """Put a joint to work, and return it."""
        entity = inside_of(checks.instance("joint", joint, Joint))
        with self._inside.lock:
            entity.require()
            for name, body in zip("ab", entity.hosts, strict=False):
                check_member(name, body.front, self._inside)
            self._inside.use(self._inside[Events])  # It may break.
            self._inside[Joints].add(entity)
        return joint

    def add_chain(
        self, bodies: Iterable[Body], *, start: Pair | None = None, end: Pair | None = None
    ) -> list[Joint]:
        """Join each body to the next, and hang the first from the point `start` and the last from `end`.

        Neighbours that touch get a `Hinge`, and those that are more than 3 px apart a `Rope`.
        """
        with self._inside.lock:
            return [self.add_joint(joint) for joint in links.chain(self._inside, bodies, start, end)]

    def add_field(self, field: AnyField) -> AnyField:
        """Put a `Wind`, `Attractor`, `Vortex`, `Attraction` or `Force` to work, and return it."""
        if not isinstance(field, FIELDS):
            raise TypeError(
                f"field must be a Wind, Attractor, Vortex, Attraction or Force, not {type(field).__name__}"
            )
        with self._inside.lock:
            self._inside[Fields].add(inside_of(field))
        return field

    def add_guide(
        self, points: ArrayLike, *, color: ColorLike = LINE_COLOR, width: float = 2, dotted: bool = False
    ) -> Guide:
        """Draw a line through some points, over the bodies."""
        guide = new_front(Guide, GuideEntity())
        guide.points, guide.color, guide.width, guide.dotted = points, color, width, dotted
        with self._inside.lock:
            self._inside[Lines].add(inside_of(guide))
        return guide

    def add_label(
        self,
        string: str,
        *,
        position: Pair | None = None,
        body: Body | None = None,
        in_scene: bool = False,
        color: ColorLike | None = None,
        font_size: float = 24,
        align: Literal["left", "center", "right"] = "center",
        font: PathLike | None = None,
        weight: float | str | None = None,
        italic: bool = False,
    ) -> Label:
        """Show text that is fixed to the screen, by default at the top. `align` says what is at `position`.

        With `body`, it follows that body, and `position` is from there. With `in_scene`, it stays at a point
        of the scene. The usual colour stands out from the background. The font options are those of `text`.
        """
        typeface = Typeface(font, weight, italic)
        with self._inside.lock:
            return add_label(
                self._inside, string, position, body, in_scene, color, font_size, align, typeface
            )

    def add_trail(
        self,
        body: Body,
        *,
        duration: float = 1,
        color: ColorLike = TRAIL_COLOR,
        width: float = 4,
        in_front: bool = False,
    ) -> Trail:
        """Draw the path that a body took in the last `duration` seconds, behind all bodies or in front."""
        with self._inside.lock:
            return add_trail(self._inside, body, duration, color, width, in_front)

    def add_arrow(
        self,
        body: Body,
        quantity: Literal["velocity", "acceleration", "forces"],
        *,
        scale: float | None = None,
        color: ColorLike | Mapping[str, ColorLike] | None = None,
        width: float = 3,
    ) -> Arrow:
        """Draw an arrow for a body's velocity or acceleration, or one for each force on it.

        `scale` is the px for each unit. By default it is that of the scene's first arrow of this quantity,
        and for that one, gravity and the body's weight are 70 px.
        """
        with self._inside.lock:
            return add_arrow(self._inside, body, quantity, scale, color, width)

    def add_burst(
        self,
        particle: Particle,
        *,
        count: int = 100,
        position: Pair | None = None,
        angle: float | None = None,
        spread: float | None = None,
        end: Pair | None = None,
        art: Art | None = None,
        start_on: Literal["area", "outline"] = "area",
        body: Body | None = None,
        delay: float = 0,
    ) -> Emitter:
        """Give off `count` particles at once. The other options are those of `add_emitter`."""
        with self._inside.lock:
            source = read_source(
                self._inside, particle, position, angle, spread, end, art, start_on, body, delay
            )
            source.count = checks.integer("count", count)
            emitter = new_front(Emitter, source)
            self._inside[Emitters].add(source)
        return emitter

    def add_emitter(
        self,
        particle: Particle,
        *,
        rate: float = 100,
        position: Pair | None = None,
        angle: float | None = None,
        spread: float | None = None,
        end: Pair | None = None,
        art: Art | None = None,
        start_on: Literal["area", "outline"] = "area",
        body: Body | None = None,
        delay: float = 0,
        duration: float | None = None,
    ) -> Emitter:
        """Give off particles steadily.

        Args:
            particle: Their kind.
            rate: How many a second.
            position: Where from. By default the position of `body`, or else the middle of the scene.
            angle: The direction in which they leave. By default they leave every way.
            spread: The full width of the fan of directions: by default 30 about an `angle`.
            end: Start them anywhere on the line from `position` to here.
            art: Start them anywhere on this art, centred on `position`. It is not drawn.
            start_on: The "area" of `art`, or its "outline".
            body: Move and turn with this body. `position`, `end` and `angle` say where they are now.
            delay: Seconds until it starts.
            duration: Seconds from its start until it is removed. By default it never is.
        """
        with self._inside.lock:
            source = read_source(
                self._inside, particle, position, angle, spread, end, art, start_on, body, delay
            )
            source.rate = checks.number("rate", rate, low=0)
            source.duration = math.inf if duration is None else checks.number("duration", duration, low=0)
            emitter = new_front(Emitter, source)
            self._inside[Emitters].add(source)
        return emitter

    def explode(self, position: Pair, *, speed: float = 800, radius: float = 200) -> None:
        """Throw bodies away from a point: at `speed` if they touch it, falling to nothing at `radius`."""
        centre = checks.pair("position", position)
        speed, radius = checks.number("speed", speed), checks.positive("radius", radius)
        with self._inside.lock:
            self._inside.edit(edits.perform([deeds.explode(centre, speed, radius)], NO_OCCASION))

    def bodies_at(self, point: Pair, *, hits: HitsLike = None) -> list[Body]:
        """The bodies whose collider covers a point, from front to back. `hits` picks layers."""
        with self._inside.lock:
            return queries.bodies_at(self._inside[Bodies], checks.pair("point", point), hits)

    def bodies_in(self, region: Sequence[float] | shapely.Geometry, *, hits: HitsLike = None) -> list[Body]:
        """The bodies that reach into (left, top, right, bottom) or a shapely geometry, from front to back."""
        with self._inside.lock:
            return queries.bodies_in(self._inside[Bodies], region, hits)

    def cast_ray(self, start: Pair, end: Pair, *, hits: HitsLike = None) -> queries.RayHit | None:
        """The first solid body or wall that the line from `start` to `end` enters."""
        start, end = checks.pair("start", start), checks.pair("end", end)
        with self._inside.lock:
            return queries.cast_ray(self._inside[Bodies], start, end, hits)

    def cast_shape(
        self, art: Art, start: Pair, end: Pair, *, angle: float = 0, hits: HitsLike = None
    ) -> queries.RayHit | None:
        """The first solid body or wall that `art` would meet on its way. It passes what it starts inside."""
        start, end, angle = checks.pair("start", start), checks.pair("end", end), check_angle("angle", angle)
        with self._inside.lock:
            return queries.cast_shape(self._inside[Bodies], art, start, end, angle, hits)

    def on(
        self,
        event: str,
        callback: Callable[[Any], object] | Action,
        *,
        body: Body | None = None,
        only: str | None = None,
    ) -> Listener:
        """Call `callback` between steps whenever `event` happens, or only when it happens to `body`.

        It is a function, or one of `jounce.actions`, which also runs in an exported page. `only` picks one
        key, one typed character, or what a pointer did: "press", "move" or "release".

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
        with self._inside.lock:
            return listen(self._inside[Events], event, callback, body, only)

    def at(self, time: float, callback: Callable[[Scene], object] | Action) -> Listener:
        """Call `callback` with the scene, once, when its time reaches `time`. It may be an action."""
        with self._inside.lock:
            return set_timer(self._inside[Events], checks.number("time", time, low=0), callback)

    def step(self) -> None:
        """Take one step, of 1 / `step_rate` seconds."""
        with self._inside.lock:
            self._inside.step()

    def advance(self, seconds: float) -> None:
        """Move the clock on, and take the steps that reach it. How the time is split makes no difference."""
        with self._inside.lock:
            self._inside.advance(checks.number("seconds", seconds, low=0))

    def frame(self) -> Frame:
        """The picture at the clock's time, which may lie between the last two steps."""
        with self._inside.lock:
            still = self._inside.draw()
            return frame_of(still, self._inside[Sounds].heard(still.time))

    def snapshot(self) -> Snapshot:
        """Save the whole state, to `restore` later."""
        with self._inside.lock:
            return new_front(Snapshot, self._inside.save())

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, and go on from there bit for bit. Removed bodies come back."""
        with self._inside.lock:
            self._inside.load(inside_of(checks.instance("snapshot", snapshot, Snapshot)))

    def __repr__(self) -> str:
        width, height = self._inside.size
        count = len(self._inside[Bodies].members)
        return f"<Scene {width:g} × {height:g} at {self.time:g} s with {count} bodies>"

    def __copy__(self) -> Scene:
        return copy.deepcopy(self)
