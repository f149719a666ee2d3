"""Arithmetic that rounds alike on every platform. Sines, logarithms and the like are in `_core.elementary`.

A float's `**`, a complex number's `abs` and NumPy's `hypot` call the platform's maths library. NumPy fuses
the multiplications and additions of a complex product on some processors.
"""

from __future__ import annotations

import math
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

TINY = 1e-300  # The least divisor, for one that may be zero.

_Item = TypeVar("_Item", bound=np.generic)
_Reals: TypeAlias = NDArray[np.float64]
_Complexes: TypeAlias = NDArray[np.inexact[Any]]


def power(base: float, exponent: int) -> float:
    """For a small exponent that is not negative."""
    return math.prod((base,) * exponent, start=1.0)


def modulus(vector: complex) -> float:
    return math.hypot(vector.real, vector.imag)  # CPython computes this itself.


def hypot(x: _Reals, y: _Reals) -> _Reals:
    """For lengths from 1e-150 to 1e150, whose squares are in range."""
    return np.sqrt(x * x + y * y)


def moduli(vectors: _Complexes) -> _Reals:
    return hypot(vectors.real, vectors.imag)


def unit(vectors: _Complexes) -> NDArray[np.complex128]:
    """Zero stays zero."""
    directions: NDArray[np.complex128] = vectors / np.maximum(moduli(vectors), TINY)
    return directions


def rolled(values: NDArray[_Item], steps: int) -> NDArray[_Item]:
    """`np.roll` by one step either way, without its 10 µs of overhead."""
    return np.concatenate((values[-steps:], values[:-steps]))


def dot(first: _Complexes, second: _Complexes) -> _Reals:
    """The real part of `first.conj() * second`."""
    products: _Reals = first.real * second.real + first.imag * second.imag
    return products


def cross(first: _Complexes, second: _Complexes) -> _Reals:
    """The imaginary part of `first.conj() * second`."""
    areas: _Reals = first.real * second.imag - first.imag * second.real
    return areas
