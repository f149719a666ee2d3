"""Telling which filters only add a shadow, which is not solid however dark it is."""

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
    # A copy that is neither blurred nor shifted is a border.
    is_cast = "feGaussianBlur" in kinds or any(map(_shifts, steps))
    return is_cast and is_copied and (is_on_top or _is_under_its_twin(element)) and not kinds & _RESHAPING


def _shifts(step: Element) -> bool:
    return kind(step) == "feOffset" and bool(re.search("[1-9]", step.get("dx", "") + step.get("dy", "")))


def _is_under_its_twin(element: Element) -> bool:
    """Sketch uses a shape once for its shadow, and again for itself."""
    twins = (each for each in element.itersiblings() if "filter" not in each.attrib)
    return kind(element) == "use" and any(each.get("href") == element.get("href") for each in twins)
