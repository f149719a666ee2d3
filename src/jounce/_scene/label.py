"""Text that a program shows, such as a score."""

from __future__ import annotations

from typing import Any

from jounce._art.lettering import ALIGNMENTS, Typeface
from jounce._base import checks
from jounce._base.color import ColorLike, is_light
from jounce._base.vec2 import Pair, Vec2
from jounce._frames.staging import MOST_GLYPHS
from jounce._scene.body import Body, check_member
from jounce._scene.front import Handle, Setting, new_front
from jounce._scene.guide import LINE_COLOR, check_color
from jounce._simulation.labels import LabelEntity, Labels
from jounce._simulation.simulation import Simulation

_DARK_INK, _LIGHT_INK = "#2b3148", "#f4f5f8"


def _check_text(name: str, value: Any) -> str:
    if len(checks.instance(name, value, str)) > MOST_GLYPHS:
        raise ValueError(f"A label has at most {MOST_GLYPHS:,} characters, not {len(value):,}. Use jn.text.")
    return str(value)


class _Color(Setting[str]):
    def write(self, entity: LabelEntity, value: str) -> None:
        entity.has_own_color = True
        super().write(entity, value)


class Label(Handle[LabelEntity]):
    """Text over the picture, from `Scene.add_label`. It is not a body, and is cheap to change in any step."""

    __slots__ = ()

    text = Setting(_check_text)
    """It may have several lines, or be empty."""
    position = Setting(checks.pair)
    """From the top left of the picture, from its body's position, or in the scene."""
    color = _Color(check_color)
    """Any CSS colour."""
    font_size = Setting(checks.positive)
    """In px."""

    def __init__(self) -> None:
        raise TypeError("Make a label with Scene.add_label.")


def add_label(
    simulation: Simulation,
    string: str,
    position: Pair | None,
    body: Body | None,
    in_scene: bool,
    color: ColorLike | None,
    font_size: float,
    align: str,
    typeface: Typeface,
) -> Label:
    host = None if body is None else check_member("body", body, simulation)
    share = ALIGNMENTS[checks.choice("align", align, ALIGNMENTS)]
    entity = LabelEntity(typeface, share, host, not checks.flag("in_scene", in_scene) and host is None)
    label = new_front(Label, entity)
    label.text, label.font_size = _check_text("string", string), font_size
    if color is None:
        entity.color = _ink(simulation)
    else:
        label.color = color
    size, lines = label.font_size, max(1, len(string.splitlines()))
    if position is not None:
        label.position = position
    elif host:
        label.position = Vec2(0, -host.drawn.size.y * host.settings.scale / 2 - size * (0.2 + 0.6 * lines))
    else:
        label.position = Vec2(size + (simulation.size.x - 2 * size) * share, size * (0.7 + 0.6 * lines))
    simulation[Labels].add(entity)
    return label


def follow_background(simulation: Simulation) -> None:
    """Labels that were given no colour go on standing out."""
    for label in simulation[Labels].members.values():
        if not label.has_own_color:
            label.change("color", _ink(simulation))


def _ink(simulation: Simulation) -> str:
    if simulation.background is None or simulation.background.opacity < 0.5:
        return LINE_COLOR
    return _DARK_INK if is_light(simulation.background.on_white()) else _LIGHT_INK
