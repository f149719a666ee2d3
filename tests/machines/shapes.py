"""Random art. Sizes come from short lists, so that machines share their art and its colliders."""

import random
from functools import cache

import shapely
from shapely import affinity

import jounce as jn

LOAD, LINK, FIXED = "#e07a5f", "#3d85c6", "#3d405b"


@cache
def disc(radius, color=LOAD):
    return jn.circle(radius, fill=color)


@cache
def box(width, height, corner_radius=0, color=LOAD):
    return jn.rectangle((width, height), corner_radius=corner_radius, fill=color)


@cache
def ellipse(width, height):
    return jn.ellipse((width, height), fill=LOAD)


@cache
def letter(character, font_size):
    return jn.text(character, font_size=font_size, weight="bold", fill=LOAD)


@cache
def polygon(radius, pattern):
    """Convex or not, with every corner in sight of the middle."""
    dice = random.Random(pattern)
    count = dice.randint(3, 9)
    corners = [jn.Vec2.from_polar(radius * dice.uniform(0.5, 1), 360 * i / count) for i in range(count)]
    return jn.polygon(corners, fill=LOAD)


@cache
def hoop(radius):
    return jn.circle(radius - 2, fill=None, stroke=LOAD, stroke_width=4)


@cache
def spoked_wheel(radius, spokes):
    hub = shapely.Point(0, 0)
    rim = hub.buffer(radius, quad_segs=32) - hub.buffer(radius - 4, quad_segs=32)
    spoke = shapely.box(0, -1.5, radius - 2, 1.5)
    turned = [affinity.rotate(spoke, 360 * i / spokes, (0, 0)) for i in range(spokes)]
    return jn.polygon(shapely.union_all([rim, hub.buffer(4), *turned]), fill=LOAD)


@cache
def stroke(data, width):
    return jn.path(data, fill=None, stroke=FIXED, stroke_width=width)


def any_wheel(dice, radius):
    return dice.choice([disc(radius), hoop(radius), spoked_wheel(radius, dice.choice([3, 5, 8]))])


def any_shape(dice, radii=(8, 12, 18, 25)):
    """About two of `radii` across."""
    radius = dice.choice(radii)
    width, height = 2 * radius, dice.choice([radius, 2 * radius])
    match dice.choice(["disc", "disc", "box", "rounded", "ellipse", "letter", "letter", "polygon"]):
        case "disc":
            return disc(radius)
        case "box":
            return box(width, height)
        case "rounded":
            return box(width, height, radius / 3)
        case "ellipse":
            return ellipse(width, 1.2 * radius)
        case "letter":
            return letter(dice.choice("ABCEGHJKLMOQRSTUWXZ"), max(32, 3 * radius))
        case _:
            return polygon(radius, dice.randrange(12))
