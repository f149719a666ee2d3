"""The map that carries a soft body's art along with its mesh."""

import numpy as np
import pytest
import shapely

import jounce as jn
from jounce._art.art import artwork_of
from jounce._base.vec2 import Vec2
from jounce._geometry.meshing import mesh_of
from jounce._geometry.skin import Skin

POINTS = np.random.default_rng(1).uniform(-90, 90, (600, 2))


@pytest.fixture(params=["B", "i", "o"])
def mesh(request):
    return artwork_of(jn.text(request.param, font_size=100)).mesh


def test_no_bend_moves_nothing(mesh):
    assert np.array_equal(Skin(mesh, POINTS).bent(0 * mesh.nodes), POINTS)


def test_affine_bends_are_followed_everywhere(mesh):
    maps = np.random.default_rng(2).normal(size=(3, 2, 2))
    moved = Skin(mesh, POINTS).bent(mesh.nodes @ maps + (3, -4))
    assert moved == pytest.approx(POINTS + POINTS @ maps + (3, -4), abs=1e-8)


def test_it_passes_through_the_nodes(mesh):
    bends = np.random.default_rng(3).normal(0, 5, mesh.nodes.shape)
    solid = np.unique(mesh.elements[: mesh.solid])
    assert Skin(mesh, mesh.nodes[solid]).bent(bends) == pytest.approx((mesh.nodes + bends)[solid])


def test_there_may_be_one_point_or_none(mesh):
    assert Skin(mesh, np.array([1.0, 2.0])).bent(0 * mesh.nodes + 1) == pytest.approx(np.array([[2, 3]]))
    assert Skin(mesh, np.empty((0, 2))).bent(mesh.nodes).shape == (0, 2)


def test_a_bar_that_is_bent_by_a_right_angle_is_an_arc():
    def arc(points):
        turn, radius = points[:, 0] / 64, 64 - points[:, 1]
        return np.column_stack([radius * np.sin(turn), 64 - radius * np.cos(turn)])

    bar = shapely.box(-50, -8, 50, 8)
    mesh, edge = mesh_of(bar, Vec2(0, 0)), shapely.get_coordinates(bar.buffer(0.5).segmentize(1))
    assert Skin(mesh, edge).bent(arc(mesh.nodes) - mesh.nodes) == pytest.approx(arc(edge), abs=0.15)


def test_a_stroke_leaves_its_neighbour_across_a_narrow_gap_alone():
    fork = shapely.box(-50, -20, 50, 20).difference(shapely.box(-30, -1.5, 50, 1.5))
    mesh = mesh_of(fork, Vec2(0, 0))
    bends = np.where((mesh.nodes > (-20, 0)).all(axis=1, keepdims=True), (0.0, 40.0), 0)
    rims = np.array([(x, y) for y in (-0.5, 0.5) for x in range(15, 50)], float)
    assert Skin(mesh, rims).bent(bends) - rims == pytest.approx(np.where(rims[:, 1:] > 0, (0, 40), 0))
