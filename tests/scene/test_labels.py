import pickle

import numpy as np
import pytest
from marked import marked
from output.readers import centroid, difference, drawn, mask

import jounce as jn
from jounce._frames.frame import frame_of, still_of
from jounce._frames.staging import staged


def blank(**options):
    return jn.Scene((240, 120), background="white", **options)


def box_of(pixels, color="red"):
    rows, columns = np.nonzero(mask(pixels, color))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize("string", ["AVATAR 17", "Tgy\né fi"])
def test_a_label_looks_like_the_same_text_as_art(string):
    labelled, built = blank(), blank()
    labelled.add_label(string, position=(120, 60), color="red", font_size=36)
    left, top, right, bottom = box_of(drawn(labelled.frame(), 8))
    middle = (left + right) / 16, (top + bottom) / 16
    built.add_body(jn.text(string, fill="red", font_size=36), position=middle)
    assert difference(drawn(labelled.frame()), drawn(built.frame())) < 20


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("center", 0.5), ("right", 1)])
def test_align_says_which_part_is_at_the_position(align, share):
    scene = blank()
    scene.add_label("HOH", position=(120, 50), color="red", align=align)
    left, top, right, bottom = box_of(drawn(scene.frame()))
    assert (left + share * (right - left), (top + bottom) / 2) == pytest.approx((120, 50), abs=2.1)


@pytest.mark.parametrize("start", [(0, 0), (90_000, -70_000)])
def test_a_fixed_label_does_not_move_under_a_moving_camera_at_144_frames_a_second(start):
    scene, renderer = blank(), jn.Renderer()
    scene.add_label("Score 120", color="red")
    still = renderer.render(scene.frame())
    scene.camera.follow(scene.add_body(jn.circle(5), position=start, velocity=(731, -400), opacity=0))
    scene.camera.animate(zoom=7.3, duration=0.4)
    recording = jn.record(pickle.loads(pickle.dumps(scene)), duration=0.5)
    for index in range(72):
        scene.advance(1 / 144)
        assert np.array_equal(renderer.render(scene.frame()), still)
        assert np.array_equal(renderer.render(recording.frame(index / 144)), still)


def test_a_label_keeps_its_offset_from_a_spinning_body_between_steps_and_goes_with_it():
    scene = blank()
    body = scene.add_body(
        jn.circle(6, fill="blue"), position=(50, 80), velocity=(900, -90), angular_velocity=700
    )
    label = scene.add_label("O", body=body, position=(0, -30), color="red")
    for _ in range(9):
        scene.advance(1 / 144)
        pixels = drawn(scene.frame())
        assert centroid(pixels, "red") - centroid(pixels, "blue") == pytest.approx((0, -30), abs=0.4)
    scene.at(0, jn.actions.remove(body))
    scene.advance(0.1)
    assert label.removed
    assert drawn(scene.frame()).min() == 255


def test_a_label_in_the_scene_moves_and_grows_with_the_camera():
    scene = blank()
    scene.add_label("O", position=(100, 50), in_scene=True, color="red")
    area = mask(drawn(scene.frame()), "red").sum()
    scene.camera.zoom = 2
    assert centroid(drawn(scene.frame()), "red") == pytest.approx((80, 40), abs=0.6)
    assert mask(drawn(scene.frame()), "red").sum() == pytest.approx(4 * area, rel=0.1)


def test_labels_are_not_bodies(tmp_path):
    scene = blank()
    scene.add_label("MMM", position=(120, 60), font_size=80)
    recording = jn.record(scene, duration=0.1)
    jn.export(recording, tmp_path / "a.csv")
    assert (scene.bodies, scene.bodies_in((0, 0, 240, 120)), recording.names) == ((), [], ())
    assert (recording.positions.size, recording[0].names) == (0, ())
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 1


@pytest.mark.parametrize("background", ["white", "#101018", jn.Gradient(["navy", "black"])])
def test_the_usual_colour_stands_out(background):
    scene = jn.Scene((240, 120), background=background)
    bare = drawn(scene.frame())[..., 1].astype(int)
    scene.add_label("Score")
    assert abs(drawn(scene.frame())[..., 1] - bare).max() > 180


def test_a_label_that_changes_in_every_frame_shares_its_glyphs_and_keeps_no_old_text():
    scene = blank()
    label, arts, sizes = scene.add_label("0123456789"), set(), []
    for number in range(200):
        label.text, label.color = f"{number * 7919 % 10**6:06}", (number, 0, 0)
        label.font_size = 20 + number / 10
        arts.update(staged(still_of(scene.frame())).overlay.cast.arts)
        if number in (0, 199):
            sizes.append(len(pickle.dumps(scene)))
    assert len(arts) == 10
    assert sizes[1] == pytest.approx(sizes[0], abs=50)


def test_snapshots_and_pickles_hold_labels_trails_and_arrows():
    scene = marked()
    scene.advance(0.11)
    snapshot, early = scene.snapshot(), drawn(scene.frame())
    scene.advance(0.3)
    late = drawn(scene.frame())
    scene.restore(snapshot)
    assert np.array_equal(drawn(scene.frame()), early)
    scene.advance(0.3)
    assert np.array_equal(drawn(scene.frame()), late)

    scene = blank()
    ball = scene.add_body(jn.circle(5), velocity=(300, 0))
    handles = scene.add_label("a", body=ball), scene.add_trail(ball), scene.add_arrow(ball, "forces")
    scene.advance(0.2)
    twins = [(scene, handles), pickle.loads(pickle.dumps((scene, handles)))]
    for each, (label, trail, arrow) in twins:
        label.text, trail.width, arrow.color = "bc", 9, {"weight": "blue"}
        each.advance(0.1)
    assert np.array_equal(*(drawn(each.frame()) for each, _ in twins))


def test_joined_retimed_and_looped_recordings_keep_them():
    recording = jn.record(marked(), duration=0.5)
    assert np.array_equal(drawn(recording.retimed(0.5)[40]), drawn(recording[20]))
    assert np.array_equal(drawn((recording + recording)[50]), drawn(recording[20]))
    assert np.array_equal(drawn(pickle.loads(pickle.dumps(recording))[20]), drawn(recording[20]))
    loop = recording.looped(0.15)
    assert difference(drawn(loop[-1]), drawn(loop[0])) <= 1


def test_a_steady_label_does_not_dim_where_a_loop_closes():
    scene = blank()
    scene.add_label("Title")
    scene.camera.animate(zoom=3)
    first, *others = map(drawn, jn.record(scene, duration=0.4, fps=20).looped(0.2))
    assert all(np.array_equal(first, other) for other in others)


def test_a_fixed_label_stays_in_its_place_in_a_picture_of_another_size():
    scene = blank()
    scene.add_label("O", position=(40, 30), color="red")
    still = still_of(scene.frame())
    fitted = drawn(frame_of(still.fitted(jn.Vec2(480, 340))))
    assert difference(fitted[50:290], drawn(scene.frame(), 2)) < 8


def test_a_strobe_shows_only_the_last_words_of_a_label_that_stays_put(tmp_path):
    scene = blank()
    label = scene.add_label("WWW")
    scene.at(0.15, lambda _: setattr(label, "text", "i"))
    jn.export_strobe(scene, tmp_path / "a.png", duration=0.3, fps=10)
    jn.export(scene.frame(), tmp_path / "b.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


@pytest.mark.parametrize(
    ("string", "options", "error", "words"),
    [
        (17, {}, TypeError, "string must be"),
        ("x" * 1001, {}, ValueError, "at most 1,000"),
        ("a\a", {}, jn.ArtError, "U\\+0007"),
        ("a", {"font": "No Such Family"}, jn.ArtError, "not installed"),
        ("a", {"font_size": 0}, ValueError, "font_size"),
        ("a", {"align": "top"}, ValueError, "align"),
        ("a", {"color": "rde"}, ValueError, "colour"),
        ("a", {"position": (0, float("nan"))}, ValueError, "position"),
        ("a", {"body": "ball"}, TypeError, "body"),
    ],
)
def test_bad_labels_are_refused_and_leave_nothing(string, options, error, words):
    scene = blank()
    with pytest.raises(error, match=words):
        scene.add_label(string, **options)
    assert drawn(scene.frame()).min() == 255


def test_a_text_that_is_refused_leaves_the_old_one():
    scene = blank()
    label, before = scene.add_label("old"), drawn(scene.frame())
    with pytest.raises(jn.ArtError):
        label.text = "\ud800"
    assert label.text == "old"
    assert np.array_equal(drawn(scene.frame()), before)


def test_only_the_usual_colour_follows_the_background():
    scene = jn.Scene(background="white")
    usual, given, changed = scene.add_label("a"), scene.add_label("b", color="navy"), scene.add_label("c")
    changed.color = on_white = usual.color
    scene.background = "black"
    assert usual.color == jn.Scene(background="black").add_label("a").color != on_white
    assert (given.color, changed.color) == (scene.add_label("b", color="navy").color, on_white)
    scene.background = "white"
    assert usual.color == on_white
