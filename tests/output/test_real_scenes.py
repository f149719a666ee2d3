import numpy as np
import pytest
from output.clips import HOOKS, worst_offset
from output.readers import PixelPlayer, difference, drawn

import jounce as jn


def hooks():
    scene = jn.Scene(size=(300, 200), background="white")
    scene.add_walls()
    for index, hook in enumerate(HOOKS):
        body = scene.add_body(hook, position=(70 + 80 * index, 60), angular_velocity=500, restitution=0.4)
    scene.add_joint(jn.Spring(body, None, anchor_b=(230, 10), color="gray"))
    scene.camera.animate(position=(160, 120), zoom=0.9)
    return scene


def test_a_simulated_scene_plays_the_same_as_vectors(play):
    recording = jn.record(hooks(), duration=1)
    player = play(hooks(), duration=1)
    assert worst_offset(player, recording.frame) < 0.5
    assert difference(player.at(0.5), drawn(recording.frame(0.5))) < 64  # An edge that is one pixel out.


def test_a_recording_exports_as_its_scene_does_at_any_rate(tmp_path):
    jn.export(hooks(), tmp_path / "scene.apng", duration=1, fps=25)
    jn.export(jn.record(hooks(), duration=1), tmp_path / "recording.apng", fps=25)
    direct, recorded = (PixelPlayer(tmp_path / f"{name}.apng").pictures for name in ("scene", "recording"))
    assert max(difference(*pair) for pair in zip(direct, recorded, strict=True)) < 16


@pytest.mark.parametrize("suffix", ["svg", "json"])
def test_five_letters_falling_for_four_seconds_take_under_50_kb(tmp_path, suffix):
    scene = jn.Scene(size=(640, 360), background="white")
    scene.add_walls()
    scene.add_parts(
        jn.text("Hello", font_size=130), position=(320, 60), angular_velocity=200, restitution=0.5
    )
    jn.export(scene, file := tmp_path / f"hello.{suffix}", duration=4)
    assert file.stat().st_size < 50_000


def test_with_no_duration_an_export_ends_when_the_scene_rests(tmp_path):
    scene = jn.Scene(size=(100, 400), background="white")
    scene.add_walls()
    scene.add_body(jn.rectangle((20, 20)), position=(50, 10))
    jn.export(scene, tmp_path / "clip.gif")
    assert scene.at_rest
    assert np.sqrt(2 * 380 / 980) < scene.time < 3
    assert PixelPlayer(tmp_path / "clip.gif").duration == pytest.approx(scene.time, abs=0.02)
