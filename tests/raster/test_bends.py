"""The pictures of soft bodies."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from raster.made_frames import bent, body_layer, curled, layered

import jounce as jn
from jounce._art.art import artwork_of
from jounce._core import raster
from jounce._output.drapes import fitted

FORK = jn.path("M-50-20H50V-1.5H-30V1.5H50V20H-50Z")


def render(layer, scale=1, size=(140, 140), **options):
    return jn.Renderer(scale=scale).render(layered([layer], size=size, **options)).astype(int)


def shadowed(layer, shadow):
    count = len(layer.states)
    return replace(layer, cast=replace(layer.cast, shadows=(shadow,) * count, z_orders=(0,) * count))


def mapped(outline, by):
    def place(points):
        moved = by(points @ (1, 1j)) + 70 + 70j
        return np.column_stack([moved.real, moved.imag])

    return shapely.transform(outline.segmentize(0.5), place)


def coverage_of(region, scale):
    """The share of each pixel that lies in the region."""
    y, x = np.indices((140 * scale,) * 2) / scale
    edge = shapely.contains_xy(region.boundary.buffer(1 / scale), x + 0.5 / scale, y + 0.5 / scale)
    shares = shapely.contains_xy(region, x, y).astype(float)
    boxes = shapely.box(x[edge], y[edge], x[edge] + 1 / scale, y[edge] + 1 / scale)
    shares[edge] = shapely.area(shapely.intersection(boxes, region.simplify(0.01))) * scale**2
    return shares


@pytest.mark.usefixtures("sprites_only")
@pytest.mark.parametrize("letter", "Bi")
@pytest.mark.parametrize("scale", [0.5, 1, 3])
def test_with_no_bend_it_is_the_rigid_picture(letter, scale):
    art = jn.text(letter, font_size=80, fill=jn.Gradient(["red", "#00f8"]))
    rigid = shadowed(body_layer([(art, 70.3, 60, 25, 1.2, 0.8)]), jn.Shadow())
    rigid = replace(rigid, guises=np.array([(0, 0.3, 0, 0.3, 0.1, -0.05, 2, 3)]))
    soft = bent(rigid, lambda z: z)
    assert abs(render(soft, scale, background="white") - render(rigid, scale, background="white")).max() <= 3


@pytest.mark.parametrize(
    ("by", "scale", "most"),
    [
        (curled(64), 1, 0.35),
        (curled(64), 4, 0.6),
        (lambda z: z.real + 0.2j * z.imag + 0.1j * z.real, 1, 0.25),
    ],
)
def test_each_pixel_is_covered_as_the_bent_outline_covers_it(by, scale, most):
    bar = jn.rectangle((100, 20))
    shares = render(bent(body_layer([(bar, 70, 70)]), by), scale)[..., 3] / 255
    assert abs(shares - coverage_of(mapped(shapely.box(-50, -10, 50, 10), by), scale)).max() < most


@pytest.mark.parametrize("scale", [1, 6])
@pytest.mark.parametrize("by", [curled(50), lambda z: z.conj() + 4j * np.sin(z.real / 12)])
def test_a_translucent_body_has_no_seam_and_no_pixel_twice(by, scale):
    alpha = render(bent(body_layer([(jn.rectangle((90, 50)), 70, 70, 0, 1, 0.4)]), by), scale)[..., 3]
    y, x = (np.indices(alpha.shape) + 0.5) / scale
    assert set(alpha[shapely.contains_xy(mapped(shapely.box(-42, -22, 42, 22), by), x, y)]) == {102}
    assert alpha.max() == 102


def test_a_narrow_gap_that_opens_wide_stays_clear():
    layer = bent(body_layer([(FORK, 70, 70)]), lambda z: z + 30j * np.sign(z.imag) * (z.real > -20))
    alpha = render(layer)[..., 3]
    assert not alpha[40:100, 85:].any()
    assert (alpha[21:37, 85:119] == 255).all()


def test_a_shadow_that_folds_is_no_darker_there():
    layer = bent(body_layer([(FORK, 70, 20)]), lambda z: z - 4j * np.sign(z.imag) * (z.real > -20))
    assert render(shadowed(layer, jn.Shadow((0, 70), 4, "#0008")))[60:, :, 3].max() == 0x88


@pytest.mark.usefixtures("sprites_only")
def test_a_picture_that_is_larger_than_its_mesh_goes_with_it():
    picture, mesh = jn.rectangle((90, 60), fill="red"), artwork_of(jn.circle(10)).mesh
    soft = bent(body_layer([(picture, 70, 70)]), lambda z: z * np.exp(0.5j), meshes=[mesh])
    turned = body_layer([(picture, 70, 70, np.degrees(0.5))])
    assert abs(render(soft, background="white") - render(turned, background="white")).max() <= 2


def test_a_body_shows_where_only_its_bend_brings_it_into_view():
    layer = bent(body_layer([(jn.circle(10), -200, 70)]), lambda z: z + 270)
    assert render(layer)[70, 70, 3] == 255


def test_a_huge_zoom_needs_no_huge_texture():
    layer = bent(body_layer([(jn.rectangle((100, 4)), 70, 70)]), curled(200))
    assert (render(layer, zoom=500)[..., 3] == 255).all()


@pytest.mark.parametrize("size", [np.nan, np.inf, 1e30, 1e6, 100])
def test_wild_bends_do_no_harm(size):
    layer = bent(shadowed(body_layer([(FORK, 70, 70)]), jn.Shadow()), lambda z: z)
    wild = np.random.default_rng(1).normal(size=layer.bends.shape) * size
    assert render(replace(layer, bends=wild.astype(np.float32))).shape == (140, 140, 4)


def test_the_compositor_refuses_too_few_bends():
    art, layers = artwork_of(FORK), raster.Layers()
    texture = raster.Texture(np.zeros((2, 2, 4), np.uint8), (0, 0), (0, 0), 1)
    layers.add_sprites([texture], np.zeros(1, np.int32), np.ones((1, 4)), np.ones((1, 4), np.uint8), False)
    with pytest.raises(ValueError, match="too few bends"):
        layers.bend_sprites([fitted(art.mesh, art).native], np.ones(1, np.intp), art.mesh.nodes.astype("f4"))
