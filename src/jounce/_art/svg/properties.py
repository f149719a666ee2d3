"""Which values of SVG's and CSS's properties are drawn, and which would change the picture if they were."""

from __future__ import annotations

import re
from typing import NamedTuple

from jounce._art.svg.values import NUMBER
from jounce._base.color import parse_color

PAINTS = ("fill", "stroke")
AS_IF_UNSET = ("unset", "revert")
_COLORS = (*PAINTS, "color", "stop-color", "flood-color", "lighting-color")


class _Syntax(NamedTuple):
    pattern: re.Pattern[str]
    complaint: str


def _syntax(names: str, pattern: str, complaint: str = "an unknown value") -> dict[str, _Syntax]:
    return dict.fromkeys(names.split(), _Syntax(re.compile(pattern), complaint))


def _list(item: str) -> str:
    return rf"(?:{item}[\s,]*+)++"


def _call(name: str, *counts: int) -> str:
    arguments = "|".join(rf"(?:{NUMBER}[\s,]*+){{{count}}}" for count in counts)
    return rf"{name}\s*+\(\s*+(?:{arguments})\)"


_UNITS = "px|pt|pc|mm|cm|in|em|ex"
_LENGTH = rf"(?>{NUMBER}(?:{_UNITS}|%)?)"
_SIZE = rf"(?!-[0.]*+[1-9]){_LENGTH}"
_URL = r"url\([^)]*+\)"
_STEP = "|".join(
    [_call("matrix", 6), _call("(?:translate|scale)", 1, 2), _call("rotate", 1, 3), _call("skew[XY]", 1)]
)
_EFFECT = r"(?:blur|brightness|contrast|drop-shadow|grayscale|hue-rotate|invert|opacity|saturate|sepia)"
_NO_LENGTH = "not a length such as 9.5 or 2mm"
_NO_SIZE = f"{_NO_LENGTH}, or negative"
_BLENDS = (
    "normal|multiply|screen|overlay|darken|lighten|color-dodge|color-burn|hard-light|soft-light|difference"
    "|exclusion|hue|saturation|color|luminosity"
)
_BASELINES = "auto|alphabetic|ideographic|hanging|mathematical|central|middle|text-(?:before|after)-edge"

# The values that resvg draws.
_DRAWN = {
    **_syntax("x y cx cy fx fy x1 y1 x2 y2 refX refY startOffset stroke-dashoffset", _LENGTH, _NO_LENGTH),
    **_syntax("r fr stroke-width markerWidth markerHeight textLength", _SIZE, _NO_SIZE),
    **_syntax("width height rx ry", f"auto|{_SIZE}", _NO_SIZE),
    **_syntax("dx dy", _list(_LENGTH), _NO_LENGTH),
    **_syntax("stroke-dasharray", f"none|{_list(_SIZE)}", _NO_SIZE),
    **_syntax("letter-spacing word-spacing", f"normal|{_LENGTH}", _NO_LENGTH),
    **_syntax("baseline-shift", f"baseline|sub|super|{_LENGTH}", _NO_LENGTH),
    **_syntax("font-size", f"(?:xx?-)?(?:small|large)|medium|smaller|larger|{_SIZE}", _NO_SIZE),
    **_syntax(
        "opacity fill-opacity stroke-opacity stop-opacity flood-opacity offset", f"{NUMBER}%?", "not a number"
    ),
    **_syntax("stroke-miterlimit stdDeviation baseFrequency radius", _list(NUMBER), "not a number"),
    **_syntax("viewBox", rf"(?:{NUMBER}[\s,]*+){{4}}", "not four numbers"),
    **_syntax(
        "transform gradientTransform patternTransform",
        f"none|{_list(f'(?:{_STEP})')}",
        "an unknown transform",
    ),
    **_syntax("transform-origin", _list(f"(?:left|right|top|bottom|center|{_LENGTH})"), _NO_LENGTH),
    **_syntax("transform-box", "view-box|fill-box|content-box|stroke-box|border-box"),
    **_syntax("clip-path mask marker-start marker-mid marker-end", f"none|{_URL}", "only url(#id) is read"),
    **_syntax("filter", "none|" + _list(rf"(?:{_URL}|{_EFFECT}\((?:[^()]|\([^()]*+\))*+\))")),
    **_syntax("fill-rule clip-rule", "nonzero|evenodd"),
    **_syntax("stroke-linecap", "butt|round|square"),
    **_syntax("stroke-linejoin", "miter|miter-clip|round|bevel"),
    **_syntax("paint-order", "normal|" + _list("(?:fill|stroke|markers)")),
    **_syntax("display", r"(?:none|inline|block|flex|grid|table|marker|compact|run|list|flow)[a-z -]*"),
    **_syntax("visibility", "visible|hidden|collapse"),
    **_syntax("overflow", "visible|hidden|scroll|auto"),
    **_syntax("mix-blend-mode", _BLENDS),
    **_syntax("isolation", "auto|isolate"),
    **_syntax("mask-type", "luminance|alpha"),
    **_syntax("color-interpolation-filters", "auto|sRGB|linearRGB"),
    **_syntax("shape-rendering", "auto|optimizeSpeed|crispEdges|geometricPrecision"),
    **_syntax("image-rendering", "auto|optimize(?:Speed|Quality)|smooth|high-quality|crisp-edges|pixelated"),
    **_syntax("spreadMethod", "pad|reflect|repeat"),
    **_syntax(
        "gradientUnits patternUnits patternContentUnits clipPathUnits maskUnits maskContentUnits filterUnits",
        "userSpaceOnUse|objectBoundingBox",
    ),
    **_syntax(
        "preserveAspectRatio", r"(?:defer\s+)?(?:none|xM(?:in|id|ax)YM(?:in|id|ax))(?:\s+(?:meet|slice))?"
    ),
    **_syntax("text-anchor", "start|middle|end"),
    **_syntax("dominant-baseline", f"{_BASELINES}|use-script|no-change|reset-size"),
    **_syntax("alignment-baseline", f"{_BASELINES}|baseline|before-edge|after-edge"),
    **_syntax("writing-mode", "(?:lr|rl)(?:-tb)?|tb(?:-rl)?|horizontal-tb|vertical-(?:rl|lr)"),
    **_syntax("font-kerning", "auto|normal|none"),
    **_syntax("font-style", "normal|italic|oblique"),
    **_syntax("font-weight", "normal|bold|bolder|lighter|[1-9]00"),
    **_syntax("font-stretch", "normal|100%|wider|narrower|(?:ultra-|extra-|semi-)?(?:condensed|expanded)"),
    **_syntax("text-decoration", "none.*|" + _list("(?:underline|overline|line-through|solid)")),
}
# The properties that resvg does not draw, with the values at which they change nothing.
_UNDRAWN = {
    name: re.compile(f"none|normal|auto|0(?:px|deg)?|{harmless}", re.IGNORECASE)
    for names, harmless in {
        "animation animation-name rotate translate offset-path": "",
        "clip mask-image backdrop-filter box-shadow": "",
        "mask-mode": "match-source",
        "scale zoom": "1|100%",
        "background background-color background-image": "transparent|#[0-9a-f]{6}00",
        "border border-style border-radius padding": r"(?:0(?:px)?|none) .*",
        "outline outline-style": r"0(?:px)? .*|.*\bnone\b.*",
        "vector-effect pathLength": "",
        "color-interpolation": "srgb",
        "direction": "ltr",
        "unicode-bidi": "embed|isolate|plaintext",
        "side": "left",
        "text-orientation": "mixed",
        "text-decoration-style": "solid",
        "vertical-align": "baseline",
        "white-space white-space-collapse": "nowrap|collapse",
        "text-transform text-shadow text-stroke text-stroke-width text-emphasis text-decoration-line": "",
        "text-decoration-thickness text-underline-offset shape-inside inline-size font-size-adjust": "",
        "font-feature-settings font-variant font-variant-caps font-variant-numeric font-variant-position": "",
        "font font-variant-east-asian font-variant-alternates text-security": "",
        "font-variant-ligatures": "common-ligatures|contextual",
    }.items()
    for name in names.split()
}
_KNOWN = (*_DRAWN, *_COLORS, "font-family")
_SPELLINGS = {name.lower().replace("-", ""): name for name in _KNOWN}
_ANYWHERE = ("", "inherit", "initial", *AS_IF_UNSET)
_POSITIONS = re.compile(_list(_LENGTH))
_HEX = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}")
_PAINT = re.compile(rf"(?:{_URL}\s*+)?(.*)", re.DOTALL)
_WORD = re.compile(r"(?i:url)(\([^)]*+\))|[A-Za-z]++")
_CAMEL_CASE = {
    word.lower(): word
    for words in (
        "currentColor skewX skewY sRGB linearRGB",
        "crispEdges geometricPrecision optimizeSpeed optimizeQuality",
    )
    for word in words.split()
}


def respelled(name: str, value: str) -> str:
    """The value as resvg needs it, which unlike a browser minds letter case and lacks the newest colours."""
    if name not in _COLORS and name not in _DRAWN:
        return value
    value = value.strip()
    if value[:1] == "#" or (name in _DRAWN and complaint(name, value, False) is None):
        return value
    lower = _WORD.sub(lambda m: f"url{m[1]}" if m[1] else _CAMEL_CASE.get(m[0].lower(), m[0].lower()), value)
    if name in _COLORS:
        return lower.replace("rebeccapurple", "#663399")
    return value if complaint(name, lower, False) else lower


def complaint(name: str, value: str, is_text: bool) -> str | None:
    """Why the value is not drawn. None if it is, or if it would change nothing."""
    if name == "all":
        return "not supported"
    if (value := value.strip()) in _ANYWHERE:
        return None
    if name in _COLORS:
        return None if _is_color(value, name in PAINTS) else "not a colour"
    if name in _UNDRAWN:
        return None if _UNDRAWN[name].fullmatch(value) else "not supported"
    if is_text and name in ("x", "y"):
        return None if _POSITIONS.fullmatch(value) else _NO_LENGTH
    if name in _DRAWN:
        return None if _DRAWN[name].pattern.fullmatch(value) else _DRAWN[name].complaint
    meant = _SPELLINGS.get(name.lower().replace("-", "").replace("_", ""), name)
    return None if meant == name else f"write {meant}"


def _is_color(value: str, is_paint: bool) -> bool:
    if _HEX.fullmatch(value):  # Parsing each of thousands would double the time that a drawing takes to read.
        return True
    if is_paint and (match := _PAINT.fullmatch(value)):
        value = match[1]
        if value in ("", "none", "context-fill", "context-stroke"):
            return True
    try:
        return value == "currentColor" or bool(parse_color("colour", value))
    except ValueError:
        return False
