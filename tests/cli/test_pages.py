from pathlib import Path

import pytest


def test_every_command_saves_a_page(jounce, drawing):
    for command in (["drop", "Hi"], ["play", drawing], ["demo", "ball"], ["inspect", "Hi"]):
        result = jounce(*command, "-o", f"{command[0]}.html")
        assert (result.status, result.err) == (0, "")
        assert "<jounce-scene" in Path(f"{command[0]}.html").read_text()
    assert '<img alt="Hi"' in Path("drop.html").read_text()


def test_a_script_takes_the_options_and_comes_with_its_two_lines(jounce):
    result = jounce("demo", "ball", "-o", "my ball.js", "--fit", "walls", "--buttons", "--alt", "A ball")
    assert result.out.splitlines()[-2:] == [
        '<script src="my%20ball.js" defer></script>',
        '<jounce-scene name="my ball"></jounce-scene>',
    ]
    assert '"fit":"walls","buttons":true,"alt":"A ball"' in Path("my ball.js").read_text()


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (["-o", "a.html", "--size", "100x100"], 0, "--size has no effect"),
        (["-o", "a.html", "--fit", "cover"], 1, "--fit must be one of 'picture', 'walls'"),
        (["--buttons"], 1, "need -o"),
    ],
)
def test_flags_that_do_not_fit_are_named(jounce, flags, status, words):
    result = jounce("demo", "ball", *flags)
    assert result.status == status
    assert words in result.err


@pytest.mark.parametrize(
    "command", [["drop", "Hi", "--duration", 2], ["title", "Hi", "--duration", 0.5, "--leave", "fall"]]
)
def test_a_short_duration_loses_none_of_a_commands_own_timers(command, jounce):
    assert jounce(*command, "--size", "400x240", "-o", "a.html").err == ""


def test_a_title_that_cannot_follow_its_container_says_so(jounce):
    assert "keeps its size and place" in jounce("title", "Hi", "--fit", "walls", "-o", "a.html").err
