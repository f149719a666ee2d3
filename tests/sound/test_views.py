import contextlib
import os
import subprocess
import sys

import numpy as np
import pytest
from live.drivers import until
from page.browsers import ChromiumTab
from sound.listening import dropped, fall_time, onsets, pitch, read

import jounce as jn
from jounce._frames.frame import heard_in
from jounce._live.inputs import Command
from jounce._live.options import Options
from jounce._live.playback import Playback
from jounce._live.web.audience import Audience
from jounce._live.web.server import Server
from jounce._live.window.capture import Capture
from jounce._scene.front import inside_of
from jounce._simulation.sounds import Sounds

# Notes the rate of each voice that starts.
SPY = """window.voices = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
    voices.push(this.playbackRate.value);
    start.call(this, when);
};"""
WINDOW = """import jounce as jn
scene = jn.Scene((160, 120))
scene.add_walls()
scene.add_body(jn.circle(7), position=(10, 108), sound="wood", restitution=0)
jn.show(scene, duration=0.6)"""


def pitch_of(scene):
    scene.advance(0.5)
    return heard_in(scene.frame()).impacts[0].pitch


@pytest.fixture
def tab(chromium):
    tab = ChromiumTab(chromium.new_page())
    tab.page.add_init_script(SPY)
    yield tab
    tab.page.close()
    assert not tab.complaints


def test_a_playback_gives_each_impact_once_and_again_after_a_restart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    playback, capture = Playback(dropped()), Capture(1)
    capture.start(playback.picture)
    for frame in range(50):
        playback.handle("view", [Command("restart")] if frame == 25 else [])
        playback.update(0.02)
        capture.add(playback.picture, 0.02, playback.impacts)
    capture.stop()
    expected = [fall_time(), 0.52 + fall_time()]
    assert onsets(read(tmp_path / "jounce-001.mp4")) == pytest.approx(expected, abs=0.003)


@pytest.mark.parametrize("driver", ["disk", "absent"])
def test_the_window_plays_it_and_needs_no_device(driver, tmp_path):
    file = tmp_path / "device.raw"
    names = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": driver, "SDL_DISKAUDIOFILE": str(file)}
    subprocess.run([sys.executable, "-c", WINDOW], env=os.environ | names, check=True, timeout=50)
    if driver == "disk":
        samples = np.fromfile(file, np.int16).reshape(-1, 2) / 32768
        assert len(onsets(samples)) == 1
        assert pitch(samples) == pytest.approx(430, rel=0.05)
        assert abs(samples[:, 0]).max() > 3 * abs(samples[:, 1]).max()


def test_a_page_sounds_after_a_gesture_and_until_it_is_muted(tab, tmp_path):
    scene = dropped()
    inside_of(scene)[Sounds].foretell(0.45, inside_of(scene.bodies[0]), jn.Vec2(80, 120), 100)
    jn.export(scene, tmp_path / "a.html")
    tab.open(tmp_path / "a.html")
    tab.run("await scene.ready; scene.pause();")
    tab.until("scene.shadowRoot.querySelector('canvas[width]') !== null")

    def voices():
        tab.run("scene.restart(); voices.length = 0;")
        for seconds in (0.25, 0.1, 0.1):
            tab.step(seconds)
        return tab.ask("voices")

    assert voices() == []
    tab.click(400, 20)
    assert voices() == pytest.approx([pitch_of(dropped()), (14 / 16) ** 0.5])
    tab.page.get_by_role("button", name="Mute").click()
    tab.click(400, 20)
    assert voices() == []
    tab.page.get_by_role("button", name="Turn the sound on").click()
    assert len(voices()) == 2


def test_a_page_with_no_sound_has_none_of_its_script(tmp_path):
    for sound in (None, "wood"):
        jn.export(dropped(sound=sound), tmp_path / "a.js")
        assert ("AudioContext" in (tmp_path / "a.js").read_text()) == bool(sound)


def test_the_browser_view_sounds_after_a_gesture(tab):
    audience = Audience(Playback(dropped()), Options())
    with contextlib.closing(Server(audience, Options())) as server:
        tab.open(server.url)
        button = tab.page.get_by_role("button", name="Turn the sound on")
        until(lambda: audience.tick(0) or button.count())
        button.click()
        assert until(lambda: audience.tick(0.1) or tab.ask("voices")) == pytest.approx([pitch_of(dropped())])


def test_the_click_that_makes_the_first_sound_turns_it_on(tab):
    scene = jn.Scene()
    scene.add_walls()
    scene.on("click", lambda _: scene.add_body(jn.circle(9), position=(50, 420), sound="wood"))
    audience = Audience(Playback(scene), Options())
    with contextlib.closing(Server(audience, Options())) as server:
        tab.open(server.url)
        until(lambda: audience.tick(0) or tab.page.get_by_role("button", name="Pause").count())
        assert not tab.page.get_by_role("button", name="Turn the sound on").count()
        tab.page.get_by_role("application").click()
        until(lambda: audience.tick(0.02) or tab.ask("voices"))
        assert tab.page.get_by_role("button", name="Mute").count() == 1
