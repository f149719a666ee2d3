"""XAML's transforms, and the Stretch rules that fit one box into another."""

from __future__ import annotations

import functools
import math

from jounce._art.picture import IDENTITY
from jounce._art.xaml.figures import Point
from jounce._art.xaml.node import LARGEST, Node
from jounce._core import elementary
from jounce._geometry.affine import Matrix, multiply, scaling, translation

STRETCHES = ("None", "Fill", "Uniform", "UniformToFill")


def read_transform(owner: Node, name: str) -> Matrix:
    """The transform or matrix in a property; the identity if there is none."""
    value = owner.value(name)
    if isinstance(value, Node):
        return _transform(value)
    if value is None or owner.says(name, "Identity"):
        return IDENTITY
    a, b, c, d, e, f = owner.numbers(name, 6) or IDENTITY
    return a, b, c, d, e, f


def in_order(*steps: Matrix) -> Matrix:
    """The map that applies the first step, then the second, and so on."""
    return functools.reduce(lambda done, step: multiply(step, done), steps, IDENTITY)


def about(centre: Point, matrix: Matrix) -> Matrix:
    x, y = centre
    return matrix if matrix == IDENTITY else in_order(translation(-x, -y), matrix, translation(x, y))


def stretch_scales(stretch: str, content: Point, room: Point) -> Point:
    """How much content grows in each direction. Endless room in one direction leaves it to the other."""
    scales = [
        space / size for size, space in zip(content, room, strict=True) if size > 0 and space < math.inf
    ]
    if stretch == "None" or not scales:
        return 1, 1
    if stretch == "Fill":
        return scales[0], scales[-1]
    scale = min(scales) if stretch == "Uniform" else max(scales)
    return scale, scale


def _transform(node: Node) -> Matrix:
    if node.content.lower() == "identity":
        return IDENTITY
    if node.content or node.kind == "Matrix":
        if len(cells := node.as_numbers("a matrix")) != len(IDENTITY):
            raise node.error(f"needs 6 numbers, not {len(cells)}")
        a, b, c, d, e, f = cells
        return a, b, c, d, e, f
    match node.kind:
        case "TransformGroup":
            matrix = in_order(*map(_transform, node.items("Children")))
            if not all(abs(cell) <= LARGEST for cell in matrix):
                raise node.error(f"scales or moves by more than {LARGEST:g}")
            return matrix
        case "MatrixTransform":
            return read_transform(node, "Matrix")
        case "TranslateTransform":
            return translation(node.number("X"), node.number("Y"))
        case "ScaleTransform":
            return _centred(node, _scaling(node))
        case "RotateTransform":
            return _centred(node, _rotation(node.number("Angle")))
        case "SkewTransform":
            return _centred(node, _skew(node.number("AngleX"), node.number("AngleY")))
        case "CompositeTransform":
            skew = _skew(node.number("SkewX"), node.number("SkewY"))
            turned = _centred(node, in_order(_scaling(node), skew, _rotation(node.number("Rotation"))))
            return in_order(turned, translation(node.number("TranslateX"), node.number("TranslateY")))
    node.skip(f"the transform {node}")
    return IDENTITY


def _centred(node: Node, matrix: Matrix) -> Matrix:
    return about((node.number("CenterX"), node.number("CenterY")), matrix)


def _scaling(node: Node) -> Matrix:
    return scaling(node.number("ScaleX", 1), node.number("ScaleY", 1))


def _rotation(degrees: float) -> Matrix:
    cos, sin = (round(part, 15) for part in elementary.cos_sin(math.radians(degrees)))
    return cos, sin, -sin, cos, 0, 0


def _skew(x: float, y: float) -> Matrix:
    return 1, elementary.tan(math.radians(y)), elementary.tan(math.radians(x)), 1, 0, 0
