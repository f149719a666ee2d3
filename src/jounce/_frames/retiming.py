"""Playing a reel faster or slower."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from jounce._base import checks
from jounce._frames.layers import BodyLayer
from jounce._frames.layers.bodies import states_of
from jounce._frames.layers.matching import shared_rows
from jounce._frames.reel import Reel
from jounce._frames.sampler import MAX_DURATION
from jounce._frames.still import Still
from jounce._sound.impacts import Gate

Speed = float | Callable[[float], float]

_SLOWEST, _FASTEST = 1e-3, 1e3
_PROBES = 4  # How often a function is asked for each frame.
# A bounce changes a velocity by more than this share of its sizes before and after, and by more than so many
# frames of gravity. Any other change counts as steady if it is centred on the frame, to within this share.
_BOUNCE_SHARE, _BOUNCE_FALLS, _CENTRED = 0.3, 2.5, 0.05


def retimed(reel: Reel, speed: Speed, fps: float) -> Reel:
    """Both ends are kept, so all is stretched by up to half a frame, to a whole number of them."""
    old = np.linspace(0, reel.duration, (len(reel) - 1) * _PROBES + 1)
    if callable(speed):
        middles = ((old[1:] + old[:-1]) / 2).tolist()
        speeds = np.array([_check_speed(f"the speed at {time:.3g} s", speed(time)) for time in middles])
    else:
        speeds = np.full(len(old) - 1, _check_speed("speed", speed))
    if len(reel) == 1:
        return Reel.of([reel[0]], fps, reel.impacts, moments=reel.moments)
    new = np.r_[0, np.cumsum(np.diff(old) / speeds)]
    check_length(new[-1], "Give a higher speed, or slice the recording first.")
    count = max(1, round(new[-1] * fps))
    new *= count / fps / new[-1]
    times = np.arange(count + 1) / fps
    sources = np.interp(times, new, old) * reel.fps
    places = [reel.locate(place) for place in sources.tolist()]
    moments = np.interp(sources, np.arange(len(reel)), reel.moments).tolist()
    paces = np.interp(times, (new[1:] + new[:-1]) / 2, np.diff(old) / np.diff(new))
    stills = (
        _paced(_between(reel, *place), pace, time)
        for place, pace, time in zip(places, paces.tolist(), (reel[0].time + times).tolist(), strict=True)
    )
    cuts = np.searchsorted([index for index, _ in places], sorted(reel.cuts)).tolist()
    if reel.impacts is None:
        return Reel.of(stills, fps, None, cuts, moments)
    heard = np.array([impact.time for impact in reel.impacts])
    heard = np.where(heard < 0, heard / paces[0], np.interp(heard, old, new))
    impacts = [x._replace(time=time) for x, time in zip(reel.impacts, heard.tolist(), strict=True)]
    return Reel.of(stills, fps, Gate().admit(impacts) if paces.max() > 1.01 else impacts, cuts, moments)


def check_length(seconds: float, remedy: str) -> None:
    if seconds > MAX_DURATION + 1e-6:
        raise ValueError(f"It would last {seconds:,.0f} s, but the limit is {MAX_DURATION:,} s. {remedy}")


def _check_speed(name: str, value: float) -> float:
    speed = checks.number(name, value)
    if not _SLOWEST <= speed <= _FASTEST:
        remedy = " Reverse a recording with [::-1]." if speed < 0 else ""
        raise ValueError(f"{name} must be from {_SLOWEST:g} to {_FASTEST:g}, not {speed:g}.{remedy}")
    return speed


def _paced(still: Still, pace: float, time: float) -> Still:
    """Gravity is scaled with the velocities, so that energies still add up."""

    def scaled(layer: BodyLayer) -> BodyLayer:
        states = states_of(layer.numbers.copy())
        for field in ("velocity", "angular_velocity"):
            states[field] = layer.states[field] * pace
        return replace(layer, states=states)

    layers = tuple(scaled(layer) if isinstance(layer, BodyLayer) else layer for layer in still.layers)
    return replace(still, time=time, gravity=still.gravity * pace**2, layers=layers)


def _between(reel: Reel, index: int, share: float) -> Still:
    """As `Still.blend`, but bodies keep to their arcs, and go all the way into their bounces."""
    before = reel[index]
    if not share:
        return before
    after, step = reel[index + 1], 1 / reel.fps
    blended, target = before.blend(after, share), after.bodies
    layers = list(blended.layers)
    for number, (start, layer) in enumerate(zip(before.layers, layers, strict=True)):
        if isinstance(start, BodyLayer) and isinstance(layer, BodyLayer):
            here, there = shared_rows(start.cast.ids, target.cast.ids)
            first, last, states = start.states[here], target.states[there], states_of(layer.numbers.copy())
            pace = (last["center_of_mass"] - first["center_of_mass"]) / step
            fall = before.gravity.length * step
            aside, velocities = _path(first["velocity"], last["velocity"], pace, fall, share)
            pace = (last["angle"] - first["angle"])[:, None] / step
            spins = first["angular_velocity"][:, None], last["angular_velocity"][:, None]
            turn, spin = _path(*spins, pace, 0, share)
            for field, change in (("position", aside), ("center_of_mass", aside), ("angle", turn[:, 0])):
                states[field][here] += change * step
            states["velocity"][here], states["angular_velocity"][here] = velocities, spin[:, 0]
            layers[number] = replace(layer, states=states)
    return replace(blended, layers=tuple(layers))


def _path(
    first: NDArray[np.float64],
    last: NDArray[np.float64],
    mean: NDArray[np.float64],
    fall: float,
    share: float,
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The offset from the straight way over one unit of time, and the velocity, from the three velocities.

    The velocity changes either steadily, or all at once at the moment that gives the right mean. For a body
    that was put somewhere else, that moment is at an end, and the way is straight.
    """
    change = last - first
    size, *speeds = (np.linalg.norm(each, axis=1, keepdims=True) for each in (change, first, last))
    moment = (((last - mean) * change).sum(axis=1, keepdims=True) / np.maximum(size**2, 1e-18)).clip(0, 1)
    bounces = size > np.maximum(_BOUNCE_SHARE * sum(speeds), _BOUNCE_FALLS * fall)
    steady = ~bounces & (abs(moment - 0.5) < _CENTRED)
    lag = np.where(steady, share * (1 - share) / 2, np.minimum(share * (1 - moment), moment * (1 - share)))
    return -change * lag, first + change * np.where(steady, share, share > moment)
