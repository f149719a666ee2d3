"""Where a drawing may not mean what its author thinks."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Iterator

import shapely

from jounce._art.svg.layers import why_layer
from jounce._art.svg.names import is_named_after_its_words
from jounce._art.svg.objects import DrawingObject
from jounce._art.svg.values import kind
from jounce._scene.drawing.attachments import Pin, Tie
from jounce._scene.drawing.items import Item, own_words
from jounce._scene.drawing.plan import Plan, is_outside
from jounce._scene.drawing.spelling import number_fault
from jounce._scene.drawing.words import LINES, MARKERS, MOST, PREFIXED, read_words

_MOTION = {"speed", "heading", "spin"}
_SOLID = {*_MOTION, "bounce", "friction", "jn-plane", "jn-trail", "jn-forces"}
_WORDS_USED = {
    "body that moves": {*_SOLID, "density", "jn-mass", "jn-gear", "jn-soft"},
    "static body": {*_SOLID, "jn-oneway", "jn-conveyor"},
    "decor": {*_MOTION, "jn-trail"},
    "liquid": {"speed", "heading", "density", "jn-liquid"},
    "hinge": {"spin", "jn-ratchet"},
    "motor": {"spin", "jn-ratchet"},
    "spring": {"frequency"},
}
_LAST_HEADLINE = 6  # "heading1" to "heading6" are names for text.
_SHEET_SHARE = 0.5  # Of the page. What is larger may be meant as a background.
_END_WIDTHS = 8  # Of a line. An arrowhead or a dot on its end is no larger.
_SHADOW = 6  # In px: how far one may lie from its line.
# With any number after it that is too large to be that of a copy.
_AFTER_PREFIX = re.compile(r"(?<![^\W_])jn[_-]([a-z]+)( [1-9][0-9])?")
_BLEND = re.compile(r"mix-blend-mode:(?!normal)")


def doubts(plan: Plan, *, walls: bool = True) -> list[str]:
    """A sentence for each."""
    sources = dict.fromkeys(each for item in plan.items for each in (*item.source.holders, item.source))
    found = [sentence for each in sources for sentence in _of_name(each)]
    found += [sentence for item in plan.items for sentence in _of_item(plan, item)]
    found += [*_of_clones(plan), *_of_outlined_labels(plan), *_of_groups(plan), *_of_sheets(plan)]
    found += _of_lines(plan)
    found += [
        f"{item} is left out, since a clip to the page hides it; move it on to the page, or turn that off."
        for item in plan.parked
        if own_words(item.source).is_role
    ]
    if walls:
        found += _of_outsiders(plan)
    if (root := read_words(plan.drawing.whole.name)).is_bare and root.is_role:
        found.append(f"The name of the whole drawing, {plan.drawing.whole}, gives no role; name the objects.")
    return list(dict.fromkeys(found))


def _of_name(source: DrawingObject) -> Iterator[str]:
    if _BLEND.search(source.element.get("style", "")):
        yield f"{source} blends with nothing behind it, since each body is drawn alone; group them."
    if source.name is None:
        return
    if not is_named_after_its_words(source.element):
        if fault := number_fault(source.name):
            yield f"The number in {source} {fault}."
        yield from _of_prefixed(source, source.name.lower())
    elif (own := own_words(source)).is_role or (own.is_bare and own.joint in MARKERS):
        yield f"The text {source} has the role that its words name; rename it if it should have none."


def _of_prefixed(source: DrawingObject, name: str) -> Iterator[str]:
    for stem, apart in _AFTER_PREFIX.findall(name):
        if (word := f"jn-{stem}") not in PREFIXED:
            yield f"{source} has the unknown word {word[:40]!r}; there are {', '.join(PREFIXED)}."
        elif word not in own_words(source).values or (apart and PREFIXED[word]):
            remedy = (
                f"put its number against it, with no unit: '{word}{'05' if PREFIXED[word] == 1 else 20}'"
                if PREFIXED[word]
                else "write it alone"
            )
            yield f"The {word} in {source} is not read as written; {remedy}."


def _of_item(plan: Plan, item: Item) -> Iterator[str]:
    own = own_words(item.source)
    if item not in plan.links and item not in plan.backdrops:
        fate = "an ordinary body" if item in plan.arts else "left out"
        is_clipped = any("clip-path" in each.element.attrib for each in (*item.source.holders, item.source))
        if item.is_joint:
            where = ", where no clip cuts that off" if is_clipped else ""
            place = "has its middle" if item.line is None else "has an end"
            yield f"{item} is {fate}: a {item.words.joint} {place} on a body that moves{where}."
        elif own.is_bare and own.joint in LINES:
            yield f"{item} is {fate}: a {own.joint} is drawn as one open line."
    if (role := plan.role(item)) is None:
        if own.kind == "static" and item.paths:
            yield f"{item} is left out, since it draws nothing; give it a faint fill to make it solid."
        return
    if role == "liquid" and plan.free_part(item) is None:
        yield f"{item} is left out, since solid bodies cover all of it; draw its vessel hollow."
    for word in own.values:
        has_number = word in MOST and re.search(rf"{word}\d", item.source.name or "", re.IGNORECASE)
        if not has_number and word not in PREFIXED and not (role == "liquid" and own.is_bare):
            continue  # A shorthand may be an ordinary word: "heavy door static".
        if word not in _WORDS_USED.get(role, ()):
            yield f"The {word} in {item} has no effect on {'' if role == 'decor' else 'a '}{role}."
        elif word == "bounce" and "jn-soft" in item.words.values:
            yield f"The bounce in {item} has no effect on a soft body."
        elif word == "heading" and own.values[word] > _LAST_HEADLINE and "speed" not in item.words.values:
            yield f"The heading in {item} has no effect without a speed."
        elif word == "jn-gear" and not any(item in mesh[:2] for mesh in plan.meshes):
            yield f"{item} meshes with nothing: it needs a hinge, and to touch another such gear."


def _of_clones(plan: Plan) -> Iterator[str]:
    document = plan.drawing.whole.document

    @functools.cache
    def has_roles(name: str) -> bool:
        elements = document.ids[name].iter() if name in document.ids else ()
        inner = (Item.of(DrawingObject(document, each)) for each in elements)
        return any(own_words(each.source).is_role or each.is_joint for each in inner)

    for item in plan.items:
        element = item.source.element
        is_clone = kind(element) == "use" and plan.role(item) and not (item.words.is_role or item.is_joint)
        if is_clone and has_roles(element.get("href", "")[1:]):
            yield f"{item} is a clone, which takes no role from its original; unlink it, or give it its own."


def _of_outlined_labels(plan: Plan) -> Iterator[str]:
    """Figma outlines a text and names the path after its words, which cannot be told from a role."""
    labels = [
        item
        for item in plan.arts
        if kind(item.source.element) == "path" and (own := own_words(item.source)).is_role and not own.is_bare
    ]
    moving = [item for item in plan.arts if item.words.kind is None] if labels else []
    tree = shapely.STRtree([plan.arts[item].outline for item in moving])
    for item in labels:
        group = item.source.holders[-1:]
        under = (moving[index] for index in tree.query(plan.arts[item].outline, "covered_by"))
        if group and any(other is not item and other.source.holders[-1:] == group for other in under):
            yield (
                f"{item} is not a part of the body that it lies on, since its name gives it a role; "
                "rename it if it is a label."
            )


def _of_lines(plan: Plan) -> Iterator[str]:
    """Editors write a line's end marks, shadow and further strokes as a group of shapes under its name."""
    ties = {
        item: tie
        for item, tie in plan.links.items()
        if isinstance(tie, Tie) and not own_words(item.source).joint
    }
    moving = [item for item in plan.arts if item.words.kind is None] if ties else []
    tree = shapely.STRtree([plan.arts[item].outline for item in moving])
    last = None
    for item, tie in ties.items():
        group = next(each for each in reversed(item.source.holders) if own_words(each).joint)
        ends = {end for end in (tie.first, tie.second) if end}
        for end in ends:
            art = plan.arts[end]
            if max(art.size) > _END_WIDTHS * item.line_width or group not in end.source.holders:
                continue
            # It is the load, unless a body from outside the group is at either end.
            near = [*ends, *(moving[index] for index in tree.query(art.outline, "intersects"))]
            if any(group not in each.source.holders for each in near):
                yield f"{group} holds the mark on its own end as a body; draw the line without it."
        joined, line = (group, ends), shapely.LineString(item.line)
        if last and last[0] == joined and line.hausdorff_distance(last[1]) <= item.line_width + _SHADOW:
            yield f"{group} is two joints; give its line one stroke and no shadow."
        last = joined, line


def _of_outsiders(plan: Plan) -> Iterator[str]:
    for item, art in plan.arts.items():
        is_free = item.words.kind is None and "waiting" not in item.words.values
        if is_free and is_outside(art, plan.drawing.size):
            yield f"{item} lies beside or below the page, so the walls push it in; hide it, or move it."


def _of_sheets(plan: Plan) -> Iterator[str]:
    """A background that falls short of the page is solid, and throws out what lies on it."""
    least = _SHEET_SHARE * math.prod(plan.drawing.size)
    solids = {item: art for item, art in plan.arts.items() if item.is_solid}
    pins = [link for link in plan.links.values() if isinstance(link, Pin)]
    pinned = {item for pin in pins for item in (pin.first, *pin.others)}
    for sheet in (
        item for item, art in solids.items() if math.prod(art.size) > least and art.outline.area > least
    ):
        if not {"jn-oneway", "jn-plane"} & sheet.words.values.keys() and any(
            item.words.kind is None
            and item is not sheet
            and solids[sheet].outline.covers(solids[item].outline)
            for item in solids.keys() - pinned
        ):
            yield f"{sheet} is solid, and throws out what lies on it; fill the page, or name it decor."


def _of_groups(plan: Plan) -> Iterator[str]:
    """Only Inkscape marks its layers, so another editor's layer looks like a group once it is renamed."""
    whole = plan.drawing.whole
    solids = [item for item in plan.arts if item.words.kind != "decor"]
    backdrops = {item.source for item in plan.backdrops}
    has_only_groups = all(each.children or each in backdrops for each in whole.children)
    outermost = set(whole.children) if has_only_groups else set()
    for item in solids:
        source = item.source
        if item.words.kind or len(source.innermost.children) < 2:
            continue
        is_suspect = (len(solids) == 1 and backdrops) or (source.name and source in outermost)
        if (
            is_suspect
            and (pieces := shapely.get_num_geometries(plan.arts[item].outline)) > 1
            and not any(why_layer(each.document, each.element) for each in source.holders)
            and not is_named_after_its_words(source.element)
        ):
            yield (
                f"{item} is one body in {pieces} pieces; if it is a layer or frame, add the word 'layer' to "
                "its name, and if not, put it on a layer."
            )
