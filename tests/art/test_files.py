"""Files as people save them, broken files, and files that ask for too much."""

import gzip
import io
import re

import pytest
from art.measures import load_svg, svg
from PIL import Image

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.svg.writing import picture_svg

SQUARE = '<rect width="10" height="10"/>'
CLEAN = svg('\n<rect id="café" width="30" height="20"/>\n<circle cx="60" cy="60" r="9"/>\n')
ILLUSTRATOR = """<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
  <!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
  <!ENTITY st0 "fill:#000;">]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" width="100px" height="100px"><switch>
<foreignObject requiredExtensions="&ns_ai;"><i:pgfRef/></foreignObject><g i:extraneous="self">
<rect id="café" style="&st0;" width="30" height="20"/><circle cx="60" cy="60" r="9"/></g></switch>
<i:pgf>data</i:pgf></svg>"""


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{CLEAN}'


def png(size=(8, 8)):
    Image.new("1", size).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


SAVED = {
    "bom.svg": CLEAN.encode("utf-8-sig"),
    "utf16.svg": declared("UTF-8").encode("utf-16"),
    "utf16 without bom.svg": CLEAN.encode("utf-16-be"),
    "says utf16.svg": declared("UTF-16").encode(),
    "utf32.svg": CLEAN.encode("utf-32"),
    "says latin1.svg": declared("ISO-8859-1").encode(),
    "windows.svg": declared("windows-1252").replace("\n", "\r\n").encode("cp1252"),
    "mac.svg": declared("macintosh").replace("\n", "\r").encode("mac_roman"),
    "blank lines.svg": f"\n\n{declared('UTF-8')}\n\0".encode(),
    "ÜBER.SVG": CLEAN.encode(),
    "zipped.svgz": gzip.compress(CLEAN.encode()),
    "zipped.svg": gzip.compress(CLEAN.encode("utf-16")),
    "from a page.svg": re.sub(r'xmlns="\S+"', 'xlink:title="a"', CLEAN).encode(),
    "prefixed.svg": re.sub(r"<(/?)", r"<\1s:", CLEAN).replace("xmlns", "xmlns:s").encode(),
    "illustrator.svg": ILLUSTRATOR.encode("latin-1"),
    "spaced.svg": re.sub(r'(width|cx|r)="(\d+)"', '\\1 =\t" \\2PX "', CLEAN)
    .replace("<circle", '<rect width="99" height="99" display=" None "/><circle stroke="NONE"')
    .encode(),
    "no suffix": CLEAN.encode(),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(tmp_path, name):
    (folder := tmp_path / "Mes créations").mkdir()
    (folder / name).write_bytes(SAVED[name])
    art, clean = jn.load_art(folder / name), jn.load_art(io.StringIO(CLEAN))
    assert art.outline == clean.outline
    assert [part.name for part in art.parts] == ["café", None]


@pytest.mark.parametrize(
    ("name", "encoding", "declaration"),
    [
        ("日本語①\\", "cp932", "Shift_JIS"),
        ("日本語", "euc_jp", "EUC-JP"),
        ("图层", "gbk", "GB2312"),
        ("Слой", "cp1251", "windows-1251"),
        ("Łódź", "iso8859_2", "ISO-8859-2"),
        ("“5 €”", "cp1252", "ISO-8859-1"),
        ("plain", "utf-16-le", None),
        pytest.param("12.5," * 200, "utf-16-le", None, id="mostly digits"),
        ("a~{bb~}+AOk-", "ascii", None),
        ("é日本", "utf-8", "no-such-encoding"),
    ],
)
def test_a_name_keeps_its_letters(name, encoding, declaration):
    text = (declared(declaration) if declaration else CLEAN).replace("café", name)
    assert jn.load_art(io.BytesIO(text.encode(encoding))).parts[0].name == name


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_mark_opens_when_it_is_nearly_all_chinese(encoding):
    text = f'<svg width="9" height="9"><desc>{"漢字" * 3000}</desc><rect width="4" height="5"/></svg>'
    assert jn.load_art(io.BytesIO(text.encode(encoding))).size == (4, 5)


@pytest.mark.parametrize(("encoding", "bad"), [("UTF-8", b"\xff"), ("UTF-8", b"\xe9"), ("EUC-JP", b"\xff")])
def test_a_bad_byte_is_refused_with_the_name_of_the_encoding(encoding, bad):
    data = declared(encoding).replace("café", "é日本").encode(encoding).replace(b"<circle", bad + b"<circle")
    with pytest.raises(jn.ArtError, match=f"not valid {encoding[:3]}.*offset {data.rindex(bad + b'<')} "):
        jn.load_art(io.BytesIO(data))


@pytest.mark.parametrize("declaration", ["UTF-8", "utf8", "UTF-16", "ANSI", "no-such-encoding", None])
def test_a_file_whose_code_page_is_guessed_opens_with_a_warning(declaration):
    data = (declared(declaration) if declaration else CLEAN).replace("café", "café 5€").encode("cp1252")
    with pytest.warns(jn.ArtWarning, match="read as Windows-1252"):
        assert jn.load_art(io.BytesIO(data)).parts[0].name == "café 5€"


def test_damaged_utf8_that_declares_nothing_is_not_garbled_silently():
    with pytest.warns(jn.ArtWarning, match="not valid UTF-8"):
        jn.load_art(io.BytesIO(CLEAN.encode().replace(b"<circle", b"\xff<circle")))


def doubling(template, first, levels=30):
    return first + "".join(template.format(new=level + 1, old=level) for level in range(levels))


ENTITIES = doubling('<!ENTITY e{new} "&e{old};&e{old};">', '<!ENTITY e0 "x">')
REFUSED = {
    "empty.svg": (lambda: b"", "is empty"),
    "empty.png": (lambda: b"", "is empty"),
    "cut.svg": (lambda: CLEAN[:-20], "cut short"),
    "cut.svgz": (lambda: gzip.compress(CLEAN.encode())[:-20], "cut short"),
    "cut.png": (lambda: png((900, 900))[:-60], "cut short"),
    "image.svg": (png, "holds a PNG image"),
    "drawing.png": (lambda: CLEAN, "not a PNG"),
    "page.svg": (lambda: "<!DOCTYPE html><html>", "a web page"),
    "print.svg": (lambda: "%PDF-1.4", "a PDF"),
    "feed.svg": (lambda: "<rss/>", "not SVG or XAML"),
    "blank.svg": (lambda: svg('<rect width="9" height="9" fill="none"/>'), "Nothing is visible"),
    "off the page.svg": (lambda: svg('<circle cx="-50" r="9"/>'), "Nothing is visible"),
    "flat.svg": (lambda: svg(SQUARE, 'width="0" height="9"'), "above 0"),
    "vast.svg": (lambda: svg(SQUARE, 'width="1e30" height="9"'), "at most"),
    "bomb.svgz": (lambda: gzip.compress(b" " * 33_000_000, 1), "32 MB"),
    "bomb.png": (lambda: png((9000, 9000)), "64 million pixels"),
    "deep.svg": (lambda: svg("<g>" * 200 + "</g>" * 200), "nested"),
    "deeper.svg": (lambda: svg("<g>" * 5000 + "</g>" * 5000), "nested"),
    "many.svg": (lambda: svg("<g/>" * 100_001), "100,000 elements"),
    "long.svg": (lambda: svg(f'<path d="M0 0{"l1 1" * 1_000_001}"/>'), "path points"),
    "entities.svg": (lambda: f"<!DOCTYPE svg [{ENTITIES}]>{svg('&e30;')}", "entities expand"),
    "uses.svg": (
        lambda: svg(
            doubling('<g id="e{new}"><use href="#e{old}"/><use href="#e{old}"/></g>', '<g id="e0"/>')
        ),
        "With its copies",
    ),
    "masks.svg": (
        lambda: svg(
            doubling(
                '<mask id="e{new}"><g mask="url(#e{old})"/><g mask="url(#e{old})"/></mask>', '<mask id="e0"/>'
            )
        ),
        "With its copies",
    ),
    "chain.svg": (lambda: svg(doubling('<use id="e{new}" href="#e{old}"/>', '<g id="e0"/>', 500)), "nesting"),
    "loop.svg": (lambda: svg('<g id="a"><use href="#a"/></g>'), "refers to itself"),
    "tile.svg": (
        lambda: svg('<pattern id="p" width="9e4" height="9e4"/><rect width="9" height="9" fill="url(#p)"/>'),
        "tile of the pattern",
    ),
    "siblings.svg": (lambda: svg(f"<style>a~g~g{{fill:red}}</style>{'<g/>' * 3000}"), "steps to apply"),
    "ancestors.svg": (
        lambda: svg(f"<style>:not(a{' g' * 20}){{fill:red}}</style>{'<g>' * 99}{'</g>' * 99}"),
        "steps to apply",
    ),
    "types.svg": (
        lambda: svg(f"<style>:nth-of-type(2){{fill:red}}</style>{'<g/>' * 9000}"),
        "steps to apply",
    ),
    "brackets.svg": (lambda: svg(f'<g style="fill:{"(" * 5000}"/>'), "nest brackets"),
    "digits.svg": (lambda: svg(f"<style>g{{opacity:{'1' * 5000}}}</style>"), "thousands of digits"),
    "header.png": (lambda: png()[:12], "PNG image is cut short"),
    "rules.svg": (lambda: svg(f"<style>{'g{fill:red}' * 600}</style>{'<g/>' * 600}"), "steps to apply"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name):
    make, cause = REFUSED[name]
    data = make()
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    with pytest.raises(jn.ArtError, match=f"{name}: .*{cause}"):
        jn.load_art(tmp_path / name)


@pytest.mark.parametrize(
    ("shape", "count", "cause"),
    [("<g/>", 30_000, "elements"), (f'<path d="M{"1 2 " * 1000}"/>', 150, "path points")],
    ids=["elements", "points"],
)
def test_too_many_copies_are_refused_before_the_slow_work(tmp_path, monkeypatch, shape, count, cause):
    monkeypatch.setattr("jounce._art.svg.reading.sanitize", lambda *_: pytest.fail("It was sanitised."))
    (tmp_path / "many.svg").write_text(svg(f'<g id="a">{shape * count}</g>' + '<use href="#a"/>' * 7))
    with pytest.raises(jn.ArtError, match=f"With its copies.*{cause}"):
        jn.load_art(tmp_path / "many.svg")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(jn.ArtError, match=r"gone\.svg: There is no such file"):
        jn.load_art(tmp_path / "gone.svg")
    with pytest.raises(jn.ArtError, match="is a folder"):
        jn.load_art(tmp_path)


@pytest.mark.parametrize(
    "address", ["../red.png", "{outside}", "file://{outside}", "link.png", "..%2Fred.png"]
)
def test_no_image_outside_the_drawings_folder_is_read(tmp_path, symlink, address):
    Image.new("RGB", (4, 4), "red").save(outside := tmp_path / "red.png")
    (folder := tmp_path / "drawings").mkdir()
    if address == "link.png":
        symlink(outside, folder / address)
    image = f'<image href="{address.format(outside=outside)}" width="99" height="99"/>'
    (folder / "a.svg").write_text(svg(SQUARE + image))
    with pytest.warns(jn.ArtWarning, match="own folder"):
        assert jn.load_art(folder / "a.svg").bounds == (0, 0, 10, 10)


def test_an_external_entity_is_not_read(tmp_path):
    (other := tmp_path / "other.xml").write_text(SQUARE)
    (file := tmp_path / "a.svg").write_text(
        f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{other.as_uri()}">]>{svg("&e;")}'
    )
    with pytest.raises(jn.ArtError, match="Entity 'e'"):
        jn.load_art(file)


@pytest.mark.parametrize(
    "extra",
    [
        "<script>marked()</script>",
        '<g onclick="marked()" ONLOAD="marked()"/><set/>',
        '<a href="javascript:marked()"><set attributeName="href" to="marked"/></a>',
        '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">marked</p></foreignObject>',
        '<style>@import "marked.css"; g{fill:url(marked.svg#a)}</style><g/>',
        r'<g style="fill:\75rl(marked.svg)" STYLE="background:url(marked.png)"/>',
        '<use href="marked.svg#a" HREF="marked.svg"/>',
        '<image href="marked.png"/><filter><feImage href="marked.png"/></filter>',
        "<desc><script>marked()</script></desc>",
    ],
)
def test_what_is_kept_for_export_is_inert(extra):
    with pytest.warns(jn.ArtWarning, match="Left out"):
        art = load_svg(SQUARE + extra)
    assert "marked" not in picture_svg(artwork_of(art).picture)
    assert art.bounds == (0, 0, 10, 10)
