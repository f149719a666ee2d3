import pickle

import numpy as np
import pytest
from frames.scripted import Scripted, cast_frame
from raster.made_frames import batch, body_layer, frame, layered, line, lines_of, particles_of

import jounce as jn
from jounce._frames.frame import still_of
from jounce._frames.layers import BodyLayer

BALL = jn.circle(5)


def fall(t):
    return frame([(BALL, 10 + 30 * t, 50 * t * t, 500 * t, 1, 1, 30, 100 * t, 500)], background="white")


def test_a_recording_holds_both_ends_exactly_and_advances_the_scene():
    recording = jn.record(scene := Scripted(fall), duration=3)
    assert (len(recording), recording.fps, recording.duration, scene.time) == (181, 60, 3, pytest.approx(3))
    for moment in recording:
        assert np.array_equal(still_of(moment).bodies.numbers, still_of(fall(moment.time)).bodies.numbers)
    assert recording.times == pytest.approx([moment.time for moment in recording])


def test_slices_keep_their_times():
    part = jn.record(Scripted(fall), duration=2)[30:91:2]
    assert (part.fps, part.duration) == (30, 1)
    assert part.times[[0, -1]] == pytest.approx([0.5, 1.5])
    assert part.positions[:, 0, 1] == pytest.approx(50 * part.times**2)


def test_a_reversed_recording_is_the_motion_with_time_turned_round():
    recording = jn.record(Scripted(fall), duration=2)[30:]
    backwards = recording[::-1]
    assert backwards.times == pytest.approx(recording.times)
    assert np.array_equal(backwards.positions, recording.positions[::-1])
    slopes = np.gradient(backwards.positions, backwards.times, axis=0, edge_order=2)
    assert backwards.velocities == pytest.approx(slopes, abs=1e-4)
    assert (backwards.angular_velocities == -500).all()
    assert np.array_equal(backwards[::-1].velocities, recording.velocities)


def test_frames_between_are_interpolated_by_identity():
    def script(t):
        bodies = {1: (BALL, 0, 0), 2: (BALL, 100 * t, 0, 900 * t)}
        dots = batch([(0, 0), (40 * t, 0)], 2, "red")
        if t:
            del bodies[1]
            dots = batch([(40 * t, 0)], 2, "red")._replace(serials=np.uint32([1]))
        return cast_frame(bodies, lines=[line([(0, 0), (8 * t, 0)])], particles=[dots], zoom=1 + t)

    middle = jn.record(Scripted(script), duration=1, fps=1).frame(0.25)
    assert middle.positions.tolist() == [[0, 0], [25, 0]]
    assert (middle.time, middle.angles[1], still_of(middle).view.zoom) == (0.25, 225, 1.25)
    assert lines_of(middle)[0].points[1, 0] == 2
    assert particles_of(middle)[0].positions.tolist() == [[0, 0], [10, 0]]


def test_arrays_have_nan_where_a_body_is_absent():
    def script(t):
        return cast_frame({5: (BALL, 1, 2)} | ({2: (BALL, 3, 4)} if t == 1 else {}), names={2: "brief"})

    recording = jn.record(Scripted(script), duration=2, fps=1)
    assert recording.names == ("brief", None)
    np.testing.assert_equal(recording.positions[..., 0], [[np.nan, 1], [3, 1], [np.nan, 1]])
    assert np.isnan(recording.kinetic_energies[0, 0])


def test_bodies_that_do_not_move_take_almost_no_memory():
    heap = body_layer([(BALL, i, 0) for i in range(500)])

    def script(t):
        states = heap.states.copy()
        states["position"][0, 1] = t
        return layered([BodyLayer(heap.cast, states)])

    recording = jn.record(Scripted(script), duration=4)
    copy = pickle.dumps(recording)
    assert len(copy) < len(recording) * heap.states.nbytes / 30
    assert np.array_equal(pickle.loads(copy).positions, recording.positions)


def test_with_no_duration_it_runs_until_rest_or_says_that_it_gave_up():
    assert jn.record(Scripted(fall, rests_at=2.5), fps=10).duration == 2.5
    with pytest.warns(jn.JounceWarning, match="still moving after 30 s"):
        assert jn.record(Scripted(fall), fps=2).duration == 30


def test_a_longer_export_holds_the_last_frame(tmp_path):
    jn.export(jn.record(Scripted(fall), duration=1), tmp_path / "data.csv", duration=2, fps=2)
    table = np.genfromtxt(tmp_path / "data.csv", delimiter=",", names=True)
    assert table["x"].tolist() == [10, 25, 40, 40, 40]
    assert table["time"].tolist() == [0, 0.5, 1, 1.5, 2]


def test_misuse_is_named():
    recording = jn.record(Scripted(fall), duration=0.1)
    with pytest.raises(IndexError, match="no frame 7 in a recording of 7"):
        recording[7]
    with pytest.raises(TypeError, match="Multiply seconds by its fps"):
        recording[0.5:1]
    with pytest.raises(ValueError, match="holds none"):
        recording[5:2]
    with pytest.raises(ValueError, match="seconds must be at most"):
        recording.frame(1)
    with pytest.raises(TypeError, match="scene must be a Scene"):
        jn.record(recording)
    with pytest.raises(ValueError, match="read-only"):
        recording.positions[0] = 0
