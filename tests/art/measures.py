"""Ways to measure art that do not rely on the code under test."""

import io

import numpy as np
import shapely
from PIL import Image

import jounce as jn
from jounce._art.art import artwork_of
from jounce._art.rasterize import rasterize


def svg(body, root='width="100" height="100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'


def load_svg(body, root='width="100" height="100"', **options):
    return jn.load_art(io.StringIO(svg(body, root)), **options)


def pieces(art):
    """The collider's pieces, in the art's coordinates."""
    collider = artwork_of(art).collider
    runs = np.split(collider.vertices + artwork_of(art).origin, collider.starts[1:-1])
    return [
        shapely.Point(run[0]).buffer(radius, 128) if radius else shapely.Polygon(run)
        for run, radius in zip(runs, collider.radii, strict=True)
    ]


def collider_error(art):
    """The farthest that the edge of the collider or the outline is from the other's edge."""
    edges = [shape.boundary for shape in (shapely.union_all(pieces(art)), art.outline)]
    worst = 0
    for edge, other in (edges, edges[::-1]):
        points = shapely.points(shapely.get_coordinates(shapely.segmentize(edge, 1)))
        shapely.prepare(other)
        worst = max(worst, shapely.length(shapely.shortest_line(other, points)).max())
    return worst


def drawn(art, size):
    """Premultiplied pixels of the art where it lies."""
    sprite = rasterize(artwork_of(art).picture, 1)
    page = Image.new("RGBA", size)
    page.paste(Image.fromarray(sprite.pixels), (round(sprite.left), round(sprite.top)))
    return np.asarray(page).astype(int)


def color_at(art, x, y):
    return tuple(drawn(art, (x + 1, y + 1))[y, x].tolist())


def overlap_ratio(outline, alpha):
    """Intersection over union of an outline and the solid pixels."""
    solid = alpha >= (128 if alpha.max() >= 128 else alpha.max() / 2)
    y, x = np.indices(alpha.shape) + 0.5
    shapely.prepare(outline)
    inside = shapely.contains_xy(outline, x, y)
    return (inside & solid).sum() / (inside | solid).sum()
