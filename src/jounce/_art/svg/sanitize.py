"""Making a drawing inert and self-contained: no script, no event handler, no outside reference.

Only elements on a list survive. Labels move to `data-name`, ids to `data-id`, and layers get `data-layer`.
The root gets the boxes of any pages after the first as `data-pages`.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable
from urllib.parse import unquote

from lxml import etree

from jounce._art.markup import Element
from jounce._art.svg.css import apply_styles
from jounce._art.svg.names import INKSCAPE, editor_label, label
from jounce._art.svg.omissions import Omissions
from jounce._art.svg.values import DRAWN, LOCAL_URL, SVG, XLINK_HREF, XML_SPACE, kind, references
from jounce._geometry import paths
from jounce._geometry.stack import on_deep_stack

_FILTERS = (
    "Blend|ColorMatrix|ComponentTransfer|Composite|ConvolveMatrix|DiffuseLighting|DisplacementMap|DistantLight"
    "|DropShadow|Flood|FuncA|FuncB|FuncG|FuncR|GaussianBlur|Image|Merge|MergeNode|Morphology|Offset"
    "|PointLight|SpecularLighting|SpotLight|Tile|Turbulence"
)
_KEPT = (
    DRAWN
    | {"defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter", "title", "desc"}
    | {"linearGradient", "radialGradient", "stop", "tspan", "textPath", "tref"}
    | {f"fe{name}" for name in _FILTERS.split("|")}
)
_SIDES = ("x", "y", "width", "height")
_NEVER_DRAWN = {"style", "metadata", "view", "cursor", "color-profile", "font", "font-face"}
# HTML ignores the case of names, and a drawing may end up in a web page.
_UNWANTED = re.compile(r"(?!style$)(?i:\{|on|href|src|style|required|systemLanguage)")
_FETCHES = re.compile(r"(url|src|image|image-set)\(|\\", re.IGNORECASE)


def sanitize(
    root: Element, embed: Callable[[str, Element], str | None], omissions: Omissions
) -> dict[Element, dict[str, str]]:
    """`embed` turns an image's address into a data URI. Returns the styles that did not become attributes."""
    for element in root.iter("{}*"):
        element.tag = SVG + kind(element)
    if root.find(f".//{SVG}style") is None:
        unread = apply_styles(root, omissions)
    else:
        unread = on_deep_stack(apply_styles, root, omissions)  # Selectors are compiled as nested Python.
    if pages := root.findall(f"*/{INKSCAPE}page")[1:]:
        omissions.add("the pages after the first", why="export each page alone")
        root.set("data-pages", " ".join(page.get(side, "0") for page in pages for side in _SIDES))
    _prune(root, omissions)
    for element in list(root.iter()):
        address = _clean_attributes(element, omissions)
        if address.startswith("#"):
            element.set("href", unquote(address))
        elif address and kind(element) in ("image", "feImage"):
            if uri := embed(address, element):
                element.set("href", uri)
        elif address and kind(element) not in ("g", "tspan"):
            omissions.add(f"the reference to {address[:60]!r}", element, "outside the drawing")
    for clip in root.iter(f"{SVG}clipPath"):  # It is read, and copied, without what is round it.
        if rules := clip.xpath("ancestor-or-self::*/@clip-rule[. != 'inherit']"):
            clip.set("clip-rule", rules[-1])
    etree.cleanup_namespaces(root)
    _rename_ids(root, omissions)
    return unread


def _prune(parent: Element, omissions: Omissions) -> None:
    choosing, chosen = kind(parent) == "switch", False
    in_text = kind(parent) in ("text", "tspan", "textPath")
    if choosing:
        parent.tag = f"{SVG}g"
    if not in_text and kind(parent) not in ("title", "desc"):
        parent.text = None
    for child in list(parent):
        name = kind(child) if str(child.tag).startswith(SVG) else "metadata"
        if name == "a":
            child.tag = SVG + (name := "tspan" if in_text else "g")
        if not in_text:
            child.tail = None
        is_option = choosing and (name in DRAWN or name in ("switch", "foreignObject"))
        passed_over = not _applies(child) or (is_option and (chosen or name == "foreignObject"))
        if not passed_over and (name in _KEPT or name == "switch") and kind(parent) not in ("title", "desc"):
            chosen |= is_option
            _prune(child, omissions)
            continue
        is_empty_frame = name == "flowRoot" and not "".join(map(str, child.itertext())).strip()
        if not (passed_over or name in _NEVER_DRAWN or is_empty_frame):
            remedy = "convert the text to a path" if name == "flowRoot" else ""
            omissions.add(f"<{name[:40]}>", child if label(child) else parent, remedy)
        child.tag = "removed"
    if in_text:
        etree.strip_elements(parent, "removed", with_tail=False)
    else:
        for child in parent.findall("removed"):
            parent.remove(child)


def _applies(element: Element) -> bool:
    languages = element.get("systemLanguage", "en")
    return "requiredExtensions" not in element.attrib and bool(re.search(r"(^|[\s,])en\b", languages))


def _clean_attributes(element: Element, omissions: Omissions) -> str:
    """Returns the address that the element links to, having removed it."""
    address = element.get("href") or element.get(XLINK_HREF) or ""
    if given := editor_label(element):
        element.set("data-name", given)
    is_layer = element.get(f"{INKSCAPE}groupmode") == "layer"
    for name, value in element.items():
        if name in ("d", "points"):
            end = paths.readable_length(value if name == "d" else f"M{value}") - (name != "d")
            if value[max(end, 0) :].strip():
                omissions.add(f"a path's data from {value[max(end, 0) :][:12]!r} on", element)
                element.set(name, value[: max(end, 0)])
        elif name == XML_SPACE or name.startswith("data-") or name == "id":
            continue
        elif _UNWANTED.match(name):
            del element.attrib[name]
        elif ("(" in value or "\\" in value) and _FETCHES.search(LOCAL_URL.sub("", value)):
            omissions.add(f"{name}={value[:60]!r}", element, "it points outside the drawing")
            del element.attrib[name]
            if name in ("fill", "stroke"):
                element.set(name, "none")
    if is_layer:
        element.set("data-layer", "")
    return address.strip()


def _rename_ids(root: Element, omissions: Omissions) -> None:
    """Ids come from a hash of the drawing, so that they cannot clash when drawings share a page."""
    prefix = "j" + hashlib.blake2s(etree.tostring(root), digest_size=5).hexdigest()
    elements = list(root.iter())
    wanted = {target for element in elements for _, target in references(element)}
    names: dict[str, str] = {}
    for element in elements:
        if old := element.attrib.pop("id", ""):
            element.set("data-id", old)
            if old in wanted and old not in names:
                names[old] = f"{prefix}-{len(names)}"
                element.set("id", names[old])

    def renamed(old: str) -> str:
        return "#" + names.get(old, f"{prefix}-missing")

    for element in elements:
        for attribute, target in dict(references(element)).items():
            if target not in names and kind(element) in DRAWN:
                omissions.add(
                    f"the {attribute} {'#' + target[:40]!r}", element, "the drawing does not define it"
                )
            if attribute == "href":
                element.set(attribute, renamed(target))
            else:
                value = element.get(attribute, "")
                element.set(attribute, LOCAL_URL.sub(lambda match: f"url({renamed(match[1])})", value))
