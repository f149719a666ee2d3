"""How far joints give."""

import numpy as np

import jounce as jn

LONGEST = 50  # In px. A longer rod or rope may stretch no further than one of this length.


def _beyond(values, limits):
    return np.maximum(limits[0] - values, values - limits[1])


def _errors(motion, joint):
    """The name and the values of each thing that the joint should keep at or below zero."""
    turned = np.degrees(motion.turned(joint.a) - motion.turned(joint.b))
    if isinstance(joint, jn.Hinge | jn.Weld):
        yield "gap", abs(motion.span(joint))
    if isinstance(joint, jn.Hinge) and joint.limits:
        yield "turn past limit", _beyond(turned, joint.limits)
    if isinstance(joint, jn.Weld | jn.Slider):
        yield "twist", abs(turned)
    if isinstance(joint, jn.Slider | jn.Wheel):
        travel = motion.travel(joint)
        yield "gap", abs(travel.imag)
        if joint.limits:
            yield "slide past limit", _beyond(travel.real, joint.limits)
    if isinstance(joint, jn.Gear):
        yield "twist", abs(np.degrees(joint.ratio * motion.turned(joint.a) + motion.turned(joint.b)))
    if isinstance(joint, jn.Rack):  # Upright, on the left of its pinion.
        yield "gap", abs(motion.span(joint).imag - motion.turned(joint.a) * joint.a.art.size.x / 2)
    if isinstance(joint, jn.Hinge) and joint.ratchet:
        teeth = turned / joint.ratchet
        yield "turn past limit", (np.floor(np.maximum.accumulate(teeth)) - teeth) * abs(joint.ratchet)
    if isinstance(joint, jn.Pulley):
        a, b = (
            abs(motion.follow(body, anchor) - complex(*point))
            for body, anchor, point in zip((joint.a, joint.b), motion.anchors[joint], joint.over, strict=True)
        )
        yield "stretch", 100 * (a + joint.ratio * b - joint.length) / LONGEST
    if isinstance(joint, jn.Rod | jn.Rope):
        stretch = 100 * (abs(motion.span(joint)) - joint.length) / min(joint.length, LONGEST)
        yield "stretch", abs(stretch) if isinstance(joint, jn.Rod) else stretch


def measure(motion):
    worst = {}
    for i, joint in enumerate(motion.anchors):
        for name, values in _errors(motion, joint):
            reading = motion.worst(np.maximum(values, 0), f"joint {i}, a {type(joint).__name__}")
            worst[name] = max(worst.get(name, reading), reading)
    return worst


def measure_soft(motion):
    """Only lengths, since a joint holds the angle of the part where it is, and not of the bulk."""
    worst = motion.worst([0])
    for i, joint in enumerate(motion.anchors):
        if isinstance(joint, jn.Hinge | jn.Weld | jn.Rod | jn.Rope):
            gaps = abs(motion.span(joint)) - getattr(joint, "length", 0)
            worst = max(worst, motion.worst(gaps, f"joint {i}, a {type(joint).__name__}"))
    return {"soft gap": worst}
