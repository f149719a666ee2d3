"""Static strokes to run on, each with the points of its centre line."""

import math

import jounce as jn
from machines import parts, shapes
from machines.machine import Barrier

_SAMPLES = 24  # For each piece. The chords then stay within a pixel of the curve.


class Curve:
    def __init__(self, x, y):
        self.data, self.points = f"M{x} {y}", [jn.Vec2(x, y)]

    def bezier(self, *controls):
        self.data += "C" + " ".join(f"{x} {y}" for x, y in controls)
        corners = [self.points[-1], *(jn.Vec2(*control) for control in controls)]
        for i in range(1, _SAMPLES + 1):
            level = corners
            while len(level) > 1:  # De Casteljau's algorithm.
                level = [level[k].lerp(level[k + 1], i / _SAMPLES) for k in range(len(level) - 1)]
            self.points += level
        return self

    def arc(self, radii, start, end):
        """Along an ellipse from the angle `start`, where the curve is now, for at most half a turn."""

        def spoke(angle):
            return jn.Vec2(radii[0] * math.cos(math.radians(angle)), radii[1] * math.sin(math.radians(angle)))

        centre = self.points[-1] - spoke(start)
        self.points += [centre + spoke(start + (end - start) * i / _SAMPLES) for i in range(1, _SAMPLES + 1)]
        x, y = self.points[-1]
        self.data += f"A{radii[0]} {radii[1]} 0 0 {int(end > start)} {x:.6f} {y:.6f}"
        return self

    def add_to(self, machine, dice, width):
        body = machine.scene.add_body(shapes.stroke(self.data, width), kind="static", **parts.surface(dice))
        machine.barriers.append(Barrier([body] * len(self.points), self.points))
        return body


def half_pipe(dice):
    radii = dice.choice([(120, 120), (200, 200), (300, 300), (350, 180)])
    return Curve(500 - radii[0], 300).arc(radii, 180, 0)


def valley(dice):
    return Curve(100, 250).bezier((dice.choice([150, 350]), 750), (dice.choice([600, 850]), 650), (900, 250))


def dome(dice):
    radius = dice.choice([150, 300])
    return Curve(500 - radius, 650).arc((radius, radius), 180, 360)


def ring(dice):
    radii = dice.choice([(100, 100), (155, 155), (250, 250), (300, 170)])
    return Curve(500, 350 - radii[1]).arc(radii, 270, 90).arc(radii, 90, -90)


def loop(dice):
    """A ramp into a loop, which stops short of where it would cut the ramp."""
    radii = (dice.choice([70, 110]),) * 2
    ramp = Curve(80, dice.choice([150, 300])).bezier((200, 560), (400, 620), (650, 620))
    return ramp.arc(radii, 90, -60).arc(radii, -60, -170)


def slope(dice):
    drop = dice.choice([0, 36, 90, 180, 330])
    return Curve(-20, 650 - drop).bezier((240, 650 - 0.75 * drop), (760, 650 - 0.25 * drop), (1020, 650))


def hills(dice):
    top, dip, crest = dice.choice([380, 480]), dice.choice([580, 650]), dice.choice([500, 560])
    curve = Curve(-20, top).bezier((180, top), (220, dip), (400, dip))
    return curve.bezier((520, dip), (560, crest), (680, crest)).bezier((800, crest), (860, 650), (1020, 650))
