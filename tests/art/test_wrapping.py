import random

import pytest
import shapely

import jounce as jn
from jounce._art.fonts import lines as lines_module


def parts(string, split, need=None, **options):
    try:
        return [part.name for part in jn.text(string, split=split, font_size=20, **options).parts]
    except jn.ArtError as error:
        if need and "any installed font" in str(error):
            need(False, "fonts for many scripts")
        raise


@pytest.mark.parametrize("seed", range(8))
def test_each_line_fits_and_has_no_room_for_the_next_word(seed):
    chance = random.Random(seed)
    words = chance.choices(["To", "AVA", "a", "jolly", "fine,", "Wow!", "(yes)", "50%"], k=30)
    width, align = chance.uniform(90, 300), chance.choice(["left", "center", "right"])
    options = {"font_size": 20, "letter_spacing": chance.uniform(-1, 3), "align": align}
    lines = jn.text(" ".join(words), split="lines", width=width, **options).parts
    assert " ".join(line.name for line in lines).split(" ") == words
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        left, _, right, _ = line.bounds
        assert -2 < left < right < width + 2
        assert abs({"left": left, "center": left + right - width, "right": right - width}[align]) < 3
        if following:
            assert jn.text(f"{line.name} {following.name.split()[0]}", **options).size.x > width - 4


@pytest.mark.parametrize(
    ("string", "width", "lines"),
    [
        ("a well-known", 90, ["a well-", "known"]),
        ("buy 10\xa0kg", 80, ["buy", "10\xa0kg"]),
        ("hyphen\xadation", 100, ["hyphen-", "ation"]),
        ("wiki\u200bpedia", 70, ["wiki", "pedia"]),
        ("a oooooooo b", 45, ["a", "ooo", "ooo", "oo", "b"]),
        ("o\u0301o\u0301 o", 1, ["o\u0301", "o\u0301", "o"]),
        ("one      two\n\nsix  ", 45, ["one", "two", "six"]),
        ("你好世界。再见", 85, ["你好世", "界。再见"]),
        ("🍉🍉 one two", 70, ["🍉🍉", "one", "two"]),
        ("สวัสดีครับ", 65, ["สวัสดี", "ครับ"]),
        ("שלום עולם", 70, ["שלום", "עולם"]),
    ],
)
def test_lines_break_where_unicode_allows(string, width, lines, need):
    assert parts(string, "lines", need, width=width) == lines


def test_spaces_before_a_word_that_does_not_fit_make_no_empty_line():
    assert jn.text("      word", width=200).bounds[1] == jn.text("word").bounds[1]


def test_a_very_long_word_is_shaped_only_a_few_times(monkeypatch):
    shaped, shape_line = [], lines_module.shape_line
    monkeypatch.setattr(
        lines_module, "shape_line", lambda *given: shaped.append(given[0]) or shape_line(*given)
    )
    assert parts("o" * 900, "lines", width=45) == ["ooo"] * 300
    assert len("".join(shaped)) < 5 * 900


def test_a_wrapped_line_keeps_the_direction_of_its_paragraph(need):
    assert parts("שלום Jounce!", "letters", need, width=95)[4:] == list("!Jounce")


@pytest.mark.parametrize(
    ("string", "words"),
    [
        (" Well-known,  isn't\tit?\n50\xa0%", ["Well-known,", "isn't", "it?", "50\xa0%"]),
        ("你好，世界。", ["你好，", "世界。"]),
        ("שלום עולם", ["שלום", "עולם"]),
    ],
)
def test_words_come_in_reading_order_with_their_punctuation(string, words, need):
    assert parts(string, "words", need) == words


@pytest.mark.parametrize(("split", "names"), [("words", ["Hi", "to", "it"]), ("lines", ["Hi to", "it"])])
def test_a_word_or_line_is_one_body_of_letters_in_their_places(split, names):
    text, plain = jn.text("Hi to\nit", split=split), jn.text("Hi to\nit")
    assert [each.bounds for part in text.parts for each in part.parts] == [
        each.bounds for each in plain.parts
    ]
    bodies = jn.Scene().add_parts(text)
    assert [body.name for body in bodies] == names
    assert shapely.union_all([body.outline for body in bodies]).hausdorff_distance(plain.outline) < 1e-3


@pytest.mark.parametrize(("name", "value"), [("split", "word"), ("width", 0), ("width", float("inf"))])
def test_bad_input_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        jn.text("a", **{name: value})
