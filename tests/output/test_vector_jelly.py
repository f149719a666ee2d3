import functools
import json
import warnings
from dataclasses import replace

import numpy as np
import pytest
import shapely
from frames.scripted import Scripted
from output.readers import SvgPlayer, count_in, difference, drawn
from output.test_vector_art import DASHED, ORDINARY, STRETCHED, drawing
from PIL import Image
from raster.made_frames import body_layer, layered

import jounce as jn
from jounce._art.art import artwork_of
from jounce._frames.layers.bodies import SHIFT, STRAIN, TINT
from jounce._output.vector.bending import bender

LETTER = jn.text("R", font_size=100, fill="navy")
PENS = (
    '<path d="M8 70L20 20L30 70L50 40H70" fill="none"'
    ' stroke="teal" stroke-width="8" stroke-linecap="square"/>'
    '<path d="M45 12H72V28Z" fill="gold" stroke="#c008" stroke-width="6" stroke-miterlimit="3"/>'
)
BLURRED = '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><circle r="60" filter="url(#f)"/>'
VEILED = '<g opacity=".5"><circle cx="30" cy="40" r="28" fill="red"/><circle cx="50" cy="40" r="28"/></g>'


@pytest.fixture(scope="module")
def art(tmp_path_factory):
    """Each drawing is loaded and meshed once for all the players."""
    return functools.cache(functools.partial(drawing, tmp_path_factory.mktemp("art")))


def sway(points, t):
    """The offsets of a quadratic bend, which the skin follows."""
    x, y = np.transpose(points)
    return np.column_stack([y * y / 150 * np.sin(9 * t), x * y / 200 * np.sin(14 * t) + x * x / 300 * t])


def shear(points, t):
    return points @ np.array([[0.3, 0.2], [-0.4, -0.25]]) * np.sin(5 * t) + (3 * t, -4 * t)


def soft(bodies, t, bend=sway, **cast):
    layer = body_layer(bodies)
    meshes = tuple(art.mesh for art in layer.cast.arts)
    bends = np.concatenate([bend(mesh.nodes, t) for mesh in meshes]).astype(np.float32)
    return replace(layer, cast=replace(layer.cast, meshes=meshes, **cast), bends=bends)


def sheet(arts, bend):
    def script(t):
        bodies = [(art, 60 + 120 * (i % 5), 60 + 120 * (i // 5), 30 * t) for i, art in enumerate(arts)]
        return layered([soft(bodies, t, bend)], size=(600, 120 * ((len(arts) + 4) // 5)), background="white")

    return script


def swaying_letter(t):
    return layered([soft([(LETTER, 50 + 9 * t, 50, 40 * t)], t)], background="white")


def test_an_outline_is_within_three_quarters_of_a_pixel_in_every_frame(tmp_path, page):
    jn.export(Scripted(swaying_letter), tmp_path / "a.svg", duration=0.5, scale=2)
    SvgPlayer(tmp_path / "a.svg", page)
    shown = page.evaluate(
        """() => [...Array(30).keys()].map(n => {
            document.documentElement.pauseAnimations();
            document.documentElement.setCurrentTime(n / 60);
            const path = document.querySelector("path"), matrix = document.querySelector("use").getCTM();
            const step = path.getTotalLength() / 12;
            const places = [...Array(12).keys()].map(k => (k + n * 0.382 % 1) * step);
            const points = places.map(at => path.getPointAtLength(at).matrixTransform(matrix));
            return points.flatMap(p => [p.x, p.y]);
        })"""
    )
    rest = shapely.transform(LETTER.outline, lambda p: p - artwork_of(LETTER).origin).boundary.segmentize(1)
    for number, points in enumerate(shown):
        t = number / 60
        local = (np.reshape(points, (-1, 2)) @ (1, 1j) / 2 - (50 + 9 * t + 50j)) / np.exp(
            1j * np.radians(40 * t)
        )
        wanted = shapely.transform(rest, lambda p, t=t: p + sway(p, t))
        assert 2 * shapely.distance(wanted, shapely.points(local.real, local.imag)).max() <= 0.75


def test_a_disc_never_has_a_kink_and_costs_nothing_at_rest(tmp_path):
    def keyframes(seconds):
        source = Scripted(lambda t: layered([soft([(disc, 50, 50)], min(t, 0.5))]))
        jn.export(source, tmp_path / "a.json", duration=seconds)
        (layer,) = json.loads((tmp_path / "a.json").read_text())["assets"][0]["layers"]
        return [key["s"][0] for key in layer["shapes"][0]["it"][0]["ks"]["k"]]

    disc = jn.circle(45)
    shapes = keyframes(1)
    assert len(keyframes(4)) == len(shapes) < 20
    for shape in shapes:
        arriving, leaving = (np.array(shape[side]) @ (1, 1j) for side in "io")
        assert len(leaving) < 16
        assert abs(np.angle(-leaving / arriving, deg=True)).max() < 2


def test_fills_strokes_and_clips_bend_as_in_pixels(play, art):
    contents = [each for each in ORDINARY if "Gradient" not in each] + [DASHED, STRETCHED, PENS, VEILED]
    script = sheet([*map(art, contents), LETTER], sway)
    assert difference(play(Scripted(script), duration=0.3, fps=20).at(0.25), drawn(script(0.25))) < 36


def test_gradients_follow_a_stretch(play, art):
    script = sheet([art(each) for each in ORDINARY if "Gradient" in each], shear)
    assert difference(play(Scripted(script), duration=0.3, fps=20).at(0.25), drawn(script(0.25))) < 36


def test_what_cannot_bend_stretches_with_one_notice(play, art, tmp_path):
    Image.radial_gradient("L").resize((60, 60)).save(tmp_path / "a.png")
    script = sheet([jn.load_art(tmp_path / "a.png")] * 2 + [art(BLURRED)], shear)
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always")
        player = play(Scripted(script), duration=0.3, fps=20)
    assert sum("cannot bend an image or a filter, so" in str(each.message) for each in notices) == 1
    assert difference(player.at(0.25), drawn(script(0.25))) < 70


def test_a_dressed_body_turns_soft_and_rigid_under_a_moving_camera(play):
    graded = jn.circle(30, fill=jn.Gradient(["blue", "lime"]))

    def script(t):
        bodies = [(LETTER, 60, 60, 20, 1 - t, 1 - t), (graded, 150, 60, 200 * t, 1 + t)]
        layer = soft(bodies, t) if 0.05 < t < 0.25 else body_layer(bodies)
        guises = np.zeros((2, SHIFT.stop))
        guises[:, TINT], guises[:, STRAIN] = (2 * t, 0, 0, 2 * t), (t, -t / 2)
        cast = replace(layer.cast, shadows=(jn.Shadow((5, 8), 0, "teal"),) * 2, z_orders=(0, 0))
        return layered(
            [replace(layer, cast=cast, guises=guises)], size=(220, 120), background="white", zoom=1 + t / 3
        )

    player = play(Scripted(script), duration=0.4, fps=10)
    for moment in (0.2, 0.3):
        assert difference(player.at(moment), drawn(script(moment))) < 36, moment


def test_a_blurred_shadow_shares_its_path_in_svg_and_is_stretched_in_lottie(tmp_path, page):
    def script(t):
        layer = soft([(LETTER, 60, 50)], t, shadows=(jn.Shadow(blur=6, color="red"),), z_orders=(0,))
        return layered([layer], size=(120, 120), background="white")

    jn.export(Scripted(script), file := tmp_path / "a.svg", duration=0.3)
    assert count_in(file, "<path") == 1
    assert difference(SvgPlayer(file, page).at(0.2), drawn(script(0.2))) < 36
    with pytest.warns(match="embedded as pictures"), pytest.warns(match="cannot bend a blurred shadow"):
        jn.export(Scripted(script), tmp_path / "a.json", duration=0.3)


def test_too_much_is_refused_or_stretched(tmp_path, monkeypatch):
    monkeypatch.setattr(bender, "MAX_CURVES", 20)
    with pytest.raises(jn.ExportError, match="at most 20 curves"):
        jn.export(Scripted(swaying_letter), tmp_path / "a.svg", duration=0.2)
    monkeypatch.setattr(bender, "MOST_SAMPLES", 20)
    with pytest.warns(jn.JounceWarning, match="very intricate art"):
        jn.export(Scripted(swaying_letter), tmp_path / "a.svg", duration=0.2)
