"""The order and the grouping of letters, in scripts that the default font lacks."""

import pytest

import jounce as jn
from jounce._art.fonts.catalog import fallback_face


@pytest.mark.parametrize(
    ("string", "left_to_right"),
    [
        ("אב (cd) גד", "דג)cd(בא"),
        ("ab אב(גד) ef", "ab)דג(באef"),
        ("אב ab(cd) גד", "דגab(cd)בא"),
        ("a אב 12", "a12בא"),
        ("a \u2067אב\u2069 12", "aבא12"),
        ("a \u2068אב!\u2069 b", "a!באb"),
        ("a \u202ebc\u202c d", "acbd"),
        ("\u00adאב\u200dג", "גבא"),
    ],
)
def test_letters_lie_in_the_order_of_the_bidirectional_algorithm(need, string, left_to_right):
    need(fallback_face("א", 400, False, False), "a Hebrew font")
    parts = sorted(jn.text(string).parts, key=lambda part: part.bounds[0])
    assert "".join(part.name.strip("\u00ad\u200d") for part in parts) == left_to_right


@pytest.mark.parametrize("letters", [["🇫🇷", "🇯🇵"], ["👩‍👩‍👧", "👍🏽"], ["1️⃣", "e\u0301"]])
def test_what_a_reader_sees_as_one_character_is_one_part(need, letters):
    need(fallback_face("👍", 400, False, True), "an emoji font")
    assert [part.name for part in jn.text("".join(letters)).parts] == letters
