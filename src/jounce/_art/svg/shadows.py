"""Telling which filters only add a shadow, which is not solid however dark it is."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from jounce._art.markup import Element
from jounce._art.svg.values import LOCAL_URL, kind

_SHADOW_FUNCTIONS = re.compile(r"(\s*+drop-shadow\((?:[^()]|\([^()]*+\))*+\))++\s*+")
_LAYERING = ("feMergeNode", "feBlend", "feComposite")
_RESHAPING = {"feDisplacementMap", "feTurbulence", "feImage", "feTile"}


def remove_shadow(element: Element, ids: Mapping[str, Element]) -> None:
    """If it has one."""
    if not (value := element.get("filter")):
        return
    link = LOCAL_URL.fullmatch(value)
    steps = list(ids[link[1]].iterdescendants()) if link and link[1] in ids else []
    is_on_top = any(
        kind(step) in _LAYERING
        and step.get("in") == "SourceGraphic"
        and step.get("operator", "over") == "over"
        for step in steps
    )
    is_only_shadow = _SHADOW_FUNCTIONS.fullmatch(value) or set(map(kind, steps)) == {"feDropShadow"}
    is_cast = _is_cast(steps)
    if is_only_shadow or (is_cast and is_on_top):
        del element.attrib["filter"]
    elif is_cast and _is_under_its_twin(element):
        element.set("display", "none")


def _is_cast(steps: Sequence[Element]) -> bool:
    """Whether they make a blurred copy, or one silhouette that is shifted. Other copies are borders."""
    kinds = list(map(kind, steps))
    is_silhouette = any(step.get("in") == "SourceAlpha" for step in steps)
    if _RESHAPING.intersection(kinds):
        return False
    if "feGaussianBlur" in kinds:
        return is_silhouette or "feOffset" in kinds
    return is_silhouette and kinds.count("feOffset") == 1 and "feMorphology" not in kinds


def _is_under_its_twin(element: Element) -> bool:
    """Sketch uses a shape once for its shadow, and again for itself."""
    twins = (each for each in element.itersiblings() if "filter" not in each.attrib)
    return kind(element) == "use" and any(each.get("href") == element.get("href") for each in twins)
