"""The order and the grouping of letters, in scripts that the default font lacks."""

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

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


@pytest.mark.parametrize("spacing", [8, -3])
@pytest.mark.parametrize("word", ["بيت", "سَلام", "می\u200cرود"])
def test_joined_letters_get_no_spacing(need, word, spacing):
    need(fallback_face("ب", 400, False, False), "an Arabic font")
    assert jn.text(word, letter_spacing=spacing).outline.equals_exact(jn.text(word).outline, 1e-9)


@pytest.mark.parametrize(("string", "gaps"), [("بيت بيت", 1), ("ab c", 3), ("a\u200bb", 1), ("abبيت", 1.5)])
def test_each_other_letter_has_half_of_the_spacing_on_each_side(need, string, gaps):
    need(fallback_face("ب", 400, False, False), "an Arabic font")
    assert jn.text(string, letter_spacing=8).size.x - jn.text(string).size.x == pytest.approx(8 * gaps)


@pytest.mark.parametrize("letters", ["ab", "אב"])
@pytest.mark.parametrize("feature", ["liga", "clig", "calt", "rlig"])
def test_spaced_letters_form_only_required_ligatures(tmp_path, feature, letters):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((0, 500))
    pen.lineTo((500, 0))
    pen.closePath()
    glyphs = dict.fromkeys([".notdef", "a", "b", "both"], pen.glyph())
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict(zip(map(ord, letters), "ab", strict=True)))
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (600, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Joined", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.addOpenTypeFeatures(f"feature {feature} {{ sub a b by both; }} {feature};")
    font.save(file := tmp_path / "joined.ttf")
    assert len(jn.text(letters, font=file, letter_spacing=5).parts) == (1 if feature == "rlig" else 2)
    # Latin letters stay apart even with no spacing, so that each can be a body.
    is_apart = letters == "ab" and feature in ("liga", "clig")
    assert len(jn.text(letters, font=file).parts) == (2 if is_apart else 1)
