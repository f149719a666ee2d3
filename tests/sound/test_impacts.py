import pickle
import wave

import av
import numpy as np
import pytest
from sound.listening import RATE, dropped, fall_time, heard, onsets, pitch, read

import jounce as jn
from jounce._frames.frame import heard_in
from jounce._scene.front import inside_of
from jounce._simulation.sounds import Sounds
from jounce._sound.choice import read_sound
from jounce._sound.design import MATERIALS


@pytest.mark.parametrize("suffix", [".wav", ".mp4", ".webm", ".mov"])
def test_a_decoder_hears_it_at_its_impact_in_every_container(suffix, tmp_path):
    samples = heard(dropped(61), tmp_path, suffix, duration=0.6, fps=15)
    assert onsets(samples) == pytest.approx([fall_time(61)], abs=0.003)
    assert len(samples) / RATE == pytest.approx(0.6, abs=0.025)


@pytest.mark.parametrize("step_rate", [20, 60])
@pytest.mark.parametrize("restitution", [0, 0.1, 0.7])
def test_the_moment_is_found_within_the_step(step_rate, restitution):
    for height in np.random.default_rng(1).uniform(10, 100, 12):
        scene = dropped(height, step_rate=step_rate, restitution=restitution)
        scene.advance(0.5)
        assert heard_in(scene.frame()).impacts[0].time == pytest.approx(fall_time(height), abs=0.005)


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".mov"])
def test_sound_changes_nothing_of_the_pictures(suffix, tmp_path):
    def pictures(sound):
        file = tmp_path / f"{sound}{suffix}"
        jn.export(dropped(5, sound), file, duration=0.2, fps=24, transparent=suffix != ".mp4")
        with av.open(str(file)) as container:
            stream, tracks = container.streams.video[0], len(container.streams.audio)
            context = stream.codec_context
            tags = context.color_trc, context.colorspace, context.codec_tag, stream.guessed_rate
            alpha = {name.lower(): value for name, value in stream.metadata.items()}.get("alpha_mode")
            packets = [
                (
                    each.pts * each.time_base,
                    each.is_keyframe,
                    [side.data_type for side in each.iter_sidedata()],
                )
                for each in container.demux(stream)
                if each.size
            ]
        with av.open(str(file)) as container:
            return (
                tracks,
                tags,
                alpha,
                packets,
                [x.to_ndarray(format="gray") for x in container.decode(video=0)],
            )

    silent, loud = pictures(None), pictures("glass")
    assert (silent[0], loud[0]) == (0, 1)
    assert silent[1:-1] == loud[1:-1]
    assert np.abs(np.array(silent[-1], int) - loud[-1]).mean() < 0.1  # x264 varies a little from run to run.


def test_the_blow_sets_the_loudness_the_size_the_pitch_and_the_place_the_pan(tmp_path):
    def sound(*arguments, **options):
        return heard(dropped(*arguments, **options), tmp_path, duration=0.6)

    assert abs(sound(8)).max() / abs(sound(2)).max() == pytest.approx(2, rel=0.1)
    assert pitch(sound(radius=4)) / pitch(sound(radius=16)) == pytest.approx(2, rel=0.02)
    (left, right), middle = abs(sound(8, x=10)).max(axis=0), abs(sound(8)).max(axis=0)
    assert left > 3 * right
    assert middle[0] == middle[1] == pytest.approx(np.hypot(left, right) / 2**0.5, rel=0.01)


def test_the_materials_differ_as_their_names_say(tmp_path):
    rings, pitches = {}, {}
    for material in MATERIALS:
        samples = heard(dropped(5, material), tmp_path, duration=2.2)
        loud = np.flatnonzero(abs(samples[:, 0]) > 0.01 * abs(samples).max())
        rings[material], pitches[material] = np.ptp(loud) / RATE, pitch(samples)
        assert abs(samples.mean()) < 1e-3
        assert not samples[-100:].any()
    assert rings["metal"] > rings["glass"] > 0.3 > rings["wood"] > rings["stone"]
    assert pitches["rubber"] < pitches["wood"] < pitches["plastic"] < pitches["glass"]


def test_what_rests_rolls_or_slides_is_silent(tmp_path):
    scene = jn.Scene(sleep=False)
    scene.add_walls()
    scene.add_body(jn.circle(20), position=(300, 430), velocity=(200, 0), sound="metal")
    scene.add_body(jn.rectangle((40, 40)), position=(100, 430), velocity=(150, 0), sound="wood")
    for level in range(4):
        scene.add_body(jn.rectangle((40, 40)), position=(30, 430 - 40 * level), sound="glass")
    assert not heard(scene, tmp_path, duration=2).any()


def pile(sound):
    scene, disc, random = jn.Scene(threads=1), jn.circle(7), np.random.default_rng(0)
    scene.add_walls()
    for index in range(1000):
        place = (
            20 + 19 * (index % 40) + random.uniform(-2, 2),
            250 - 24 * (index // 40) + random.uniform(0, 9),
        )
        scene.add_body(disc, position=place, sound=sound, restitution=0.3)
    return scene


def test_a_pile_of_a_thousand_moves_the_same_and_neither_clips_nor_buzzes(tmp_path):
    silent, loud = pile(None), pile("stone")
    samples = heard(loud, tmp_path, duration=2)
    silent.advance(2)
    assert np.array_equal(silent.positions, loud.positions)
    assert heard_in(silent.frame()) is None
    assert 0.2 < abs(samples).max() <= 0.801
    times = np.array([impact.time for impact in heard_in(loud.frame()).impacts])
    assert 40 < len(times) < 150
    assert abs(np.exp(2j * np.pi * 60 * times).mean()) < 0.3  # It would be 1 on the grid of the steps.


def test_a_wav_has_the_same_bytes_from_a_snapshot_a_pickle_and_a_recording(tmp_path):
    def data(source):
        jn.export(source, tmp_path / "a.wav", duration=1)
        return (tmp_path / "a.wav").read_bytes()

    scene = dropped(restitution=0.7)
    snapshot, copy = scene.snapshot(), pickle.loads(pickle.dumps(scene))
    first = data(scene)
    assert len(onsets(read(tmp_path / "a.wav"))) == 2
    scene.restore(snapshot)
    assert first == data(scene) == data(copy) == data(jn.record(dropped(restitution=0.7), duration=1, fps=2))


def test_sound_follows_the_edits_of_a_recording(tmp_path):
    clip, at = jn.record(dropped(), duration=1), fall_time()
    silence = jn.record(dropped(sound=None), duration=0.5, fps=30)
    for edited, expected in [
        (clip[12:], [at - 0.2]),
        (clip[:15], []),
        (clip[::-2], [1 - at]),
        (clip + clip[::-1], [at, 2 - at]),
        (clip[:20] + clip[20:], [at]),
        (silence + clip, [0.5 + at]),
        (clip.retimed(0.5), [2 * at]),
        (clip.retimed(lambda time: 0.5 if time < 0.2 else 2), [0.4 + (at - 0.2) / 2]),
        (clip.looped(0.2), [at - 0.2]),
        (clip.looped(0.4), [at + 0.2]),
    ]:
        assert onsets(heard(edited, tmp_path)) == pytest.approx(expected, abs=0.004)


def test_what_rings_at_the_end_of_a_loop_rings_on_at_its_start(tmp_path):
    loop = jn.record(dropped(sound="metal"), duration=0.7).looped(0.1)
    once, twice = heard(loop, tmp_path), heard(loop + loop, tmp_path)
    assert abs(once[:2400]).max() > 0.01
    assert twice[len(once) :] == pytest.approx(once, abs=1e-3)


def test_a_sound_that_is_given_late_or_handed_to_fragments_is_heard(tmp_path):
    scene = dropped(sound=None)
    scene.at(0.1, lambda scene: setattr(scene.bodies[0], "sound", "glass"))
    assert onsets(heard(scene, tmp_path, ".mp4", duration=0.5, fps=10)) == pytest.approx(
        [fall_time()], abs=0.003
    )
    assert {piece.sound for piece in scene.bodies[0].shatter()} == {"glass"}


def test_an_impact_that_is_foretold_sounds_and_is_part_of_a_snapshot(tmp_path):
    scene = dropped(gravity=(0, 0))
    for time in (0.5, 0.123):
        inside_of(scene)[Sounds].foretell(time, inside_of(scene.bodies[0]), jn.Vec2(80, 120), 200)
    snapshot = scene.snapshot()
    for _ in range(2):
        assert onsets(heard(scene, tmp_path, duration=1)) == pytest.approx([0.123, 0.5], abs=0.002)
        scene.restore(snapshot)
    scene.bodies[0].remove()
    assert not heard(scene, tmp_path, duration=1).any()


def write_wav(file, samples, rate=22_050):
    with wave.open(str(file), "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes((np.asarray(samples) * 9000).astype("<i2").tobytes())
    return file


def test_a_file_is_played_without_its_leading_silence_and_travels_in_a_pickle(tmp_path):
    file = write_wav(
        tmp_path / "beep.wav", np.r_[np.zeros(5000), np.sin(np.arange(4000) * 2 * np.pi / 22.05)]
    )
    scene = dropped(5, file, radius=7)
    assert scene.bodies[0].sound == str(file)
    data = pickle.dumps(scene)
    file.unlink()
    samples = heard(pickle.loads(data), tmp_path, duration=0.5)
    assert onsets(samples) == pytest.approx([fall_time(5)], abs=0.004)
    assert pitch(samples) == pytest.approx(1000, rel=0.01)


@pytest.mark.parametrize("flaw", ["hiss", "tick"])
def test_what_a_recorder_adds_does_not_delay_a_file(flaw, tmp_path):
    samples = np.r_[np.zeros(9000), 0.9 * np.sin(np.arange(2000) * 2 * np.pi / 22.05)]
    samples[1000] = 0.05 * (flaw == "tick")
    samples += np.random.default_rng(0).normal(0, 0.012 * (flaw == "hiss"), len(samples))
    scene = dropped(5, write_wav(tmp_path / "beep.wav", samples), radius=7)
    assert onsets(heard(scene, tmp_path, duration=0.5)) == pytest.approx([fall_time(5)], abs=0.004)


@pytest.mark.parametrize("extra", [bytes(2000), b"LYRICSBEGININD0000210LYR00005Hello000034LYRICS200"])
def test_what_a_tagger_adds_to_an_mp3_changes_nothing(extra, tmp_path):
    with av.open(tmp_path / "clean.mp3", "w") as file:
        stream = file.add_stream("mp3", 44_100, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.sin(np.arange(9000, dtype="f4") / 9)[None], "flt", "mono")
        frame.rate = 44_100
        file.mux(stream.encode(frame) + stream.encode(None))
    (tmp_path / "tagged.mp3").write_bytes((tmp_path / "clean.mp3").read_bytes() + extra)
    tagged, clean = (read_sound("", tmp_path / name).samples for name in ("tagged.mp3", "clean.mp3"))
    assert tagged[:19_000] == clean[:19_000]  # The encoder's own silence may follow.
    (tmp_path / "torn.mp3").write_bytes(2 * ((tmp_path / "clean.mp3").read_bytes() + extra))
    with pytest.raises(ValueError, match="damaged"):
        read_sound("", tmp_path / "torn.mp3")


def test_a_title_in_a_windows_code_page_changes_nothing(tmp_path):
    file = write_wav(tmp_path / "bell.wav", np.sin(np.arange(4000) / 4))
    clean, data = read_sound("", file).samples, file.read_bytes()
    title = b"LIST\x12\0\0\0INFOINAM\x06\0\0\0" + "Glöck\0".encode("cp1252")
    size = (len(data) + len(title) - 8).to_bytes(4, "little")
    (tmp_path / "titled.wav").write_bytes(b"RIFF" + size + data[8:36] + title + data[36:])
    assert read_sound("", tmp_path / "titled.wav").samples == clean


@pytest.mark.parametrize("zoom", [0.25, 4])
def test_what_looks_the_same_through_the_camera_sounds_the_same(zoom):
    def impact(zoom):
        scene = jn.Scene(gravity=(0, 0))
        scene.camera.zoom, scene.camera.position = zoom, (0, 0)
        scene.add_body(jn.circle(20 / zoom), position=(0, 0), kind="static")
        scene.add_body(jn.circle(20 / zoom), position=(0, -60 / zoom), velocity=(0, 400 / zoom), sound="wood")
        scene.advance(0.2)
        [found] = heard_in(scene.frame()).impacts
        return found.gain, found.pitch

    assert impact(zoom) == pytest.approx(impact(1), rel=0.01)


def test_bad_sounds_are_refused_with_the_remedy(tmp_path):
    (tmp_path / "notes.wav").write_text("Not a sound")
    (tmp_path / "empty.mp3").touch()
    write_wav(tmp_path / "a.wav", np.ones(999))
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile a.wav\n")
    jn.export(dropped(sound=None), tmp_path / "film.mp4", duration=0.1, fps=10)
    scene = jn.Scene()
    for sound, words in [
        ("wod", "one of 'wood', 'metal'"),
        ("a\0b", "no material or file"),
        (tmp_path, "no material or file"),
        (tmp_path / "notes.wav", "not a sound file. Give a WAV"),
        (tmp_path / "empty.mp3", "not a sound file"),
        (tmp_path / "list.wav", "not a sound file"),
        (tmp_path / "film.mp4", "no sound track"),
        (write_wav(tmp_path / "quiet.wav", np.zeros(999)), "silent"),
        (write_wav(tmp_path / "long.wav", np.ones(6 * 22_050)), "longer than 5 s. Cut"),
    ]:
        with pytest.raises(ValueError, match=words):
            scene.add_body(jn.circle(5), sound=sound)
    with pytest.raises(TypeError, match="a material"):
        scene.add_body(jn.circle(5), sound=True)
    assert not scene.bodies


@pytest.mark.parametrize("name", ["a.gif", "a.svg", "a.json", "a.png", "a.csv"])
def test_a_format_with_no_sound_says_so(name, tmp_path):
    with pytest.warns(jn.JounceWarning, match=f"has no sound, so {name} is silent"):
        jn.export(dropped(), tmp_path / name, duration=0.1)


def test_a_wav_of_a_scene_with_no_sound_says_so(tmp_path):
    with pytest.warns(jn.JounceWarning, match="Give some bodies a sound.*--sound"):
        assert heard(dropped(sound=None), tmp_path, duration=0.5).shape == (RATE // 2, 2)
