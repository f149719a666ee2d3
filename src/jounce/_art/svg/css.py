"""Style sheets, worked into the attributes of the elements that they apply to.

After that, an element looks the same when it is taken out of its drawing or set beside another drawing.
"""

from __future__ import annotations

import functools
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import tinycss2

from jounce._art.markup import Element
from jounce._art.svg.values import MARKERS, SVG, kind, length, numbers
from jounce._base.color import parse_color
from jounce._base.errors import ArtError

MAX_STYLE_TEXT = 1_000_000  # In characters, over all style sheets.
MAX_MATCHING = 1_000_000  # Tests of a selector against an element, and declarations that they bring.

_ATTRIBUTES = re.compile(
    r"(fill|stroke|stop|flood|clip|color|font|marker|mask|text)(-[a-z]+)*|filter|opacity|display|visibility"
    r"|overflow|direction|[a-z]+-(baseline|rendering|spacing)|baseline-shift|lighting-color|paint-order"
    r"|writing-mode|unicode-bidi|vector-effect|transform(-origin)?|c[xy]|r[xy]?"
)
# These work only in a style attribute.
_STYLE_ONLY = {"mix-blend-mode", "isolation", "font", "font-kerning", "font-variation-settings"}
_SIMPLE = re.compile(
    r"""([#.:]?)((?:[\w-]|\\.)++|\*)|\[\s*+([\w-]++)\s*+(?:([~|^$*]?)=\s*+["']?([^"'\]]*+)["']?\s*+)?\]"""
    r"|\s*+([>+~])\s*+|\s++"
)
_VARIABLE = re.compile(r"var\(\s*+(--[\w-]++)\s*+(?:,((?:[^()]|\([^()]*+\))*+))?\)")
_ON_SCREEN = re.compile(r"media (only )?(screen|all|\(prefers-color-scheme: ?light\))")
_COLOR_FUNCTION = re.compile(r"(rgba?|hsla?|hwb|color|(ok)?l(ab|ch))\(", re.IGNORECASE)
_PSEUDO: dict[str, Callable[[Element], bool]] = {
    "root": lambda element: element.getparent() is None,
    "first-child": lambda element: element.getprevious() is None,
    "last-child": lambda element: element.getnext() is None,
}
_COMPARE: dict[str, Callable[[str, str], bool]] = {
    "": str.__eq__,
    "~": lambda value, word: word in value.split(),
    "|": lambda value, word: f"{value}-".startswith(f"{word}-"),
    "^": str.startswith,
    "$": str.endswith,
    "*": str.__contains__,
}


class _Declaration(NamedTuple):
    name: str
    value: str
    important: bool


class _Step(NamedTuple):
    """The part of a selector that tests one element."""

    combinator: str  # How that element is related to the one before.
    keys: list[str]  # Such as "#id", ".class" and "rect".
    tests: list[Callable[[Element], bool]]


class _Rule(NamedTuple):
    rank: tuple[int, int, int, int]  # Specificity, then order.
    steps: list[_Step]
    declarations: tuple[_Declaration, ...]


def apply_styles(root: Element, leave_out: Callable[[str], None]) -> None:
    sheet = _Sheet(root, leave_out)
    found = {element: sheet.declarations(element) for element in root.iter()}
    variables: dict[Element | None, dict[str, str]] = {None: {}}
    for element, declarations in found.items():
        inherited = variables[element.getparent()]
        own = {
            name: _substitute(value, inherited) for name, value in declarations.items() if name[:2] == "--"
        }
        sheet.spend(len(inherited) if own else 0)
        known = variables[element] = inherited | own if own else inherited
        for name, value in element.items():
            if ("var(" in value or _COLOR_FUNCTION.match(value)) and _ATTRIBUTES.fullmatch(name):
                declarations.setdefault(name, value)
        element.attrib.pop("class", "")
        element.attrib.pop("style", "")
        style = []
        for name, value in declarations.items():
            value = re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", _substitute(value, known))
            if name in _STYLE_ONLY:
                style.append(f"{name}:{value}")
            elif (color := _plain_color(value)) is None:
                leave_out(f"the colour {value[:40]!r}, which is not in sRGB")
            elif _ATTRIBUTES.fullmatch(name):
                for attribute in MARKERS if name == "marker" else [name]:
                    element.set(attribute, _plain_transform(value) if name == "transform" else color)
        if style:
            element.set("style", ";".join(style))


class _Sheet:
    def __init__(self, root: Element, leave_out: Callable[[str], None]) -> None:
        self.rules: dict[str, list[_Rule]] = defaultdict(list)
        self.budget = MAX_MATCHING
        text = "\n".join(style.text or "" for style in root.iter(f"{SVG}style"))
        text = re.sub(r"base64,[\w+/=\s]++", "", text)  # Embedded fonts are large, and are not used.
        if len(text) > MAX_STYLE_TEXT:
            raise ArtError(f"The style sheets have more than {MAX_STYLE_TEXT:,} characters. Simplify them.")
        _limit_brackets(text)
        for order, rule in enumerate(_screen_rules(text, leave_out)):
            declarations = _declarations(tinycss2.serialize(rule.content))
            for selector in tinycss2.serialize(rule.prelude).split(","):
                if parsed := _selector(selector.strip()):
                    steps, (ids, classes, names) = parsed
                    key = min(
                        steps[-1].keys, default="*"
                    )  # An id sorts before a class, and that before a name.
                    self.rules[key].append(_Rule((ids, classes, names, order), steps, declarations))
                elif not re.search(r":(hover|focus|active)", selector):
                    leave_out(f"the style rule {selector.strip()[:40]!r}")

    def spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise ArtError(f"The style sheets take more than {MAX_MATCHING:,} steps to apply. Simplify them.")

    def declarations(self, element: Element) -> dict[str, str]:
        """The winners of the cascade."""
        candidates = (rule for key in ("*", *_keys(element)) for rule in self.rules.get(key, ()))
        rules = [rule for rule in candidates if self._matches(element, rule.steps, len(rule.steps) - 1)]
        ranked = [each for rule in sorted(rules, key=lambda rule: rule.rank) for each in rule.declarations]
        self.spend(len(ranked))
        ranked += _declarations(element.get("style", ""))
        # Figma follows each sRGB colour with a wider one, which a reader that does not know it passes over.
        ranked.sort(key=lambda each: (_plain_color(each.value) is not None, each.important))
        return {name: value for name, value, _ in ranked}

    def _matches(self, element: Element, steps: list[_Step], index: int) -> bool:
        self.spend(4)
        combinator, keys, tests = steps[index]
        if not _keys(element).issuperset(keys) or not all(test(element) for test in tests):
            return False
        if not index:
            return True
        for other in element.iterancestors() if combinator in " >" else element.itersiblings(preceding=True):
            if self._matches(other, steps, index - 1):
                return True
            if combinator in ">+":
                break
        return False


def _screen_rules(sheet: Any, leave_out: Callable[[str], None]) -> Iterator[Any]:
    for rule in tinycss2.parse_stylesheet(sheet, True, True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule":
            heading = f"{rule.at_keyword} {tinycss2.serialize(rule.prelude)}".lower()
            if heading.startswith("import"):
                leave_out("an imported style sheet")
            elif rule.content and _ON_SCREEN.fullmatch(" ".join(heading.split())):
                yield from _screen_rules(rule.content, leave_out)


def _plain_color(value: str) -> str | None:
    """A colour in the older syntax that resvg reads. None if it is not in sRGB."""
    if not _COLOR_FUNCTION.match(value) or "var(" in value:
        return value
    try:
        return parse_color("colour", value).css
    except ValueError:
        return None


def _keys(element: Element) -> set[str]:
    return {kind(element), f"#{element.get('id', '')}", *(f".{c}" for c in element.get("class", "").split())}


def _selector(text: str) -> tuple[list[_Step], list[int]] | None:
    """The steps and the specificity, or nothing for syntax that is not known here."""
    steps, specificity, at = [_Step("", [], [])], [0, 0, 0], 0
    while at < len(text):
        match = _SIMPLE.match(text, at)
        if match is None or len(steps) > 32:
            return None
        sign, word, attribute, operator, value, combinator = match.groups()
        at = match.end()
        if attribute:
            steps[-1].tests.append(functools.partial(_has_attribute, attribute, operator, value))
        elif not word:
            steps.append(_Step(combinator or " ", [], []))
        elif sign == ":":
            if word not in _PSEUDO:
                return None
            steps[-1].tests.append(_PSEUDO[word])
        elif word != "*":
            steps[-1].keys.append(sign + word.replace("\\", ""))
        if attribute or word not in (None, "*"):
            specificity[0 if sign == "#" else 2 if sign == "" else 1] += 1
    return (steps, specificity) if text else None


def _has_attribute(name: str, operator: str | None, word: str, element: Element) -> bool:
    value = element.get(name)
    return value is not None and (operator is None or _COMPARE[operator](value, word))


def _declarations(text: str) -> tuple[_Declaration, ...]:
    if len(text) > MAX_STYLE_TEXT:
        raise ArtError(f"A style attribute has more than {MAX_STYLE_TEXT:,} characters.")
    return tuple(_split(text))


def _split(text: str) -> Iterator[_Declaration]:
    """A full tokeniser would take most of the time of loading an Inkscape file, whose styles are long."""
    text = re.sub(r"/\*.*?(\*/|$)", "", text, flags=re.DOTALL)
    for declaration in re.findall(r"""(?:[^;"'(]++|"[^"]*+"?|'[^']*+'?|\([^)]*+\)?)++""", text):
        name, _, value = (part.strip() for part in declaration.partition(":"))
        value, bang, _ = value.partition("!")
        if value:
            yield _Declaration(name if name[:2] == "--" else name.lower(), value.strip(), bool(bang))


def _limit_brackets(text: str) -> None:
    depth = 0
    for bracket in re.findall(r"[][(){}]", text):
        depth = depth + 1 if bracket in "[({" else max(0, depth - 1)
        if depth > 64:
            raise ArtError("The style sheets nest brackets more than 64 deep.")


def _substitute(value: str, variables: dict[str, str]) -> str:
    for _ in range(4):
        if "var(" not in value or len(value) > 1000:
            break
        value = _VARIABLE.sub(lambda match: variables.get(match[1], match[2] or "").strip()[:1000], value)
    return re.sub(r"light-dark\(((?:[^(),]|\([^()]*+\))*+),.*\)", r"\1", value)


def _plain_transform(value: str) -> str:
    """CSS gives units, which the attribute does not take."""

    def plain(match: re.Match[str]) -> str:
        turns = {"deg": 1, "rad": 180 / math.pi, "turn": 360}
        return str(numbers(match[0])[0] * turns[match[1]] if match[1] in turns else length(match[0], 0))

    value = re.sub(r"(?<![\d.])[\d]{0,20}\.?\d{1,20}(deg|rad|turn|px|pt|mm|cm|in)", plain, value)
    value = re.sub(r"translateX\(", "translate(", re.sub(r"translateY\(", "translate(0,", value))
    return re.sub(r"scaleX\(([^)]{1,40})\)", r"scale(\1,1)", value.replace("scaleY(", "scale(1,"))
