"""The bends of soft bodies stay with their bodies, whatever is done to frames."""

import numpy as np
import pytest
from frames.scripted import Scripted
from raster.made_frames import bent, body_layer, layered

import jounce as jn
from jounce._frames.frame import still_of
from jounce._frames.layers import BodyLayer
from jounce._frames.layers.matching import Later
from jounce._frames.strobe import strobe

ARTS = {1: jn.circle(9), 2: jn.rectangle((40, 8)), 3: jn.rectangle((12, 12))}


def shifted(shifts):
    """By id, how far to the right all of a body's nodes are moved. None is a rigid body."""
    layer = body_layer([(ARTS[id_], 50, 25 * id_) for id_ in shifts], ids=list(shifts))
    maps = [None if by is None else lambda z, by=by: z + by for by in shifts.values()]
    return bent(layer, *maps) if any(maps) else layer


def shifts_of(layer):
    if layer.bends is None:
        return [None] * len(layer.states)
    each = np.split(layer.bends[:, 0], layer.cast.bend_starts[1:-1])
    assert all(np.ptp(own) < 1e-4 for own in each if len(own))
    return [round(float(own[0]), 3) if len(own) else None for own in each]


def test_bends_are_blended_by_id_and_a_body_that_turns_rigid_keeps_its_shape():
    before, later = shifted({1: 2, 2: 4, 3: None}), Later([shifted({3: 8}), shifted({2: 12, 1: None})])
    assert shifts_of(before.blend(later, 0.25)) == [2, 6, None]
    assert before.travel(later) == pytest.approx(8)


def test_layers_are_joined_and_thinned_with_their_bends():
    whole = BodyLayer.joined([shifted({1: 2}), shifted({3: None}), shifted({2: 4})])
    assert shifts_of(whole) == [2, None, 4]
    assert shifts_of(whole.only(np.array([False, True, True]))) == [None, 4]
    assert whole.only(np.array([False, True, False])).cast.meshes == ()


def test_a_strobe_shows_a_body_that_only_bends():
    flashes = [still_of(layered([shifted({1: by, 2: 1})])) for by in (0, 5)]
    assert shifts_of(strobe(flashes).bodies) == [0, 5, 1]


def test_a_recording_keeps_bends_through_its_edits():
    def moment(t):
        return layered([shifted({1: 10 * t, 2: 3 if t > 0.5 else None})])

    recording = jn.record(Scripted(moment), duration=1, fps=10)
    assert shifts_of(still_of(recording.frame(0.25)).bodies) == [2.5, None]
    assert shifts_of(still_of(recording[::-1].frame(0.25)).bodies) == [7.5, 3]
    assert shifts_of(still_of((recording + recording).frame(1.85)).bodies) == [8.5, 3]
    assert shifts_of(still_of(recording.retimed(0.5).frame(0.5)).bodies) == [2.5, None]
    loop = recording.looped(0.2)
    assert shifts_of(still_of(loop[-1]).bodies)[0] == shifts_of(still_of(loop[0]).bodies)[0] == 2
    assert np.array_equal(*(jn.Renderer().render(loop[index]) for index in (0, -1)))
