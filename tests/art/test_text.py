import numpy as np
import pytest
import shapely
from art.measures import color_at, drawn, overlap_ratio
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import Image, ImageDraw, ImageFont

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.fonts.catalog import fallback_face, family_faces
from jounce._art.fonts.faces import default_face


def bar_font(*, truetype=True):
    """A font whose A is a bar 100 by 700 units, and in which a pair of them is kerned by -50."""
    builder = FontBuilder(1000, isTTF=truetype)
    names = [".notdef", "A", "top"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({65: "A"})
    pens = {name: TTGlyphPen(None) if truetype else T2CharStringPen(400, None) for name in names}
    for name, bottom in (("A", 0), ("top", 350)):
        pens[name].moveTo((0, bottom))
        for corner in ((0, 700), (100, 700), (100, bottom)):
            pens[name].lineTo(corner)
        pens[name].closePath()
    if truetype:
        builder.setupGlyf({name: pen.glyph() for name, pen in pens.items()})
    else:
        builder.setupCFF("Bar", {}, {name: pen.getCharString() for name, pen in pens.items()}, {})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (400, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bar", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.addOpenTypeFeatures("feature kern { pos A A -50; } kern;")
    return builder


def names(art):
    return [part.name for part in art.parts]


@pytest.mark.parametrize("file", ["bar.ttf", "bär.OTF", "bar.woff"])
def test_a_font_file_is_laid_out_by_its_metrics_and_kerning(tmp_path, file):
    builder = bar_font(truetype="OTF" not in file)
    builder.font.flavor = "woff" if "woff" in file else None
    builder.save(tmp_path / file)
    art = jn.text("AA\r\nA", font=tmp_path / file, font_size=100, align="right", letter_spacing=2)
    expected = [(0, 10, 10, 80), (37, 10, 47, 80), (37, 130, 47, 200)]
    assert np.array([part.bounds for part in art.parts]) == pytest.approx(np.array(expected))


def test_a_letter_that_the_font_leaves_blank_is_named(tmp_path):
    builder = bar_font()
    builder.setupCharacterMap({65: "A", ord("é"): "top", 32: "top"})
    builder.font["glyf"]["top"] = TTGlyphPen(None).glyph()
    builder.save(tmp_path / "trial.ttf")
    with pytest.warns(jn.ArtWarning, match="draws nothing for 'é'. Choose"):
        assert names(jn.text("Aé é\u200bA", font=tmp_path / "trial.ttf")) == ["A", "A"]


def test_a_variable_font_follows_its_axes(tmp_path):
    builder = bar_font()
    builder.setupFvar([("wght", 400, 400, 900, "Weight"), ("HIGH", 0, 0, 1, "Height")], [])
    wider = TupleVariation({"wght": (0, 1, 1)}, [(0, 0)] * 2 + [(200, 0)] * 2 + [(0, 0)] * 4)
    taller = TupleVariation({"HIGH": (0, 1, 1)}, [(0, 0), (0, 100), (0, 100)] + [(0, 0)] * 5)
    builder.setupGvar({"A": [wider, taller]})
    builder.save(file := tmp_path / "bar.ttf")
    assert jn.text("A", font=file, font_size=100, weight=650).size == pytest.approx((20, 70))
    assert jn.text("A", font=file, font_size=100, weight="black", axes={"HIGH": 1}).size == pytest.approx(
        (30, 80)
    )
    with pytest.raises(jn.ArtError, match="no axis 'wdth'. It has wght, HIGH"):  # noqa: RUF043
        jn.text("A", font=file, axes={"wdth": 50})


@pytest.mark.parametrize("version", [0, 1])
def test_colour_layers_are_painted(tmp_path, version):
    builder = bar_font()
    builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
    layers = [("A", 0), ("top", 1)]
    paints = [{"Format": 10, "Glyph": name, "Paint": (2, color, 1.0)} for name, color in layers]
    builder.setupCOLR({"A": {"Format": 1, "Layers": paints} if version else layers}, version=version)
    builder.save(file := tmp_path / "bar.ttf")
    art = jn.text("A", font=file, font_size=100)
    assert art.bounds == pytest.approx((0, 10, 10, 80), abs=0.3)
    assert (color_at(art, 5, 20), color_at(art, 5, 70)) == ((0, 0, 255, 255), (255, 0, 0, 255))


def test_the_default_font_agrees_with_freetype():
    page = Image.new("L", (900, 240))
    font = ImageFont.truetype(default_face().file, 1000, layout_engine=ImageFont.Layout.BASIC)
    large = Image.new("L", (4500, 1200))
    ImageDraw.Draw(large).text((0, 0), "Hello8", font=font, fill=255)
    page.paste(large.reduce(5))
    assert overlap_ratio(jn.text("Hello8", font_size=200).outline, np.asarray(page)) > 0.98


def test_a_letter_is_one_part_with_its_dot_or_accent():
    art = jn.text("fi e\u0301 ü")
    assert names(art) == ["f", "i", "e\u0301", "ü"]
    assert [len(shapely.get_parts(part.outline)) for part in art.parts] == [1, 2, 2, 3]


def test_equal_letters_share_a_collider_and_a_picture_across_calls():
    first, second = jn.text("no").parts[1], jn.text("o")
    assert artwork_of(first).collider is artwork_of(second).collider
    assert artwork_of(first).twin is artwork_of(second).twin.twin is not None


def test_a_list_of_fills_colours_the_letters_in_turn():
    art = jn.text("I I I", fill=["red", (0, 0, 255)])
    colors = [color_at(art, *map(int, artwork_of(part).origin))[:3] for part in art.parts]
    assert colors == [(255, 0, 0), (0, 0, 255), (255, 0, 0)]


def test_families_weights_and_styles_are_found_by_name(need):
    need(len(family_faces("DejaVu Serif")) > 3, "DejaVu Serif")
    regular, bold = (jn.text("l", font="dejavu serif", weight=weight) for weight in (None, "bold"))
    assert bold.outline.area > 1.3 * regular.outline.area
    assert jn.text("l", font="DejaVu Serif Bold").outline == bold.outline
    slanted = jn.text("l", font="DejaVu Serif", italic=True)
    assert slanted.outline == jn.text("l", font="DejaVuSerif-Italic").outline != regular.outline


def test_a_face_is_found_by_the_family_that_font_menus_list(need):
    need(family_faces("DejaVu Sans ExtraLight"), "DejaVu Sans ExtraLight")
    light = jn.text("l", font="DejaVu Sans ExtraLight")
    assert jn.text("l", font="DejaVu Sans Light").outline == light.outline


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("named", "options", "meant"),
    [
        ("Bold", {"italic": True}, "Bold Italic"),
        ("Italic", {"weight": "bold"}, "Bold Italic"),
        ("Condensed", {"weight": "bold"}, "Condensed Bold"),
    ],
)
def test_options_lead_from_a_named_face_to_its_kin(need, named, options, meant):
    need(len(family_faces("DejaVu Serif")) > 7, "DejaVu Serif")
    changed = jn.text("l", font=f"DejaVu Serif {named}", **options)
    assert changed.outline == jn.text("l", font=f"DejaVu Serif {meant}").outline


def test_right_to_left_text_is_reordered_and_joined(need):
    need(fallback_face("אب", 400, False, False), "a font with Hebrew and Arabic")
    assert "".join(names(jn.text("ab אבג 12 cd"))) == "ab12גבאcd"
    assert len(shapely.get_parts(jn.text("سلم").outline.buffer(0.01))) == 1
    assert len(shapely.get_parts(jn.text("س ل م").outline.buffer(0.01))) == 3


def test_missing_characters_come_from_installed_fonts(need):
    need(fallback_face("口", 400, False, False), "a CJK font")
    _, mouth = jn.text("a口").parts
    assert len(mouth.outline.interiors) == 1


def test_emoji_are_in_colour_and_each_sequence_is_one_part(need):
    face = fallback_face("😀", 400, False, True)
    need(face and face.colored, "a colour emoji font")
    assert names(jn.text("👍🏽🇩🇪🇫🇷👩\u200d🚀")) == ["👍🏽", "🇩🇪", "🇫🇷", "👩\u200d🚀"]
    red, green, blue, _ = drawn(jn.text("😀"), (100, 100)).sum(axis=(0, 1))
    assert red > green > 2 * blue


def test_a_style_that_the_font_lacks_gives_a_warning():
    with pytest.warns(jn.ArtWarning, match="no italic"):
        jn.text("a", italic=True)
    with pytest.warns(jn.ArtWarning, match="no weight near 100"):
        jn.text("a", weight="thin")


@pytest.mark.parametrize(
    ("string", "options", "message"),
    [
        ("", {}, "empty"),
        (" \n\t\u200b", {}, "empty"),
        ("a\U0010fffd", {}, r"U\+10FFFD"),
        ("a\x07", {}, r"U\+0007"),
        ("a\ud800", {}, r"U\+D800"),
        ("a" * 100_001, {}, "100,000 characters"),
        ("a", {"font": "No Such Family"}, "'No Such Family' is not installed"),
        ("a", {"font": "missing.ttf"}, "missing.ttf: There is no such font file"),
    ],
    ids=range(8),
)
def test_bad_text(string, options, message):
    with pytest.raises(jn.ArtError, match=message):
        jn.text(string, **options)


@pytest.mark.parametrize("kept", [0, 3, 100, -40])
def test_a_truncated_font_is_refused(tmp_path, kept):
    bar_font().save(file := tmp_path / "bar.ttf")
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(jn.ArtError, match=r"bar\.ttf: The f"):
        jn.text("A", font=file)
