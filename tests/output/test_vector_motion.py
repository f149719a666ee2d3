import json

import numpy as np
import pytest
from frames.scripted import Scripted, cast_frame
from lxml import etree
from output.clips import HOOKS, tumble, tumbling, worst_offset
from output.readers import SvgPlayer, centroid, count_in, difference, drawn, mask, screenshot
from raster.made_frames import batch, frame, interleaved, line

import jounce as jn
from jounce._frames.frame import still_of

RED, BLUE = (jn.rectangle((40, 40), fill=color) for color in ("red", "blue"))


def test_bodies_are_in_place_and_the_length_is_right(play):
    player = play(tumbling(), duration=1, scale=1.5)
    assert player.duration == pytest.approx(1, abs=1 / 60 + 1e-6)
    assert worst_offset(player, scale=1.5) < 0.5


def test_a_body_that_spins_many_turns_never_spins_backwards(play):
    """At 10 frames a second it turns 300 degrees between frames, which looks like 60 degrees back."""

    def spin(t):
        return frame([(HOOKS[0], 50, 50, 3000 * t)], background="white")

    moments = [0.3, 0.4] if play.player == "rlottie" else [0.31, 0.33, 0.36, 0.39]  # It shows whole frames.
    assert worst_offset(play(Scripted(spin), duration=1, fps=10), spin, moments, colors=["red"]) < 0.5


def test_every_corner_stays_within_a_quarter_pixel(tmp_path, page):
    jn.export(tumbling(), tmp_path / "clip.svg", duration=1, scale=2)
    SvgPlayer(tmp_path / "clip.svg", page)
    matrices = page.evaluate(
        """() => {
            const svg = document.documentElement, bodies = [...svg.lastElementChild.querySelectorAll("use")];
            svg.pauseAnimations();
            return [...Array(60).keys()].map(n => {
                svg.setCurrentTime(n / 60);
                return bodies.map(body => { const m = body.getCTM(); return [m.a, m.b, m.e, m.f] });
            });
        }"""
    )
    corners = 20 * np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
    for number, rows in enumerate(matrices):
        moment = tumble(number / 60)
        for (a, b, e, f), (x, y, angle, size) in zip(rows, still_of(moment).bodies.poses, strict=True):
            in_scene = complex(x, y) + corners * size * np.exp(1j * np.radians(angle))
            wanted = 2 * (
                (in_scene - complex(*still_of(moment).view.center)) * still_of(moment).view.zoom + 120 + 80j
            )
            assert abs(complex(e, f) + corners * complex(a, b) - wanted).max() <= 0.25


def test_bodies_appear_fade_change_places_and_vanish_on_their_frame(play):
    def story(t):
        bodies = {1: (RED, 40, 50), 2: (BLUE, 60, 50, 0, 1, min(1, 0.25 + t))}
        order = [1] if t < 0.2 else [1, 2] if t < 0.4 else [2, 1] if t < 0.7 else [2]
        return cast_frame({i: bodies[i] for i in order}, background="white" if t < 0.5 else "gold")

    player = play(Scripted(story), duration=1, fps=10)
    for t in (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.9):
        assert difference(player.at(t), drawn(story(t))) < 8, t


def test_ropes_and_guides_move_behind_and_in_front(play):
    def swing(t):
        rope = line([(10, 10), (50, 40 + 30 * np.sin(3 * t)), (90, 20 + 60 * t)], "lime", 5)
        guide = line([(20 + 20 * i, 35 + 30 * t) for i in range(4)], "blue", 8, dotted=True)
        return frame([(RED, 50, 50)], background="white", lines=[rope], front=[guide._replace(id=1)])

    player = play(Scripted(swing), duration=1)
    assert max(difference(player.at(t), drawn(swing(t))) for t in (0, 0.4, 0.9)) < 30


def test_layers_keep_any_order_even_when_it_changes(play):
    player = play(Scripted(interleaved), duration=1, fps=10)
    for t in (0, 0.4, 0.5, 0.9):
        assert difference(player.at(t), drawn(interleaved(t))) < 30, t


def test_particles_fly_and_change(play):
    chip = jn.rectangle((20, 10), fill="white")

    def sparks(t):
        dot = batch([(20 + 60 * t, 20 + 20 * t * t)], 10 + 8 * t, (255, 0, round(100 * t), 255))
        confetti = batch([(80 - 60 * t, 60)], 30, "lime", art=chip, angles=200 * t)._replace(id=1)
        streak = batch([(60 + 20 * t, 90)], 6, "blue", tails=[(20 + 20 * t, 90)])._replace(id=2)
        return frame(background="white", particles=[dot, confetti, streak] if t > 0.05 else [])

    player = play(Scripted(sparks), duration=1)
    assert (player.at(0) == 255).all()
    for t in (0.2, 0.8):
        seen, wanted = player.at(t), drawn(sparks(t))
        assert difference(seen[:80], wanted[:80]) < 30
        assert centroid(seen, "blue") == pytest.approx(centroid(wanted, "blue"), abs=4)


def test_fading_particles_leave_the_background_as_it_is(play):
    scene = jn.Scene((200, 200), gravity=(0, 0), background="navy")
    scene.add_burst(jn.Particle(glow=False, speed=20, lifetime=1), count=60)
    assert tuple(play(scene, duration=1, fps=10).at(0.8)[1, 1, :3]) == (0, 0, 128)


def test_too_many_particles_are_sampled_fairly_with_a_notice(tmp_path):
    def flood(t):
        xs = np.arange(4000 if t < 0.05 else 8000)
        return frame(particles=[batch(np.column_stack([xs, 0 * xs + 5]), 2, "red")])

    with pytest.warns(jn.JounceWarning, match="at most 2,000 particles"):
        jn.export(Scripted(flood), tmp_path / "clip.json", duration=0.2, fps=10)
    dots = json.loads((tmp_path / "clip.json").read_text())["layers"][1:]
    assert len(dots) == 2000
    assert all(dot["op"] == 2 for dot in dots)
    assert np.histogram([dot["ks"]["p"]["x"]["k"] for dot in dots], 4)[0] == pytest.approx([500] * 4, abs=75)


@pytest.mark.parametrize(("suffix", "animation"), [("svg", "<animate"), ("json", '"a":1')])
def test_a_body_at_rest_costs_no_keyframes(tmp_path, suffix, animation):
    jn.export(tumble(0.3), file := tmp_path / f"clip.{suffix}", duration=10)
    assert count_in(file, animation) == 0


def test_an_svg_plays_in_an_img_tag_and_can_stop_at_its_end(tmp_path, page):
    slide = Scripted(lambda t: frame([(RED, 20 + 100 * min(t, 0.5), 50)], background="white"))
    jn.export(slide, file := tmp_path / "clip.svg", duration=1, loop=False)
    # Without its plain transform, the square can reach its place only by playing.
    root = etree.parse(file)
    etree.strip_attributes(root.getroot()[-1], "transform")
    root.write(file)
    (tmp_path / "page.html").write_text("<body style='margin:0'><img src=clip.svg>")
    page.goto((tmp_path / "page.html").as_uri())
    for _ in range(100):
        page.wait_for_timeout(100)
        if mask(screenshot(page, (100, 100)), "red")[50, 89]:
            break
    page.wait_for_timeout(700)
    assert centroid(screenshot(page, (100, 100)), "red") == pytest.approx((70, 50), abs=0.5)


def test_a_program_that_plays_no_animation_shows_the_last_frame(tmp_path):
    from jounce._art.rasterize import render_svg

    jn.export(tumbling(), tmp_path / "clip.svg", duration=0.5)
    seen = np.array(render_svg((tmp_path / "clip.svg").read_text()).convert("RGBA"))
    assert difference(seen, drawn(tumble(0.5))) < 30


def test_names_stay_text(tmp_path):
    name = '</title><script>alert("é")</script>&\\'
    named = cast_frame({1: (RED, 50, 50)}, names={1: name + "\x07\ud800"})
    jn.export(named, svg := tmp_path / "still.svg")
    assert etree.parse(svg).findtext(".//{*}title") == name
    jn.export(named, lottie := tmp_path / "still.json")
    assert json.loads(lottie.read_text())["layers"][1]["nm"].startswith(name)
    assert count_in(svg, "<script") == count_in(lottie, "<") == 0


def test_a_body_that_is_struck_again_and_again_is_in_place_in_every_player(play):
    """Blows bring out the lopsided eases, which players have to solve by iteration."""
    random = np.random.default_rng(3)
    speeds = np.repeat(random.normal(0, 5, (30, 2)), random.choice([1, 1, 3, 6], 30), axis=0)
    places = 150 + np.cumsum(speeds - speeds.mean(axis=0), axis=0)

    def struck(t):
        return frame([(RED, *places[round(20 * t)])], size=(300, 300), background="white")

    player = play(Scripted(struck), duration=2, fps=20)
    for number in range(40):
        assert centroid(player.at(number / 20), "red") == pytest.approx(places[number], abs=0.3)


def test_a_rare_kind_of_particle_is_kept_whole_among_too_many(tmp_path):
    scene = jn.Scene(gravity=(0, 0))
    scene.add_emitter(jn.Particle(color="red", speed=0, glow=False), rate=40_000)
    scene.add_burst(jn.Particle(color="blue", speed=0, glow=False), count=50, position=(7, 7), delay=0.1)
    with pytest.warns(jn.JounceWarning, match="at most 2,000 particles"):
        jn.export(scene, tmp_path / "clip.json", duration=0.3, fps=10)
    dots = json.loads((tmp_path / "clip.json").read_text())["layers"]
    places = [dot["ks"]["p"]["x"]["k"] for dot in dots if "x" in dot["ks"].get("p", {})]
    assert places.count(7) == 50
    assert 1300 < places.count(400) <= 1950


@pytest.mark.parametrize("mover", ["body", "camera"])
def test_a_jump_is_not_shown_as_travel(play, mover):
    scene = jn.Scene((200, 60), gravity=(0, 0), background="white")
    body = scene.add_body(RED, position=(170, 30))
    thing, place = (body, (30, 30)) if mover == "body" else (scene.camera, (240, 30))
    scene.at(0.45, lambda _: setattr(thing, "position", place))
    player = play(scene, duration=1, fps=10)
    for time in (0.4, 0.42, 0.44, 0.46, 0.48, 0.5):
        assert abs(centroid(player.at(time), "red")[0] - 100) == pytest.approx(70, abs=1)


def test_a_ripple_starts_again_at_once(play):
    scene = jn.Scene((100, 100), background="white")
    ripple = scene.add_body(jn.circle(8, fill="black"), position=(50, 50), kind="static")
    ripple.animate(scale=5, opacity=0, duration=1.95, easing=jn.easing.linear).repeat()
    player = play(scene, duration=3, fps=10)
    for time in (1.92, 1.94, 1.96, 1.98):
        assert player.at(time)[50, 63, 0] > 240


@pytest.mark.parametrize("size", [1.5, 4, 60])
def test_a_glow_gives_about_the_light_that_it_does_in_pixels(play, size):
    scene = jn.Scene((160, 160), gravity=(0, 0), background="black")
    spark = jn.Particle(color="red", size=size, speed=2, streak=0.05, opacity_over_life=[1], lifetime=9)
    scene.add_burst(spark, count=1, position=(80.3, 80.3))
    clip = jn.record(scene, duration=0.3, fps=10)
    shown, pixels = (each[..., 0].astype(int) for each in (play(clip).at(0.1), drawn(clip.frame(0.1))))
    assert shown.sum() == pytest.approx(pixels.sum(), rel=0.3)
    if size > 16:
        assert abs(shown - pixels).max() < 32
