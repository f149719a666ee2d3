"""Text that is drawn but is not solid. The core is told of it too, so that a page can replay it."""

from __future__ import annotations

from typing import Any

from jounce._art.lettering import EM, Lettering, Typeface
from jounce._base.color import parse_color
from jounce._base.vec2 import Vec2
from jounce._core import edits
from jounce._frames.layers.labels import Caption, LabelLayer
from jounce._simulation.bodies import Bodies, Look, slots_of
from jounce._simulation.body import BodyEntity
from jounce._simulation.system import Canvas, Depth, Entity, System


class LabelEntity(Entity):
    text: str | None = None
    lettering: Lettering
    position: Vec2
    color: str
    has_own_color = False
    font_size: float

    def __init__(self, typeface: Typeface, share: float, body: BodyEntity | None, is_on_screen: bool) -> None:
        self.typeface, self.share, self.body, self.is_on_screen = typeface, share, body, is_on_screen

    @property
    def hosts(self) -> tuple[Entity, ...]:
        return (self.body,) if self.body else ()

    def change(self, name: str, value: Any) -> None:
        """Only what changes is sent, so that what one callback does in a page never undoes another's."""
        if name == "text":
            if value == self.text:
                return
            self.lettering = self.typeface.set(value, self.share)
        setattr(self, name, value)
        if self.system is None:
            return
        if name == "text":
            self._write()
        else:
            self._restyle(name)

    def apply(self) -> None:
        self.simulation.edit(edits.add_label(self.id, self.body.id if self.body else 0, self.is_on_screen))
        self._restyle("position", "font_size", "color")
        self._write()

    def _write(self) -> None:
        lettering, bodies = self.lettering, self.simulation[Bodies]
        looks = [bodies.number_of(Look(art)) for art in lettering.arts]
        glyphs = map(edits.glyph, looks, lettering.offsets.tolist(), lettering.are_tinted)
        self.simulation.edit(edits.write(self.id, list(glyphs)))

    def _restyle(self, *names: str) -> None:
        position = self.position if "position" in names else None
        scale = self.font_size / EM if "font_size" in names else None
        color = parse_color("color", self.color).packed if "color" in names else None
        self.simulation.edit(edits.restyle(self.id, position, scale, color))


class Labels(System[LabelEntity]):
    def draw(self, canvas: Canvas) -> None:
        if not self.members:
            return
        hosts = slots_of(label.body for label in self.members.values() if label.body)
        origins = iter(self.simulation[Bodies].read(hosts, canvas.lag)["position"].tolist())
        captions = []
        for id_, label in self.members.items():
            position, color = label.position, parse_color("color", label.color)
            if label.body:
                position += next(origins)
            elif label.is_on_screen:
                position -= self.simulation.size / 2
            scale = label.font_size / EM
            captions.append(Caption(id_, label.lettering, position, scale, color, label.is_on_screen))
        canvas.layers.append((Depth.LABELS, LabelLayer(tuple(captions))))
