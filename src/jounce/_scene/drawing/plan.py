"""What each object of a drawing is to become."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import shapely

from jounce._art.art import Art, art_of, artwork_of
from jounce._art.artwork import Artwork
from jounce._art.files import PathLike, naming
from jounce._art.picture import Picture
from jounce._art.rasterize import rasterize
from jounce._art.svg.layers import later_pages, page_core
from jounce._art.svg.objects import Drawing, DrawingObject, find_arts, read_drawing
from jounce._base.color import Color
from jounce._base.vec2 import Vec2
from jounce._geometry import affine
from jounce._geometry.outlines import unite
from jounce._scene.drawing.attachments import Pin, Solids, Tie
from jounce._scene.drawing.gears import Mesh, meshes_of
from jounce._scene.drawing.items import Item, read_items
from jounce._scene.drawing.words import read_words

_SURVEY_SIDE = 256  # In pixels: how large a background is drawn to see whether it is opaque.
_SLIVER = 1e-3  # Of a liquid's area. What bodies leave of it may be no more than rounding.
_ROLES = {None: "body that moves", "static": "static body", "decor": "decor", "liquid": "liquid"}


class Plan(NamedTuple):
    drawing: Drawing
    items: Sequence[Item]  # From back to front.
    opened: Mapping[DrawingObject, str]  # Why each group round them is looked through.
    backdrops: Mapping[Item, Color | None]  # What covers the page, with its colour unless it becomes decor.
    arts: Mapping[Item, Art]  # Of the bodies and the liquids.
    links: Mapping[Item, Pin | Tie]
    background: Color | None
    meshes: Sequence[Mesh]
    parked: Sequence[Item]  # These are not among the items, since a clip to the page hides them.

    def role(self, item: Item) -> str | None:
        """What it becomes, in a word or a few. None if it becomes nothing."""
        if item in self.links:
            return item.words.joint
        if item in self.arts:
            return _ROLES[item.words.kind]
        return "background" if item in self.backdrops else None

    def free_part(self, liquid: Item) -> Art | None:
        """What no solid body covers of it, if there is any. Drawings tuck water under its glass."""
        whole = artwork_of(self.arts[liquid])
        color = liquid.color("fill")
        if liquid.has_gradient or (color and 0 < color.opacity < 0.5):  # Its outline omits what is faint.
            whole = Artwork(whole.picture, unite([whole.outline, liquid.filled]), name=whole.name)
        solids = shapely.STRtree([art.outline for item, art in self.arts.items() if item.is_solid])
        free = whole.outline - shapely.union_all(
            [shapely.Polygon(), *solids.geometries[solids.query(whole.outline)]]
        )
        return art_of(whole.cut(free)) if free.area > _SLIVER * whole.outline.area else None


def read_plan(file: PathLike, width: float | None) -> Plan:
    drawing = read_drawing(file, width=width, names_a_body=lambda name: read_words(name).is_role)
    with naming(os.fspath(file)):
        items, opened = read_items(drawing)
        find_arts(item.source for item in items)
        parked = dict.fromkeys(item for item in items if _is_parked(drawing, item))
        items = _on_first_page(drawing, [item for item in items if item not in parked])
        backdrops = _backdrops(drawing, items)
        arts, links = _link([item for item in items if not backdrops.get(item)])
        background = _background(drawing, backdrops)
        meshes = meshes_of(arts, links)
    opened = {**drawing.opened, **opened}
    return Plan(drawing, items, opened, backdrops, arts, links, background, meshes, list(parked))


def is_outside(art: Art, page: Vec2) -> bool:
    """Whether it lies beside or below the page. What is straight above falls in."""
    left, top, right, _ = art.bounds
    return right <= 0 or left >= page.x or top >= page.y


def _is_parked(drawing: Drawing, item: Item) -> bool:
    """Whether it lies outside, where a clip to the page hides it. A joint works unseen."""
    source = item.source
    return (
        source.art is not None
        and is_outside(source.art, drawing.size)
        and any(each.element in drawing.unclipped for each in (source, *source.holders))
        and not item.is_joint
    )


def _on_first_page(drawing: Drawing, items: list[Item]) -> list[Item]:
    """Without those that lie on a later page and do not reach the first, unless that would leave none."""
    document = drawing.whole.document
    if not (pages := later_pages(document)):
        return items
    first = shapely.box(*document.page)

    def is_later(art: Art | None) -> bool:
        return (
            art is not None and any(map(art.outline.intersects, pages)) and not first.intersects(art.outline)
        )

    return [item for item in items if not is_later(item.source.art)] or items


def _backdrops(drawing: Drawing, items: Sequence[Item]) -> dict[Item, Color | None]:
    """A plain colour that covers the page from behind is the background. All else that does is decor."""
    core, page = (page_core(drawing.whole.document, rounded=each) for each in (True, False))
    backdrops: dict[Item, Color | None] = {}
    is_behind = True
    for item in items:
        if item.covers(core) and item.words.kind != "liquid":
            color = item.color("fill") if item.paths and item.color("stroke") is None else None
            keeps_corners = item.words.kind == "decor" and not item.covers(page)
            if is_behind and color and not keeps_corners and (color.alpha == 255 or not backdrops):
                backdrops[item] = color
                continue
            backdrops[item] = None
            item.words = item.words._replace(kind="decor", joint=None)
        elif item.is_border(core):
            backdrops[item] = None
            item.words = item.words._replace(kind="decor")
        is_behind &= item.source.art is None
    return backdrops


def _background(drawing: Drawing, backdrops: Mapping[Item, Color | None]) -> Color | None:
    """Where decor hides all behind it, this is its mean colour, so that exports know the scene is opaque."""
    plain = next(filter(None, reversed(list(backdrops.values()))), None)
    covers = tuple(
        artwork_of(item.source.art).picture
        for item, color in backdrops.items()
        if color is None and item.source.art and not {"speed", "spin"} & item.words.values.keys()
    )
    if not covers or (plain and plain.alpha == 255):
        return plain
    page = page_core(drawing.whole.document, rounded=False).bounds
    sprite = rasterize(Picture(covers, page), _SURVEY_SIDE / affine.extent(page))
    inside = sprite.pixels[2:-2, 2:-2].reshape(-1, 4)  # Without the border, and what the page's edge cuts.
    is_opaque = len(inside) > 0 and inside[:, 3].min() == 255
    return Color(*map(round, inside.mean(axis=0))) if is_opaque else plain


def _link(items: Sequence[Item]) -> tuple[dict[Item, Art], dict[Item, Pin | Tie]]:
    """The art of each body, and what each marker and line joins. One that joins nothing is a body."""
    arts = {item: art for item in items if (art := item.source.art)}
    solids = Solids({i: art for i, art in arts.items() if not i.is_joint and i.is_solid})
    order = {item: index for index, item in enumerate(items)}
    links: dict[Item, Pin | Tie] = {}
    riders: dict[Item, list[Item]] = {}
    for item in items:
        link: Pin | Tie | None = None
        if item.dot is not None:
            link = solids.pin(item.dot)
        elif item.line is not None:
            link = solids.tie(Vec2(*item.line[0].tolist()), Vec2(*item.line[-1].tolist()), item.line_width)
        if link:
            links[item] = link
            if isinstance(link, Pin) and item in arts:
                riders.setdefault(max([link.first, *link.others], key=order.__getitem__), []).append(item)
    for host, markers in riders.items():  # A marker stays in the picture, as a part of the body in front.
        layers = sorted([host, *markers], key=order.__getitem__)
        arts[host] = art_of(
            artwork_of(arts[host]).redrawn([artwork_of(arts[each]).picture for each in layers])
        )
    return {item: art for item, art in arts.items() if item not in links}, links
