import json

import numpy as np
from marked import marked
from output.readers import count_in, difference, drawn

import jounce as jn


def test_players_draw_labels_trails_and_arrows_as_the_renderer_does(play):
    recording = jn.record(marked(), duration=0.5, fps=20)
    player = play(recording, scale=1.5)
    for index in (1, 3, 5, 8):
        assert difference(player.at(index / 20), drawn(recording[index], 1.5)) < 40


def test_a_fixed_label_does_not_move_between_the_keyframes_of_the_camera(play):
    scene = jn.Scene((240, 120), background="white")
    scene.add_label("Score 120")
    scene.camera.animate(position=(9000, 500), zoom=6, duration=0.5)
    player = play(scene, duration=0.5, fps=10)
    first = player.at(0)
    assert first.min() < 99
    assert all(np.array_equal(player.at(seconds), first) for seconds in (0.07, 0.26, 0.39))


def test_a_counter_holds_each_digit_once(tmp_path):
    scene = jn.Scene()
    label = scene.add_label("0")
    scene.on("step", lambda scene: setattr(label, "text", f"{scene.time * 7777:.0f}"))
    recording = jn.record(scene, duration=1)
    for name in ("a.svg", "a.json"):
        jn.export(recording, tmp_path / name)
    assert count_in(tmp_path / "a.svg", "<path") == 10
    assert len(json.loads((tmp_path / "a.json").read_bytes())["assets"]) == 10
