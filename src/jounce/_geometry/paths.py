"""Path data: reading it, writing it and turning its curves into short lines."""

from __future__ import annotations

import functools
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._base.arithmetic import moduli, modulus
from jounce._base.errors import ArtError
from jounce._core import elementary
from jounce._geometry.affine import Bounds, Matrix, map_point
from jounce._geometry.rings import pairs

# One of M, L, Q, C and Z with its absolute points. A point is x + yj.
Segment: TypeAlias = tuple[str, tuple[complex, ...]]
Points: TypeAlias = NDArray[np.float64]

MAX_NODES = 200_000
_MAX_POINTS = 2_000_000  # After flattening. A path that would have more gets longer lines.

_NUMBER = re.compile(r"[\s,]*+([+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?)")
_FLAG = re.compile(r"[\s,]*+([01])")
_GAP = re.compile(r"[\s,]*+")
_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "Z": 0}
_ARGUMENTS = {letter: [_NUMBER] * count for letter, count in _COUNTS.items()}
_ARGUMENTS["A"] = [_NUMBER] * 3 + [_FLAG] * 2 + [_NUMBER] * 2
_FILL_RULE = re.compile(r"\s*+[Ff]\s*+([01])")


class Subpath(NamedTuple):
    points: Points
    closed: bool

    @property
    def chain(self) -> Points:
        """With the first point again at the end, if it is closed."""
        return np.concatenate([self.points, self.points[:1]]) if self.closed else self.points


def split_fill_rule(data: str) -> tuple[str | None, int]:
    """The rule that XAML's F0 or F1 prefix sets, and the place where the commands begin."""
    match = _FILL_RULE.match(data)
    return (("evenodd", "nonzero")[int(match[1])], match.end()) if match else (None, 0)


def readable_length(data: str) -> int:
    """How many characters come before the first fault, found without building the path."""
    match = _grammar().match(data)
    return match.end() if match else 0


@functools.cache
def _arguments(command: str) -> re.Pattern[str]:
    return re.compile("".join(f"(?>{each.pattern})" for each in _ARGUMENTS[command.upper()]))


@functools.cache
def _grammar() -> re.Pattern[str]:
    commands = "|".join(
        f"[{c}{c.lower()}](?>{_arguments(c).pattern})++" if each else "[Zz]" for c, each in _ARGUMENTS.items()
    )
    plain = re.sub(r"\((?!\?)", "(?:", commands)  # Groups that capture would be slower.
    return re.compile(rf"\s*+(?=[Mm])(?>(?:{plain}){_GAP.pattern})*+")


def parse_path(data: str, start: int = 0) -> list[Segment]:
    """Read SVG path syntax. Raises `ArtError` with the place of the first fault."""
    segments: list[Segment] = []
    here = first = 0j
    previous = ""
    for command, values in _commands(data, start):
        kind = command.upper()
        base = 0j if command == kind else here
        if previous == "Z" and kind not in "MZ":
            segments.append(("M", (here,)))
        if kind == "Z":
            if previous != "Z":
                segments.append(("Z", ()))
            here = first
        elif kind == "A":
            end = base + complex(values[5], values[6])
            segments += arc(here, end, (values[0], values[1]), values[2], bool(values[3]), bool(values[4]))
            here = end
        else:
            if kind == "H":
                points = [complex(base.real + values[0], here.imag)]
            elif kind == "V":
                points = [complex(here.real, base.imag + values[0])]
            else:
                points = [base + complex(*values[i : i + 2]) for i in range(0, len(values), 2)]
            if kind in "ST":
                smooth = previous in ("CS" if kind == "S" else "QT")
                points.insert(0, 2 * here - segments[-1][1][-2] if smooth else here)
            segments.append(("M" if kind == "M" else "LQC"[len(points) - 1], tuple(points)))
            here = points[-1]
            if kind == "M":
                first = here
        previous = kind
    return segments


def _commands(data: str, at: int) -> Iterator[tuple[str, list[float]]]:
    command = ""
    for _ in range(MAX_NODES + 1):
        if (at := _past_gap(data, at)) == len(data):
            return
        if not command and data[at] not in "Mm":
            raise _broken(data, at, "M or m")
        if data[at] in "MLHVCSQTAZmlhvcsqtaz":
            command = data[at]
            at += 1
        elif command in "Zz" or not _NUMBER.match(data, at):
            raise _broken(data, at, "a command letter")
        elif command in "Mm":
            command = "L" if command == "M" else "l"
        match = _arguments(command).match(data, at)
        if not match or max(map(abs, values := list(map(float, match.groups()))), default=0) > checks.LIMIT:
            raise _bad_argument(data, at, command)
        at = match.end()
        yield command, values
    raise ArtError(f"The path has more than {MAX_NODES:,} nodes. Simplify it.")


def _bad_argument(data: str, at: int, command: str) -> ArtError:
    for argument in _ARGUMENTS[command.upper()]:
        if not (match := argument.match(data, at)):
            return _broken(data, at, f"{'0 or 1' if argument is _FLAG else 'a number'} for {command}")
        if abs(float(match[1])) > checks.LIMIT:
            break
        at = match.end()
    return _broken(data, at, f"a number within ±{checks.LIMIT:g}")


def _broken(data: str, at: int, expected: str) -> ArtError:
    at = _past_gap(data, at)
    found = repr(data[at : at + 12]) if at < len(data) else "the end"
    return ArtError(f"The path data is broken at character {at + 1}: expected {expected}, found {found}.")


def _past_gap(data: str, at: int) -> int:
    return gap.end() if (gap := _GAP.match(data, at)) else at


def arc(
    start: complex, end: complex, radii: tuple[float, float], angle: float, large: bool, clockwise: bool
) -> list[Segment]:
    """SVG's elliptical arc, as cubic curves."""
    rx, ry = abs(radii[0]), abs(radii[1])
    if modulus(start - end) < 1e-12:
        return []
    if min(rx, ry) < 1e-12:
        return [("L", (end,))]
    turn = complex(*elementary.cos_sin(math.radians(angle)))
    half = (start - end) / 2 / turn
    half = complex(half.real / rx, half.imag / ry)  # From here on the ellipse is the unit circle.
    sin = modulus(half)  # Of half the shorter sweep.
    if sin > 1:
        rx, ry, half, sin = rx * sin, ry * sin, half / sin, 1
    cos = math.sqrt((1 - sin) * (1 + sin))
    centre = -1j * half * (cos / sin) * (1 if large != clockwise else -1)
    sweep = 2 * elementary.atan2(sin, cos)
    sweep = (math.tau - sweep if large else sweep) * (1 if clockwise else -1)
    count = max(1, math.ceil(abs(sweep) / (math.pi / 4) - 1e-6))  # An eighth of a turn errs by 4e-6 radii.
    step = complex(*elementary.cos_sin(sweep / count))
    handle = 4j / 3 * elementary.tan(sweep / count / 4)

    def place(spoke: complex) -> complex:
        point = centre + spoke
        return (start + end) / 2 + turn * complex(point.real * rx, point.imag * ry)

    curves: list[Segment] = []
    spoke = half - centre
    for index in range(count):
        before, spoke = spoke, spoke * step
        last = end if index == count - 1 else place(spoke)
        curves.append(("C", (place(before * (1 + handle)), place(spoke * (1 - handle)), last)))
    return curves


def box_segments(bounds: Bounds, radii: tuple[float, float]) -> list[Segment]:
    """A rectangle with rounded corners, which is an ellipse when the radii are half its sides."""
    left, top, right, bottom = bounds
    rx, ry = radii
    segments: list[Segment] = []
    for corner, before, after in (
        (complex(right, top), -rx, 1j * ry),
        (complex(right, bottom), -1j * ry, -rx),
        (complex(left, bottom), rx, -1j * ry),
        (complex(left, top), 1j * ry, rx),
    ):
        segments.append(("L" if segments else "M", (corner + before,)))
        segments += arc(corner + before, corner + after, radii, 0, False, True)
    return [*segments, ("Z", ())]


def map_segments(matrix: Matrix, segments: Sequence[Segment]) -> list[Segment]:
    return [(command, tuple(map_point(matrix, point) for point in points)) for command, points in segments]


def control_bounds(segments: Sequence[Segment]) -> Bounds:
    """A box that holds the path and its control points."""
    points = [point for _, points in segments for point in points] or [0j]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return min(xs), min(ys), max(xs), max(ys)


def write_path(segments: Sequence[Segment], extent: float) -> str:
    """Path data with just enough digits for a drawing `extent` wide."""
    digits = max(2, 5 - math.floor(math.log10(max(extent, 1e-9))))

    def number(value: float) -> str:
        return f"{round(value, digits) + 0.0:.{digits}f}".rstrip("0").rstrip(".")

    return "".join(
        command + " ".join(f"{number(point.real)} {number(point.imag)}" for point in points)
        for command, points in segments
    )


def ring_segments(points: Points) -> list[Segment]:
    """The closed path through these points."""
    corners = [complex(x, y) for x, y in points.tolist()]
    if len(corners) > 1 and corners[0] == corners[-1]:
        corners.pop()
    return [("M", (corners[0],)), *(("L", (corner,)) for corner in corners[1:]), ("Z", ())]


def flatten(segments: Sequence[Segment], tolerance: float) -> list[Subpath]:
    """Each subpath as a chain of points that stays within `tolerance` of its curves."""
    cubics: list[tuple[complex, ...]] = []
    firsts: list[int] = []
    closed: list[bool] = []
    here = 0j
    for command, points in segments:
        if command == "Z":
            closed[-1] = True
            continue
        if command == "M":
            firsts.append(len(cubics))
            closed.append(False)
        if command == "C":
            cubics.append((here, *points))
        elif command == "Q":
            cubics.append((here, (here + 2 * points[0]) / 3, (points[1] + 2 * points[0]) / 3, points[1]))
        else:
            cubics.append(points * 4)
        here = points[-1]
    if not cubics:
        return []
    p0, p1, p2, p3 = np.array(cubics).T
    bend = np.maximum(moduli(p0 - 2 * p1 + p2), moduli(p1 - 2 * p2 + p3))
    steps = np.sqrt(0.75 * bend / tolerance)  # Wang's formula
    steps *= min(1, _MAX_POINTS / max(1, steps.sum()))
    counts = np.maximum(1, np.ceil(steps)).astype(np.intp)
    ends = counts.cumsum()
    curve = np.arange(len(counts)).repeat(counts)
    t = (np.arange(1, ends[-1] + 1) - (ends - counts)[curve]) / counts[curve]
    s = 1 - t
    chain = s * s * (s * p0[curve] + 3 * t * p1[curve]) + t * t * (3 * s * p2[curve] + t * p3[curve])
    rows, starts = pairs(chain), (ends[firsts] - 1).tolist()
    return list(map(Subpath, (rows[a:b] for a, b in itertools.pairwise([*starts, None])), closed))
