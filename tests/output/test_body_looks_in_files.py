import warnings

import pytest
from dressed import dressed
from output.readers import count_in, difference, drawn
from PIL import Image

import jounce as jn


def test_vector_formats_show_the_looks(play):
    recording = jn.record(dressed(), duration=0.5)
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always")
        player = play(recording)
    assert ["a blurred shadow" in str(each.message) for each in notices] == [True] * (
        play.player != "chromium"
    )
    for moment in (0, 0.1, 0.15, 0.25, 0.4):
        assert difference(player.at(moment), drawn(recording.frame(moment))) < 24, moment


def test_sharp_shadows_tints_and_gradients_stay_vectors(play):
    play(dressed(blur=0), duration=0.2)
    assert count_in(play.file, "data:image") == 0


def test_no_hairline_shows_between_fragments(play):
    scene = jn.Scene((220, 220), background="white")
    scene.add_body(jn.rectangle((200, 200), fill="black"), position=(110, 110)).shatter(count=20)
    assert play(scene.frame()).at(0)[12:208, 12:208, :3].max() <= 1


def test_discs_of_many_tints_are_one_shape_and_need_no_filter(tmp_path):
    scene, disc = jn.Scene(), jn.circle(5, fill="gray")
    for level in range(50):
        scene.add_body(disc, position=(12 * level, 9), tint=(level, 0, 0, 200 + level))
    jn.export(scene.frame(), file := tmp_path / "a.svg")
    assert [count_in(file, tag) for tag in ("<path", "<filter", "<use")] == [1, 0, 50]


def test_lottie_says_that_it_cannot_change_the_tint_of_an_image(tmp_path):
    Image.new("RGB", (20, 20), "blue").save(tmp_path / "a.png")
    scene = jn.Scene()
    scene.add_body(jn.load_art(tmp_path / "a.png")).animate(tint="red")
    with pytest.warns(jn.JounceWarning, match="an image"), pytest.warns(match="change the tint"):
        jn.export(scene, tmp_path / "a.json", duration=0.1)


PAINTS = """
<linearGradient id="a"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
<radialGradient id="b"><stop stop-color="red"/><stop offset="1" stop-opacity="0.7"/></radialGradient>
<pattern id="c" width="8" height="8" patternUnits="userSpaceOnUse"><path d="M-1-1h10v10H-1z"/></pattern>"""


@pytest.mark.parametrize(("fills", "is_opaque"), [("a", True), ("c", True), ("ab", True), ("b", False)])
def test_a_drawing_with_an_opaque_background_makes_a_video_with_no_notice(tmp_path, fills, is_opaque):
    sheets = "".join(f'<rect width="96" height="64" fill="url(#{fill})"/>' for fill in fills)
    page = 'xmlns="http://www.w3.org/2000/svg" width="96" height="64"'
    (tmp_path / "a.svg").write_text(f'<svg {page}>{PAINTS}{sheets}<circle r="5"/></svg>')
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always")
        jn.export(jn.load_scene(tmp_path / "a.svg"), tmp_path / "a.mp4", duration=0.05)
    assert len(notices) == (not is_opaque)
