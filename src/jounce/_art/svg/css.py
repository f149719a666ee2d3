"""Style sheets, worked into the attributes of the elements that they apply to.

After that, an element looks the same when it is taken out of its drawing or set beside another drawing.
"""

from __future__ import annotations

import functools
import itertools
import math
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import cssselect2
import tinycss2
from lxml import etree

from jounce._art.markup import Element
from jounce._art.svg.omissions import Omissions
from jounce._art.svg.properties import AS_IF_UNSET, respelled
from jounce._art.svg.shorthands import longhands
from jounce._art.svg.values import SVG, length, numbers
from jounce._base.color import parse_color
from jounce._base.errors import ArtError

MAX_STYLE_TEXT = 1_000_000  # In characters, over all style sheets.
MAX_MATCHING = 1_000_000  # Tests of a selector against an element, and declarations that they bring.

_ATTRIBUTES = re.compile(
    r"(fill|stroke|stop|flood|clip|color|font|marker|mask|text)(-[a-z]+)*|filter|opacity|display|visibility"
    r"|overflow|direction|[a-z]+-(baseline|rendering|spacing)|baseline-shift|lighting-color|paint-order"
    r"|writing-mode|unicode-bidi|vector-effect|transform(-origin|-box)?|c[xy]|r[xy]?"
)
# These work only in a style attribute.
_STYLE_ONLY = {"mix-blend-mode", "isolation", "font-kerning", "font-variation-settings"}
# Browsers take these for the property without the prefix.
_ALIASES = {
    f"-webkit-{name}": name for name in ("transform", "transform-origin", "filter", "opacity", "clip-path")
}
# cssselect2 matches or ranks these otherwise than a browser does.
_UNRELIABLE = re.compile(r":(has\(|(any-)?link|nth-[a-z-]++\([^)]*\bof\b)", re.IGNORECASE)
_PLAIN_SELECTOR = re.compile(r"[\w\s.#>+~*-]++", re.ASCII)
_NAME = re.compile(r"[.#][\w-]++")
_COMBINATOR = re.compile(r"[^,\s>+~][\s>+~]")
_MAX_COMBINATORS = 32  # In one selector, whose parsing takes the square of their number.
# A style in which every semicolon ends a declaration.
_SEPARABLE = re.compile(r"""(?:[^"'()/\\[{]++|'[^';\\]*+'|\([^"'()/\\[{;]*+\))*+""")
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")
_LIGHT_DARK = re.compile(r"light-dark\(((?:[^(),]|\([^()]*+\))*+),.*\)")
_VARIABLE = re.compile(r"var\(\s*+(--[\w-]++)\s*+(?:,((?:[^()]|\([^()]*+\))*+))?\)")
_ON_SCREEN = re.compile(r"media (only )?(screen|all|\(prefers-color-scheme: ?light\))")
# At-rules whose content applies to no still picture on a screen, or is reported where it is used.
_NEVER_APPLIES = re.compile(
    r"(-\w+-)?keyframes|font-|page|property|counter|media (only )?(print|speech)\b"
    r"|media .*(scheme: ?dark|reduced-motion|forced-colors|contrast)"
)
_COLOR_FUNCTION = re.compile(r"(rgba?|hsla?|hwb|color|(ok)?l(ab|ch))\(", re.IGNORECASE)


class _Declaration(NamedTuple):
    name: str
    value: str
    important: bool


def apply_styles(root: Element, omissions: Omissions) -> dict[Element, dict[str, str]]:
    """Returns the declarations that no attribute stands for."""
    unread: dict[Element, dict[str, str]] = {}
    sheet = _Sheet(root, omissions)
    found = {element: sheet.declarations(element, matched) for element, matched in sheet.matches(root)}
    etree.strip_attributes(root, "class", "style")
    variables: dict[Element | None, dict[str, str]] = {None: {}}
    for element, declarations in found.items():
        inherited = variables[element.getparent()]
        own = {
            name: _substitute(value, inherited) for name, value in declarations.items() if name[:2] == "--"
        }
        sheet.spend(len(inherited) if own else 0)
        known = variables[element] = inherited | own if own else inherited
        for name, value in element.items():
            is_css = "var(" in value or value in AS_IF_UNSET or _COLOR_FUNCTION.match(value)
            if is_css and _ATTRIBUTES.fullmatch(name):
                declarations.setdefault(name, value)
            elif name != "d" and (plain := respelled(name, value)) != value:
                element.set(name, plain)
        style = []
        for name, written in declarations.items():
            value = _NOT_IN_XML.sub(" ", _substitute(written, known))
            is_read = name in _STYLE_ONLY or _ATTRIBUTES.fullmatch(name)
            if not is_read or not value:
                if name[:2] != "--" and (is_read or "var(" not in value):
                    unread.setdefault(element, {})[name.removeprefix("-webkit-")] = (
                        written if is_read else value
                    )
                if not is_read:
                    continue
            if name in _STYLE_ONLY:
                style.append(f"{name}:{respelled(name, value)}")
            elif (color := _plain_color(value)) is None:
                omissions.add(f"the colour {value[:40]!r}", element, "not a colour in sRGB")
            else:
                _set(element, name, _plain_transform(value) if name == "transform" else color)
        if style:
            element.set("style", ";".join(style))
    return unread


def _set(element: Element, name: str, value: str) -> None:
    for attribute, part in longhands(name, value).items():
        if part.lower() in AS_IF_UNSET:
            element.attrib.pop(attribute, "")
        else:
            element.set(attribute, respelled(attribute, part))


class _Sheet:
    def __init__(self, root: Element, omissions: Omissions) -> None:
        self._matcher = cssselect2.Matcher()
        self._budget: float = MAX_MATCHING
        self._cost = 0  # In steps: of trying the selector at hand on one element.
        self._parse = functools.cache(_declarations)
        text = "\n".join(style.text or "" for style in root.iter(f"{SVG}style"))
        text = re.sub(r"base64,[\w+/=\s]++", "", text)  # Embedded fonts are large, and are not used.
        if len(text) > MAX_STYLE_TEXT:
            raise ArtError(f"The style sheets have more than {MAX_STYLE_TEXT:,} characters. Simplify them.")
        self._is_empty = not text.strip()
        self._names = set() if self._is_empty else _names(root)
        for rule in _screen_rules(_tokens(text), omissions):
            declarations = _declarations(rule.content)
            if any(token.type == "{} block" for token in rule.content):
                omissions.add(f"the rules nested in {_written(rule.prelude)[:40]!r}")
            # One at a time, so that a selector that is not understood does not take the others with it.
            for is_comma, group in itertools.groupby(rule.prelude, lambda token: token == ","):
                if not is_comma:
                    self._add(list(group), declarations, omissions)

    def spend(self, work: float) -> None:
        self._budget -= work
        if self._budget < 0:
            raise ArtError(f"The style sheets take more than {MAX_MATCHING:,} steps to apply. Simplify them.")

    def matches(self, root: Element) -> Iterator[tuple[Element, list[_Declaration]]]:
        """Each element, and what the rules declare for it, from the weakest to the strongest."""
        if self._is_empty:
            yield from ((element, []) for element in root.iter())
            return
        for node in _metered(lambda share: self.spend(share * self._cost)).from_xml_root(root).iter_subtree():
            matched = [each for *_, declarations in self._matcher.match(node) for each in declarations]
            self.spend(len(matched))
            yield node.etree_element, matched

    def declarations(self, element: Element, matched: list[_Declaration]) -> dict[str, str]:
        """The winners of the cascade, with the strongest last, since a shorthand overlaps its parts."""
        style = element.get("style", "")
        if len(style) > MAX_STYLE_TEXT:
            raise ArtError(f"A style attribute has more than {MAX_STYLE_TEXT:,} characters.")
        # Inkscape's styles are long and differ in few declarations, so each is parsed only once.
        pieces = style.split(";") if _SEPARABLE.fullmatch(style) else [style]
        ranked = matched + [each for piece in pieces if piece for each in self._parse(piece)]
        # Figma follows each sRGB colour with a wider one, which a reader that does not know it passes over.
        ranked.sort(key=lambda each: (_plain_color(each.value) is not None, each.important))
        winners: dict[str, str] = {}
        for name, value, _ in ranked:
            winners.pop(name, None)
            winners[name] = value
        return winners

    def _add(self, tokens: list[Any], declarations: list[_Declaration], omissions: Omissions) -> None:
        text = _written(tokens)
        if _PLAIN_SELECTOR.fullmatch(text) and not self._names.issuperset(_NAME.findall(text)):
            return  # Compiling is slow, and most of a sheet that many drawings share is for the others.
        if selector := _compile(tokens, text):
            selector.test = functools.partial(self._try, selector.test, 4 + len(text) // 64)
            self._matcher.add_selector(selector, declarations)
        elif not re.search(r":(hover|focus|active)", text):
            omissions.add(f"the style rule {text[:40]!r}")

    def _try(self, test: Callable[[Any], bool], cost: int, node: Any) -> bool:
        self._cost = cost
        self.spend(cost)
        return test(node)


def _metered(visit: Callable[[float], None]) -> Any:
    """cssselect2's view of an element, which reports each look at a relative as a share of a full test."""

    def along(node: Any, link: str) -> Iterator[Any]:
        while (node := getattr(node, link)) is not None:
            visit(1)
            yield node

    class Children(list[Element]):
        """The `-of-type` selectors go through these, and only compare tags."""

        def __iter__(self) -> Iterator[Element]:
            for child in super().__iter__():
                visit(1 / 16)
                yield child

        def __getitem__(self, part: Any) -> Any:
            return itertools.islice(self, part.start, part.stop)

    class Node(cssselect2.ElementWrapper):  # type: ignore[misc]
        ancestors = property(lambda self: along(self, "parent"))
        previous_siblings = property(lambda self: along(self, "previous"))
        etree_children = functools.cached_property(lambda self: Children(self.etree_element))

    return Node


def _names(root: Element) -> set[str]:
    """The ids and classes in use, as a selector spells them."""
    ids, classes = (" ".join(root.xpath(f"//@{name}")).split() for name in ("id", "class"))
    return {f"#{name}" for name in ids} | {f".{name}" for name in classes}


def _compile(tokens: list[Any], text: str) -> Any:
    """None for a selector that is not understood, or that picks no element but a part of one."""
    if _UNRELIABLE.search(text) or len(_COMBINATOR.findall(text)) > _MAX_COMBINATORS:
        return None
    try:
        (selector,) = cssselect2.compile_selector_list(tokens)
    except Exception:  # Besides its SelectorError, it lets through whatever compiling runs into.
        return None
    return None if selector.pseudo_element else selector


def _screen_rules(sheet: Any, omissions: Omissions) -> Iterator[Any]:
    for rule in tinycss2.parse_stylesheet(sheet, True, True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule":
            heading = " ".join(f"{rule.at_keyword} {tinycss2.serialize(rule.prelude)}".lower().split())
            if heading.startswith("import"):
                omissions.add("an imported style sheet")
            elif rule.content and _ON_SCREEN.fullmatch(heading):
                yield from _screen_rules(rule.content, omissions)
            elif rule.content and not _NEVER_APPLIES.match(heading):
                omissions.add(f"the rules in {'@' + heading[:40]!r}")


def _plain_color(value: str) -> str | None:
    """A colour in the older syntax that resvg reads. None if it is not in sRGB."""
    if not _COLOR_FUNCTION.match(value) or "var(" in value:
        return value
    try:
        return parse_color("colour", value).css
    except ValueError:
        return None


def _declarations(source: str | list[Any]) -> list[_Declaration]:
    return [
        _Declaration(
            each.name if each.name[:2] == "--" else _ALIASES.get(each.lower_name, each.lower_name),
            value,
            each.important,
        )
        for each in tinycss2.parse_blocks_contents(_tokens(source) if isinstance(source, str) else source)
        if each.type == "declaration" and (value := _written(each.value))
    ]


def _tokens(text: str) -> Any:
    depth = 0
    for bracket in re.findall(r"[][(){}]", text):
        depth = depth + 1 if bracket in "[({" else max(0, depth - 1)
        if depth > 64:
            raise ArtError("The style sheets nest brackets more than 64 deep.")
    try:
        return tinycss2.parse_component_value_list(text, skip_comments=True)
    except ValueError:
        raise ArtError("A style has a number with thousands of digits.") from None


def _written(tokens: list[Any]) -> str:
    """tinycss2 parts tokens that touch, as in `1-2`, with an empty comment, which no attribute may have."""
    return str(tinycss2.serialize(tokens)).replace("/**/", "").strip()


def _substitute(value: str, variables: dict[str, str]) -> str:
    for _ in range(4):
        if "var(" not in value or len(value) > 1000:
            break
        value = _VARIABLE.sub(lambda match: variables.get(match[1], match[2] or "").strip()[:1000], value)
    return _LIGHT_DARK.sub(r"\1", value) if "(" in value else value


def _plain_transform(value: str) -> str:
    """CSS gives units, which the attribute does not take."""

    def plain(match: re.Match[str]) -> str:
        turns = {"deg": 1, "rad": 180 / math.pi, "turn": 360}
        return str(numbers(match[0])[0] * turns[match[1]] if match[1] in turns else length(match[0], 0))

    value = re.sub(r"(?<![\d.])[\d]{0,20}\.?\d{1,20}(deg|rad|turn|px|pt|mm|cm|in)", plain, value.lower())
    value = re.sub(r"translatex\(", "translate(", re.sub(r"translatey\(", "translate(0,", value))
    return re.sub(r"scalex\(([^)]{1,40})\)", r"scale(\1,1)", value.replace("scaley(", "scale(1,"))
