from pathlib import Path

import numpy as np
import pytest

import jounce as jn
from jounce._player.linker import link
from jounce._sound import design
from jounce._sound.choice import Sound
from jounce._sound.impacts import Blow, Gate, Impact
from jounce._sound.mixer import CEILING, mix
from jounce._sound.waves import voice_of, wave_of

SCRIPTS = Path(design.__file__).parent


def impact(time, gain, body=0, material="metal"):
    return Impact(time, body, Sound(material), gain, 1, 0, 2)


def mixed(impacts, seconds):
    return np.concatenate(list(mix(impacts, seconds))) / 32767


def test_a_voice_is_placed_to_the_sample_across_blocks():
    voice, samples = voice_of(impact(0, 0.5)), mixed([impact(0.9, 0.5)], 3)
    assert not samples[:43_200].any()
    assert samples[43_200:][: len(voice)] == pytest.approx(voice, abs=2e-5)


@pytest.mark.parametrize("time", [0, 0.3, 0.9995, 1])
def test_the_limiter_turns_a_loud_voice_down_smoothly_and_lets_go(time):
    voice = voice_of(impact(0, 12))[:, 0]
    samples = mixed([impact(time, 12)], 3)[round(time * 48_000) :, 0][: len(voice)]
    assert abs(samples).max() == pytest.approx(CEILING, abs=0.002)
    clear = np.flatnonzero(abs(voice) > 0.2)
    gains = samples[clear] / voice[clear]
    assert (abs(np.diff(np.log(gains))) / np.diff(clear)).max() < 0.004  # Clipping would bend each peak.
    assert gains[-1] == pytest.approx(1, abs=1e-3)


def test_the_gate_drops_rattles_and_what_is_masked():
    impacts = [
        impact(0, 0.5),
        impact(0.02, 0.4),
        impact(0.03, 0.02, 1),
        impact(0.04, 0.3, 2),
        impact(0.6, 0.02),
    ]
    assert [each.time for each in Gate().admit(impacts)] == [0, 0.04, 0.6]
    assert len(Gate().admit(impact(index / 5000, 0.5, index) for index in range(5000))) < 80


@pytest.fixture(scope="module")
def run(chromium):
    """run(code, data) has the exports of the two scripts in scope."""
    page = chromium.new_page()
    speaker, ear = link(SCRIPTS / "speaker.js"), link(SCRIPTS / "ear.js")
    scope = f"const {{ waveOf, Mixer }} = {speaker}, {{ toneOf, Gate }} = {ear};"
    yield lambda code, data=None: page.evaluate(f"async (data) => {{ {scope} {code} }}", data)
    page.close()


def test_a_browser_makes_the_same_waves(run):
    sounds = [*map(Sound, design.MATERIALS), Sound("a.wav", np.arange(-999, 999, dtype="<i2").tobytes())]
    for number, sound in enumerate(sounds):
        code = f"return [...waveOf(data, {number % 3})].filter((_, index) => index % 97 === 0);"
        assert run(code, sound.for_script()) == pytest.approx(wave_of(sound, number % 3)[::97], abs=1e-6)


def test_a_browser_hears_the_same_impacts_in_the_same_blows(run):
    random, blows, impacts = np.random.default_rng(2), [], []
    for _ in range(300):
        time, strength, size, x, y = random.uniform([0, 0, 0.001, -2, -2], [2, 1.5, 0.6, 2, 2]).tolist()
        body, sound = int(random.integers(9)), Sound("wood", b"ab" * int(random.integers(2)))
        impacts.append(Blow(strength, size, size / 2, jn.Vec2(x, y)).impact(time, body, sound))
        blow = {"strength": strength, "size": size, "lesserSize": size / 2, "place": [x, y]}
        blows.append([time, body, blow, sound.for_script()])
    code = """const all = data.map(([time, body, blow, sound]) => ({ time, body, ...toneOf(blow, sound) }));
        return new Gate().admit(all).map((x) => [x.time, x.gain, x.pitch, x.pan, x.hardness]);"""
    expected = np.array([(each.time, *each[3:]) for each in Gate().admit(impacts)])
    assert np.array(run(code, blows)) == pytest.approx(expected)


def test_a_browser_plays_a_voice_as_loud_as_a_file_has_it_and_does_not_clip(run):
    code = """const context = new OfflineAudioContext(2, 48000, 48000), mixer = new Mixer(context);
        for (const [time, gain] of data)
            mixer.play({ sound: { material: "glass" }, gain, pitch: 1, pan: 0, hardness: 2 }, time);
        const left = (await context.startRendering()).getChannelData(0);
        return left.reduce((a, b) => Math.max(a, Math.abs(b)));"""
    assert run(code, [[0.5, 0.5]]) == pytest.approx(voice_of(impact(0, 0.5, 0, "glass")).max(), rel=0.1)
    assert 0.3 < run(code, [[0.3 + index / 100, 1.1] for index in range(7) for _ in range(4)]) < 1
