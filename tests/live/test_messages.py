import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jounce._live.inputs import Command, Key, LetGo, Text, Tilt, Touch
from jounce._live.web.messages import Aimed, Seen, parse_message

GOOD = [
    (["seen", 7, 800], Seen(7, 800)),
    (["touch", 2, "press", 0.5, 1, 0.02, 3.5], Aimed(Touch(2, "press", (0.5, 1), 0.02), 3.5)),
    (["key", "KeyA", "a", True, ["shift"], False], Key("KeyA", "a", True, frozenset(["shift"]))),
    (["text", "é😀<b>"], Text("é😀<b>")),
    (["tilt", -1, 0.25], Tilt((-1, 0.25))),
    (["command", "pause"], Command("pause")),
    (["let go"], LetGo()),
]


@pytest.mark.parametrize(("message", "meaning"), GOOD)
def test_what_the_player_sends_is_read(message, meaning):
    parsed = parse_message(json.dumps(message))
    assert (type(parsed), parsed) == (type(meaning), meaning)


@pytest.mark.parametrize(
    "text",
    [
        "",
        b'["let go"]',
        '"let go"',
        "[" * 1024,
        '["let go"' + " " * 1024 + "]",
        '["touch", 1, "press", NaN, 0, 0, 0]',
        '["touch", 1, "press", 1e999, 0, 0, 0]',
        '["touch", 1, "press", "1", 0, 0, 0]',
        '["touch", true, "press", 0, 0, 0, 0]',
        '["touch", 1, "poke", 0, 0, 0, 0]',
        '["touch", 1, "press", 0, 0, 2, 0]',
        '["touch", 1, "press", 0, 0, 0, -1]',
        '["tilt", 2, 0]',
        f'["tilt", 1{"0" * 400}, 0]',
        '["seen", 1, 100000]',
        '["text", "\\u001b[2J"]',
        '["text", "\\ud800"]',
        f'["text", "{"a" * 65}"]',
        '["key", "KeyA", "a", true, [[]], false]',
        '["command", "quit"]',
        '["command", "screenshot"]',
        '["command", "record"]',
    ],
    ids=lambda text: repr(text[:40]),
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match=r"\w"):
        parse_message(text)


@given(
    st.sampled_from([message for message, _ in GOOD]),
    st.integers(0, 6),
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
        max_leaves=4,
    ),
)
def test_a_changed_field_gives_plain_values_or_a_value_error(message, place, value):
    text = json.dumps([*message[:place], value, *message[place + 1 :]])
    with contextlib.suppress(ValueError):
        parsed = parse_message(text)
        assert isinstance(hash(parsed), int)
        assert "nan" not in repr([field for field in parsed if not isinstance(field, str)])
