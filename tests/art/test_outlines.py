"""Outlines that come from a drawing's shapes, and colliders that are shared or put off."""

import math
import operator
import pickle
from functools import partial

import numpy as np
import pytest
import shapely
from art.measures import collider_error, drawn, load_svg, overlap_ratio, svg

import jounce as jn
from jounce._art.art import artwork_of
from jounce._base import processes
from jounce._geometry import decompose

SQUARE = '<rect x="10" y="10" width="40" height="40"/>'
SCENERY = {"kind": "static", "solid": False}


def test_overlapping_shapes_unite_exactly():
    art = load_svg(SQUARE + '<g transform="translate(20.3 20.3)" opacity=".6">' + SQUARE + "</g>")
    assert art.outline.area == pytest.approx(3200 - 19.7 * 19.7, rel=1e-12)
    assert len(art.parts) == 2


@pytest.mark.parametrize(("cap", "second"), [("butt", "M50.05 50H80"), ("round", "M20 54.03H50")])
def test_lines_that_were_meant_to_meet_leave_no_slit(cap, second):
    lines = f'<path d="M20 50H50"/><path d="{second}"/>'
    art = load_svg(f'<g fill="none" stroke="red" stroke-width="4" stroke-linecap="{cap}">{lines}</g>')
    assert art.outline.geom_type == "Polygon"


def test_shapes_that_share_a_curved_edge_leave_no_slit():
    art = load_svg('<path d="M10 10H50Q70 50 50 90H10Z"/><path d="M90 10H50Q60 30 60 50T50 90H90Z"/>')
    assert art.outline.area == pytest.approx(6400, abs=0.01)
    assert art.outline.length == pytest.approx(320, abs=0.2)


@pytest.mark.parametrize(
    ("places", "area", "error"), [([20], 1600, 1e-9), ([45], 1600, 5), ([45, 45], 1600 + 15 * 20, 5)]
)
def test_faint_shapes_count_only_where_they_add_up(places, area, error):
    faint = "".join(f'<rect x="{x}" y="20" width="20" height="20" opacity=".4"/>' for x in places)
    assert load_svg(SQUARE + faint).outline.area == pytest.approx(area, abs=error)


CIRCLE = '<circle cx="50" cy="50" r="20"/>'
RING = '<path d="M0 0h100v100H0zM20 20h20v20H20z" clip-rule="evenodd"/>'


@pytest.mark.parametrize(
    ("clip", "area"),
    [
        ('<clipPath id="c"><rect x="20.3" width="60" height="30.3"/></clipPath>', 29.7 * 20.3),
        (f'<clipPath id="c">{RING}</clipPath>', 1200),
        ('<clipPath id="c"><path d="M0 0h20v99H0z"/><path d="M0 0h99v20H0z"/></clipPath>', 700),
        (
            f'<clipPath id="d">{RING}</clipPath>'
            '<clipPath id="c" clip-path="url(#d)"><path d="M0 0h30v99H0z"/></clipPath>',
            600,
        ),
        (f'<clipPath id="c" transform="translate(-40 -40)">{CIRCLE}</clipPath>', 100 * math.pi),
    ],
)
def test_a_clip_cuts_an_outline_exactly(clip, area, monkeypatch):
    monkeypatch.delattr("jounce._art.svg.objects.tracing")
    art = load_svg(f'{clip}<g transform="translate(7.1 3.2)" clip-path="url(#c)">{SQUARE}</g>')
    assert art.outline.area == pytest.approx(area, rel=2e-3 if CIRCLE in clip else 1e-12)
    assert overlap_ratio(art.outline, drawn(art, (100, 100))[..., 3]) > 0.93


@pytest.mark.parametrize("effect", ["", 'stroke="red" stroke-width=".1" stroke-dasharray="1"'])
@pytest.mark.parametrize(
    ("root", "group"), [('style="clip-rule:evenodd"', ""), ('clip-rule="nonzero"', 'clip-rule="evenodd"')]
)
def test_a_clip_inherits_its_rule(root, group, effect):
    clip = '<clipPath id="c" clip-rule="inherit"><path d="M0 0h60v60H0zM20 20h20v20H20z"/></clipPath>'
    square = f'<rect x="10" y="10" width="40" height="40" clip-path="url(#c)" {effect}/>'
    art = load_svg(
        f'<g {group}>{clip}</g>{square}<circle cx="80" cy="80" r="9"/>', f'viewBox="0 0 100 100" {root}'
    )
    for each in (art, art.parts[0]):
        assert (each.outline & shapely.box(0, 0, 60, 60)).area == pytest.approx(1200, rel=0.02)
        assert drawn(each, (100, 100))[30, (15, 30), 3].tolist() == [255, 0]


def test_what_lies_a_hair_inside_a_clip_leaves_no_sliver():
    clip = '<clipPath id="c"><rect width="70.001" height="99"/></clipPath>'
    art = load_svg(f'{clip}<g clip-path="url(#c)">{SQUARE}<rect x="70" width="9" height="90"/></g>')
    assert art.bounds == (10, 10, 50, 50)


@pytest.mark.parametrize(("x", "area"), [(-10.3, 29.7 * 40), (60.01, 39.99 * 40)])
def test_the_page_cuts_an_outline_exactly_and_the_picture_too(x, area, monkeypatch):
    monkeypatch.delattr("jounce._art.svg.objects.tracing")
    art = load_svg(f'<rect x="{x}" y="10" width="40" height="40"/><circle cx="50" cy="80" r="9"/>')
    for each in (art, art.parts[0], pickle.loads(pickle.dumps(art.parts[0]))):
        assert (each.outline & shapely.box(-99, 0, 199, 60)).area == pytest.approx(area, rel=1e-12)
    assert jn.Scene().add_body(art.parts[0]).mass == pytest.approx(area, rel=1e-12)
    alpha = drawn(art.moved((50, 0)), (200, 100))[..., 3]
    assert alpha[:60].sum() / 255 == pytest.approx(area, rel=0.01)


def test_what_barely_reaches_the_page_is_not_solid():
    art = load_svg(SQUARE + '<rect x="99.98" width="40" height="40"/>')
    assert art.bounds == pytest.approx((10, 10, 50, 50), abs=0.1)


def test_a_clip_only_shortens_a_hairline():
    clip = '<clipPath id="c"><rect width="90" height="99"/></clipPath>'
    art = load_svg(f'{clip}<path d="M0 0h9v9H0zM0 50h99v.1H0z" clip-path="url(#c)"/>')
    assert art.outline.area == pytest.approx(81 + 9)


def test_a_clip_has_the_font_size_of_where_it_stands():
    clip = '<g font-size="10"><clipPath id="c"><rect width="3em" height="99"/></clipPath></g>'
    assert load_svg(f'{clip}<g font-size="20" clip-path="url(#c)">{SQUARE}</g>').bounds == (10, 10, 30, 50)


def test_copies_in_a_frame_still_share_a_collider():
    copies = "".join(f'<path transform="translate({x} 9)" d="M0 0h14v14z"/>' for x in (9, 40, 92))
    art = load_svg(
        f'<clipPath id="c"><rect width="99" height="80"/></clipPath><g clip-path="url(#c)">{copies}</g>'
    )
    first, copy, cut = (artwork_of(part).collider for part in art.parts)
    assert first is copy
    assert (first.area, cut.area) == pytest.approx((98, 24.5))


def test_copies_in_a_drawing_share_a_collider_whatever_their_colour():
    art = load_svg(
        "".join(
            f'<path transform="translate({x}) scale({size})" d="M0 0h14v14H9V5H0z" fill="{fill}"/>'
            for x, size, fill in [(0, 1, "red"), (20.1, 1, "blue"), (50, 2, "red")]
        )
    )
    first, copy, larger = (artwork_of(part).collider for part in pickle.loads(pickle.dumps(art)).parts)
    assert first is copy
    assert (first.area, larger.area) == pytest.approx((115, 460))
    assert art.parts[1].outline.bounds == art.parts[1].bounds == pytest.approx((20.1, 0, 34.1, 14))


def wedges(count, last=""):
    """No two are alike. Each has an area of 16 + a hundredth of its number."""
    places = ((1 + i % 9 * 10, 1 + i // 9 * 10, 4 + i / 400) for i in range(count))
    return load_svg("".join(f'<path d="M{x} {y}h8v{height}z"/>' for x, y, height in places) + last)


def test_many_objects_that_lie_apart_keep_their_exact_outlines():
    art = pickle.loads(pickle.dumps(wedges(70)))
    area = sum(16 + i / 100 for i in range(70))
    assert (art.outline.area, jn.Scene().add_body(art).mass) == pytest.approx((area, area), rel=1e-12)
    assert art.bounds == art.outline.bounds
    assert len(art.parts) == 70


def test_more_objects_than_the_limit_are_traced(monkeypatch):
    monkeypatch.setattr("jounce._art.svg.objects._MOST_APART", 69)
    monkeypatch.delattr("jounce._art.svg.objects.exact_outlines")
    assert wedges(70).outline.area == pytest.approx(sum(16 + i / 100 for i in range(70)), rel=0.02)


def test_faint_objects_among_many_still_add_up():
    art = wedges(70, last=2 * '<rect y="90" width="50" height="8" opacity=".4"/>')
    assert art.outline.area == pytest.approx(wedges(70).outline.area + 400, rel=0.02)


def test_a_caption_after_many_objects_is_seen_before_any_is_outlined(monkeypatch):
    monkeypatch.delattr("jounce._art.svg.objects.exact_outlines")
    assert wedges(70, last='<text y="98">Wedges</text>').outline.area > 16 * 70


def test_a_drawings_colliders_are_fitted_in_few_batches_and_few_go_unused(monkeypatch):
    batches, fit = [], decompose.decompose
    monkeypatch.setattr(
        decompose, "decompose", lambda each, *rest: batches.append(len(each)) or fit(each, *rest)
    )
    scene, parts = jn.Scene(), wedges(70).parts
    masses = [scene.add_body(part).mass for part in parts[:20]]
    assert masses == pytest.approx([16 + i / 100 for i in range(20)])
    assert len(batches) <= 5
    assert sum(batches) <= 40


def numbers(collider):
    fields = vars(collider) | (vars(collider.arcs) if collider.arcs else {})
    return {name: np.asarray(value).tolist() for name, value in fields.items() if name != "arcs"}


@pytest.mark.parametrize("load", [jn.load_scene, lambda file: jn.Scene().add_parts(jn.load_art(file))])
def test_other_processes_find_the_same_outlines_and_colliders(load, tmp_path, monkeypatch):
    def loaded():
        bodies = getattr(found := load(file), "bodies", found)
        return [(body.art.outline.wkb, numbers(artwork_of(body.art).collider)) for body in bodies]

    def apart(calls):
        counts.append(len(calls))
        return processes.result_apart(partial(list, map(operator.call, calls))) if calls else []

    shadow = '<filter id="f"><feDropShadow stdDeviation="1"/></filter>'
    objects = [f'<path d="M5 {y}q9 9 20 {y / 9}" stroke="red"/>' for y in (5, 25)]
    objects += [f'<circle cx="{x}" cy="60" r="9" filter="url(#f)"/>' for x in (20, 50)] + [
        '<text y="95">Hi</text>'
    ]
    (file := tmp_path / "five.svg").write_text(svg(shadow + "".join(objects)))
    alone, counts = loaded(), []
    for module in ("jounce._art.exact", "jounce._art.svg.objects", "jounce._base.processes"):
        monkeypatch.setattr(f"{module}.results_of", apart)
    assert loaded() == alone
    assert list(filter(None, counts))[-3:] == [2, 3, 1]


@pytest.mark.parametrize("is_rough", [False, True])
def test_a_collider_has_the_same_bits_alone_and_among_others(is_rough):
    arts = [*jn.text("B%i.", font_size=60).parts, jn.circle(9), jn.rectangle((20, 6))]
    arts += [jn.circle(30, fill=None, stroke="red"), jn.path("M0 0h40v9", fill=None, stroke="red")]
    outlines, origins = [art.outline for art in arts], [artwork_of(art).origin for art in arts]
    together = decompose.decompose(outlines, origins, is_rough)
    for collider, outline, origin in zip(together, outlines, origins, strict=True):
        assert numbers(collider) == numbers(decompose.decompose([outline], [origin], is_rough)[0])


@pytest.mark.parametrize(("offset", "area"), [(50, 400 + 100 * math.pi), (10, 400 + 50 * math.pi)])
def test_a_group_weighs_what_its_parts_cover(offset, area):
    art = jn.group(jn.rectangle((20, 20)), jn.circle(10).moved((offset, 0)))
    assert jn.Scene().add_body(art).mass == pytest.approx(area, rel=1e-3)


def test_a_line_of_text_collides_as_its_whole_outline_would():
    art = jn.text("To jig. AV", font_size=40)
    joined, (whole,) = artwork_of(art).collider, decompose.decompose([art.outline], [artwork_of(art).origin])
    for name in ("area", "centroid", "moment", "wobble"):
        assert getattr(joined, name) == pytest.approx(getattr(whole, name), rel=1e-9)
    arcs = joined.arcs
    starts = shapely.points(arcs.starts + artwork_of(art).origin)
    assert collider_error(art) < 0.5
    assert shapely.distance(starts, art.outline.boundary).max() < 0.5
    assert shapely.distance(starts, starts[arcs.following]).sum() == pytest.approx(
        art.outline.length, rel=0.1
    )


@pytest.mark.parametrize("make", [lambda: jn.text("Oi!", font_size=41.5), lambda: jn.ellipse((30, 20))])
def test_scenery_has_its_true_mass_without_being_cut_into_pieces(make, monkeypatch):
    art, scene = make(), jn.Scene()
    with monkeypatch.context() as patch:
        patch.delattr(decompose, "convex_pieces")
        scenery = scene.add_body(art, **SCENERY)
        scene.step()
    solid = scene.add_body(art, kind="static")
    for name in ("mass", "inertia", "center_of_mass"):
        assert getattr(scenery, name) == getattr(solid, name)


def test_scenery_is_found_only_where_it_is_drawn():
    scene = jn.Scene()
    corner = scene.add_body(jn.path("M0 0h90v90H80V10H0z"), **SCENERY)
    assert [scene.bodies_at(point) for point in [(1, 1), (89, 89), (60, 30)]] == [[corner], [corner], []]


@pytest.mark.parametrize("kind", ["static", "dynamic"])
def test_scenery_that_is_made_solid_collides_as_if_it_always_had_been(kind):
    def ends(**options):
        scene = jn.Scene()
        scene.add_walls()
        cup = scene.add_body(jn.text("U", font_size=150), position=(400, 500), **options)
        ball = scene.add_body(jn.circle(8), position=(405, 400))
        cup.solid, cup.kind = True, kind
        scene.advance(1)
        return cup.position, ball.position

    assert ends(**SCENERY) == ends(kind="static")
