"""Telling which filters only add a soft shadow, which is not solid however dark it is."""

from __future__ import annotations

import re
from collections.abc import Mapping

from jounce._art.markup import Element
from jounce._art.svg.values import LOCAL_URL, kind

_SHADOW_FUNCTIONS = re.compile(r"(\s*+drop-shadow\((?:[^()]|\([^()]*+\))*+\))++\s*+")
_LAYERING = ("feMergeNode", "feBlend", "feComposite")
_RESHAPING = {"feDisplacementMap", "feTurbulence", "feImage", "feTile"}


def casts_shadow(element: Element, ids: Mapping[str, Element]) -> bool:
    value = element.get("filter", "")
    link = LOCAL_URL.fullmatch(value)
    if not link or link[1] not in ids:
        return bool(_SHADOW_FUNCTIONS.fullmatch(value))
    steps = list(ids[link[1]].iterdescendants())
    kinds = set(map(kind, steps))
    if kinds == {"feDropShadow"}:
        return True
    is_copied = "feOffset" in kinds or any(step.get("in") == "SourceAlpha" for step in steps)
    is_on_top = any(
        kind(step) in _LAYERING
        and step.get("in") == "SourceGraphic"
        and step.get("operator", "over") == "over"
        for step in steps
    )
    return "feGaussianBlur" in kinds and is_copied and is_on_top and not kinds & _RESHAPING
