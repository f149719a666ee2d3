"""Random sequences of public calls. As a script: tries new seeds for the given number of seconds."""

import contextlib
import itertools
import math
import pickle
import random
import sys
import time
import warnings

import numpy as np
from raster.made_frames import lines_of

import jounce as jn
from jounce._frames.frame import still_of
from jounce._scene.front import inside_of

ARTS = [
    jn.circle(12),
    jn.circle(0.2),
    jn.rectangle((40, 30)),
    jn.rectangle((600, 2)),
    jn.text("B", font_size=50),
    jn.text("i8", font_size=12),
    jn.path("M0 0H300V200H0Z M10 10H290V190H10Z", fill_rule="evenodd"),
]
FLAGS = ["fixed_rotation", "sensor", "solid", "waiting", "drop_through", "upright"]
NUMBERS = ["density", "friction", "restitution", "drag", "angular_drag", "gravity_scale", "opacity", "scale"]
NUMBERS += [
    "angle",
    "angular_velocity",
    "z_order",
    "one_way",
    "surface_speed",
    "ground_friction",
    "mass",
    "inertia",
    "squash",
]
JOINT_NUMBERS = [
    "length",
    "frequency",
    "damping",
    "motor_speed",
    "motor_torque",
    "motor_force",
    "breaking_force",
    "stiffness",
    "friction",
    "ratchet",
    "ratio",
]
ABSURD = [0, -1, 1e-9, 1e-6, 1e3, 1e5, 1e6, 1e7, -1e7, 1e30, math.nan, math.inf, None, "x"]


class Caller:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.wildness = self.random.choice([0, 0.02, 0.15])
        self.wetness = seed % 3 * 2
        self.is_soft = seed % 4 == 1
        rate, sleep = self.random.choice([60, 60, 60, 7, 500]), self.random.random() < 0.8
        rate = max(rate, 30) if self.is_soft else rate
        self.scene = jn.Scene((400, 300), seed=seed, step_rate=rate, sleep=sleep)
        self.scene.add_walls(top=seed % 2 == 0)
        self.scene.particles.limit = 500
        self.scene.drop_limit = 400
        self.stranger = jn.Scene().add_body(ARTS[0])
        self.bodies, self.handles, self.snapshots = (
            [self.scene.add_body(ARTS[2])],
            [self.scene.add_guide([])],
            [],
        )
        self.pointers = [jn.Pointer(self.scene), jn.Pointer(self.scene)]

    def number(self, low=0.0, high=1.0):
        return (
            self.random.choice(ABSURD)
            if self.random.random() < self.wildness
            else self.random.uniform(low, high)
        )

    def pair(self, low=0, high=300):
        return self.number(low, high), self.number(low, high)

    def body(self):
        pool = [*self.bodies, self.stranger] if self.random.random() < 0.1 else self.scene.bodies
        return self.random.choice(pool or self.bodies)

    def add_body(self):
        kind = self.random.choice(["dynamic"] * 5 + ["static", "kinematic"])
        options = {"position": self.pair(), "angle": self.number(0, 360), "velocity": self.pair(-500, 500)}
        if self.is_soft and self.random.random() < 0.5:
            options["softness"] = self.number()
        if len(self.scene.bodies) < (12 if self.is_soft else 30):
            self.bodies += self.scene.add_parts(
                self.random.choice(ARTS), kind=kind, restitution=self.number(), **options
            )

    def change_body(self):
        name, value = self.random.choice(
            [
                (self.random.choice(FLAGS), self.random.random() < 0.5),
                (self.random.choice(NUMBERS), self.number(0, 2)),
                ("kind", self.random.choice(["dynamic", "static", "kinematic"])),
                ("group", self.random.choice([None, 1, "a"])),
                ("layer", self.random.choice([None, "a", "b"])),
                ("hits", self.random.choice([None, "a", ["b", None], []])),
                ("center_of_mass", self.pair()),
                ("position", self.pair()),
                (self.random.choice(["art", "picture"]), self.random.choice([*ARTS, None])),
                ("tint", self.random.choice([None, "red", (0, 0, 255, self.number(0, 255))])),
                ("shadow", self.random.choice([None, jn.Shadow(self.pair(), self.number(0, 30))])),
                ("velocity", self.pair(-5000, 5000)),
                *[("softness", self.random.choice([0, self.number()]))] * (3 * self.is_soft),
            ]
        )
        setattr(self.body(), name, value)

    def push(self):
        body = self.body()
        self.random.choice([body.apply_force, body.apply_impulse])(self.pair(-1e6, 1e6), point=self.pair())
        body.apply_torque(self.number(-1e8, 1e8))

    def add_joint(self):
        a, b = self.body(), self.random.choice([None, self.body(), self.body()])
        if self.random.random() < 0.3:
            joint = self.random.choice(
                [
                    lambda: jn.Gear(a, b, self.number(-3, 3)),
                    lambda: jn.Rack(a, b, radius=self.number(0, 50), angle=self.number(0, 360)),
                    lambda: jn.Pulley(a, b, (self.pair(), self.pair()), self.number(0, 3)),
                ]
            )()
        elif self.random.random() < 0.5:
            joint = self.random.choice([jn.Hinge, jn.Slider, jn.Weld, jn.Wheel])(a, b, anchor=self.pair())
        else:
            joint = self.random.choice([jn.Rod, jn.Rope, jn.Spring])(
                a, b, anchor_a=self.pair(), anchor_b=self.pair()
            )
        self.handles.append(self.scene.add_joint(joint))

    def change_joint(self):
        joint = self.random.choice(self.handles)
        limit = self.number(0, 50) if self.random.random() < 0.8 else 0
        changes = [(name, self.number(0, 30)) for name in JOINT_NUMBERS]
        changes += [("limits", (0, limit)), ("limits", None), ("collide", True), ("anchor_a", self.pair())]
        for name, value in self.random.sample(changes, 3):
            if hasattr(type(joint), name):
                setattr(joint, name, value)

    def remove(self):
        self.random.choice([self.body(), self.random.choice(self.handles)]).remove()

    def drag(self):
        pointer = self.random.choice(self.pointers)
        action = self.random.choice([lambda: pointer.press(self.body().center_of_mass), pointer.release])
        action()
        pointer.move(self.pair(-200, 600))

    def change_scene(self):
        self.random.choice(
            [
                lambda: setattr(self.scene, "gravity", self.pair(-1000, 1000)),
                lambda: setattr(self.scene, "size", self.pair(100, 500)),
                lambda: setattr(self.scene, "positions", self.scene.positions[::-1]),
                lambda: self.scene.explode(self.pair(), speed=self.number(0, 3000)),
                lambda: self.handles.append(self.scene.add_walls(top=True, inset=self.pair(-20, 60))),
                lambda: self.handles.append(
                    self.scene.add_field(jn.Wind(self.pair(), strength=self.number()))
                ),
                lambda: self.handles.append(
                    self.scene.add_field(jn.Attractor(self.pair(), strength=self.number(0, 999)))
                ),
                lambda: self.handles.append(
                    self.scene.add_field(jn.Vortex(self.pair(), speed=self.number(0, 999)))
                ),
                lambda: self.handles.append(self.scene.add_field(jn.Attraction(self.number(-99, 999)))),
                lambda: self.handles.append(self.scene.add_field(jn.Force(self.law))),
                lambda: self.scene.add_chain([self.body(), self.body()], start=self.pair()),
                lambda: self.scene.camera.follow(self.body()),
            ]
        )()

    def law(self, positions, velocities, time):
        if self.random.random() < 0.01:
            self.call()
        return np.clip(150 - positions, -1e3, 1e3) * 9

    def decorate(self):
        spark = jn.Particle(speed=self.number(0, 500), collision=self.random.choice(["bounce", "die"]))
        self.random.choice(
            [
                lambda: self.scene.add_burst(spark, count=30, position=self.pair()),
                lambda: self.scene.add_emitter(
                    spark, body=self.body(), rate=self.number(0, 100), duration=0.3
                ),
                lambda: self.body().animate(
                    position=self.pair(), scale=self.number(), tint="#fff8", duration=self.number()
                ),
                lambda: self.handles.append(
                    self.scene.add_label("7", position=self.pair(), body=self.body())
                ),
                lambda: self.handles.append(self.scene.add_trail(self.body(), duration=self.number())),
                lambda: self.handles.append(
                    self.scene.add_arrow(
                        self.body(), self.random.choice(["velocity", "acceleration", "forces"])
                    )
                ),
                lambda: self.body().follow(self.random.choice([self.body(), self.pointers[0]])),
                lambda: len(self.scene.bodies) < 10 and self.bodies.extend(self.body().shatter(count=3)),
            ]
        )()

    def wet(self):
        liquid = self.random.choice(self.scene.liquids or [self.scene.add_liquid(drop_size=8)])
        tap = self.random.choice([each for each in self.handles if isinstance(each, jn.Tap)] or [None])
        substance = {
            "density": self.number(0.1, 20),
            "viscosity": self.number(),
            "drop_size": self.number(6, 12),
        }
        block = {"position": self.pair(), "velocity": self.pair(-900, 900)}
        stream = {**block, "width": self.number(0, 60), "duration": self.number()}
        self.random.choice(
            [
                lambda: self.handles.append(
                    self.scene.add_liquid(self.random.choice(ARTS), **block, **substance)
                ),
                lambda: liquid.add(self.random.choice(ARTS), **block),
                lambda: self.handles.append(
                    liquid.pour(**stream, body=self.random.choice([None, self.body()]))
                ),
                lambda: self.handles.append(self.body().melt(**substance)),
                lambda: self.body().melt(liquid),
                lambda: setattr(
                    liquid, self.random.choice(["density", "viscosity", "z_order"]), self.number()
                ),
                lambda: tap and setattr(tap, self.random.choice(["position", "velocity"]), self.pair(-300)),
                lambda: setattr(self.scene, "drop_limit", self.random.choice([0, 50, 400, -1])),
                lambda: self.scene.at(self.scene.time, jn.actions.melt(self.body(), into=liquid)),
                lambda: self.scene.at(self.scene.time, jn.actions.pour(liquid, **stream)),
            ]
        )()

    def ask(self):
        self.scene.bodies_at(self.pair())
        self.scene.bodies_in((0, 0, *self.pair()))
        self.scene.cast_ray(self.pair(), self.pair())
        self.scene.cast_shape(
            self.random.choice(ARTS), self.pair(), self.pair(), angle=self.number(0, 360), hits="a"
        )
        assert self.body().outline.is_valid
        assert all(np.isfinite(contact.force).all() for contact in self.body().contacts)

    def act(self):
        actions = [
            lambda: jn.actions.add_body(ARTS[:3], limit=3, position=self.pair()),
            lambda: jn.actions.push(velocity=self.pair()),
            lambda: jn.actions.explode(speed=self.number(0, 900)),
            lambda: jn.actions.remove(self.body()),
            lambda: jn.actions.move(self.body(), position=self.pair()),
            lambda: jn.actions.shatter(self.body(), count=2),
            lambda: jn.actions.restart(delay=self.number()),
        ]
        self.scene.at(self.scene.time + self.number(0, 0.1), self.random.choice(actions)())

    def listen(self):
        event = self.random.choice(["collision", "separation", "enter", "leave", "break"])
        listener = self.scene.on(event, lambda _: self.random.random() < 0.05 and self.call())
        self.handles.append(listener)

    def travel(self):
        if self.snapshots and self.random.random() < 0.5:
            self.scene.restore(self.random.choice(self.snapshots))
        else:
            self.snapshots.append(self.scene.snapshot())
            pickle.loads(pickle.dumps(inside_of(self.scene).engine)).step()

    def call(self):
        calls = [self.add_body] * 3 + [self.change_body] * 3 + [self.add_joint, self.change_joint, self.push]
        calls += [
            self.remove,
            self.drag,
            self.change_scene,
            self.decorate,
            self.ask,
            self.listen,
            self.act,
            self.travel,
        ]
        calls += [self.wet] * self.wetness
        with contextlib.suppress(jn.JounceError, TypeError, ValueError):
            self.random.choice(calls)()


def run(seed, calls=150):
    caller = Caller(seed)
    scene = caller.scene
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", jn.JounceWarning)
        for _ in range(calls):
            caller.call()
            if caller.random.random() < 0.3:
                scene.advance(caller.random.choice([0.3, 1, 2, 10]) / scene.step_rate)
                frame = scene.frame()
                arrays = [
                    still_of(frame).bodies.numbers,
                    still_of(frame).bodies.all_guises,
                    scene.particles.positions,
                    *(np.hstack([liquid.positions, liquid.velocities]) for liquid in scene.liquids),
                    *(line.points for line in lines_of(frame)),
                ]
                assert all(np.isfinite(array).all() for array in arrays), f"seed {seed}"
        jn.Renderer(scale=min(0.2, 100 / max(scene.size))).render(scene.frame())


if __name__ == "__main__":
    deadline = time.monotonic() + float(sys.argv[1])
    for number in itertools.count(int(sys.argv[2]) if len(sys.argv) > 2 else 1000):
        print(f"seed {number}", end="\r", flush=True)
        run(number)
        if time.monotonic() > deadline:
            break
    print(f"\nNo fault up to seed {number}.")
