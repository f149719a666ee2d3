"""The CSS properties that stand for several others."""

from __future__ import annotations

import re

from jounce._art.svg.properties import AS_IF_UNSET
from jounce._art.svg.values import MARKERS, NUMBER

_FONT = re.compile(
    r"(?:(?:normal|(?P<style>italic|oblique)|(?P<variant>small-caps)|(?P<weight>bold(?:er)?|lighter|\d++)"
    r"|(?P<stretch>(?:\w++-)?(?:condensed|expanded)))\s++){0,4}"
    rf"(?P<size>{NUMBER}(?:[a-z]++|%)|smaller|larger|medium|(?:x++-)?(?:small|large))"
    r"(?:\s*+/\s*+[\w.%]++)?"  # The line height, which SVG has no use for.
    r"\s*+(?P<family>[^/].*)",
    re.IGNORECASE,
)


def longhands(name: str, value: str) -> dict[str, str]:
    """The properties that a declaration sets. One that is not understood stays as it is."""
    if name == "marker":
        return dict.fromkeys(MARKERS, value)
    if name == "font" and value.lower() in ("inherit", *AS_IF_UNSET):
        return {f"font-{part}": "unset" for part in _FONT.groupindex}
    if name == "font" and (match := _FONT.fullmatch(value)):
        return {f"font-{part}": given for part, given in match.groupdict("normal").items()}
    return {name: value}
