"""What each object of a drawing became, and why, in words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from jounce._art.svg.names import mention
from jounce._art.svg.objects import DrawingObject
from jounce._art.svg.values import DRAWN, kind
from jounce._scene.drawing.attachments import Pin
from jounce._scene.drawing.items import Item, own_words
from jounce._scene.drawing.plan import Plan
from jounce._scene.drawing.words import MARKERS, MOST, PREFIXED, read_words


class Entry(NamedTuple):
    depth: int  # How many listed groups it lies in.
    name: str  # Quoted.
    became: str
    why: str


def account(plan: Plan) -> Iterator[Entry]:
    """From back to front, with each group before what it holds."""
    items = {item.source: item for item in plan.items}
    parked = {item.source for item in plan.parked}
    pending = [(each, 0) for each in _inside(plan.drawing.whole)]
    while pending:
        source, depth = pending.pop()
        name = mention(source.element, alone=True)
        if item := items.get(source):
            yield Entry(depth, name, _became(plan, item), _why(plan, item))
        elif source in parked:
            yield Entry(depth, name, "nothing", "a clip to the page hides it")
        elif source.element.get("display") == "none":
            yield Entry(depth, name, "nothing", "it is hidden")
        else:
            if reason := plan.opened.get(source):  # Otherwise it only wraps one thing.
                yield Entry(depth, name, "looked through", reason)
            pending += [(each, depth + bool(reason)) for each in _inside(source)]


def _inside(source: DrawingObject) -> list[DrawingObject]:
    """From front to back, hidden or not."""
    return [DrawingObject(source.document, each) for each in reversed(source.element) if kind(each) in DRAWN]


def _became(plan: Plan, item: Item) -> str:
    role = plan.role(item) or "nothing"
    if link := plan.links.get(item):
        others = link.others if isinstance(link, Pin) else [link.second] if link.second else []
        joined = " and ".join(map(str, others)) or "the page"
        role += f" joining {link.first} to {joined}"
    values = [
        f"{word} {value:g}" if word in MOST or (word in PREFIXED and value) else word
        for word, value in item.words.values.items()
    ]
    return f"{role} ({', '.join(values)})" if values and (link or item in plan.arts) else role


def _why(plan: Plan, item: Item) -> str:
    if plan.role(item) is None:
        return "it draws nothing"
    if item in plan.backdrops:
        return "it covers the page"
    named = [each for each in (*item.source.holders, item.source) if own_words(each)[:3] != (None, None, {})]
    reasons = ["its name" if each == item.source else f"the name of {each}" for each in reversed(named)]
    if item.words.joint and item not in plan.links:
        shape = "circle" if item.words.joint in MARKERS else "open line"
        lack = "it touches nothing that moves" if item.is_joint else f"it is no {shape}"
        return f"it is named as a {item.words.joint}, but {lack}"
    if reasons:
        return f"by {' and '.join(reasons)}"
    if read_words(item.source.name).is_role:
        return "its name only repeats its text"
    return "a group is one body" if len(item.source.innermost.children) > 1 else "no word gives it a role"
