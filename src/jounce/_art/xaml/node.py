"""A XAML object, whose properties may come from attributes, property elements, styles or resources."""

from __future__ import annotations

import functools
import math
import re
import reprlib
from collections.abc import Callable, Sequence

from jounce._art.markup import Element
from jounce._art.xaml.drawn import Drawn, svg
from jounce._art.xaml.figures import Geometry, Point
from jounce._art.xaml.resources import REFERENCES, Resources
from jounce._art.xaml.syntax import elements_in, extension, kind_of, name_of, resource_key
from jounce._base.errors import ArtError
from jounce._geometry.affine import Bounds

LARGEST = 1e9  # Products of a few such numbers stay finite.

_ATTACHED = ("Canvas.", "Grid.", "DockPanel.")
_PIXELS_PER = {"px": 1.0, "in": 96.0, "cm": 96 / 2.54, "pt": 96 / 72}
_SEPARATORS = re.compile(r"[\s,]+")


class Document:
    """What the objects of one file share."""

    def __init__(self, root: Element, source: str, read_content: Callable[[Node, str], Drawn | None]) -> None:
        self.source = source
        self.read_content = read_content  # A brush may paint with content, which is painted with brushes.
        self.resources = Resources(root, source)
        self.skipped: dict[str, int] = {}  # What is left out, and the first line that has it.
        self.geometries: dict[Element | str, Geometry] = {}
        self.picked: Element | None = None  # The one element to draw, if not all.
        self.around_picked: set[Element] = set()
        self.definitions = svg("defs")
        self._count = 0

    def is_beside_picked(self, element: Element) -> bool:
        """Whether the element only takes up its room, because another was picked by name."""
        on_the_way = element is self.picked or element in self.around_picked
        return not on_the_way and element.getparent() in self.around_picked

    def define(self, element: Element) -> str:
        """Keep a gradient, clip or the like, and return the reference to it."""
        self._count += 1
        key = f"xaml-{self._count}"  # An x:Name has no hyphen.
        element.set("id", key)
        self.definitions.append(element)
        return f"url(#{key})"


class Node:
    """One object of the file."""

    def __init__(self, element: Element, document: Document) -> None:
        self.element = element
        self.document = document
        self.kind = kind_of(element)

    def __str__(self) -> str:
        name = name_of(self.element)
        return f"{self.kind} {name[:80]!r}" if name else self.kind

    def error(self, problem: str) -> ArtError:
        """An error that names the file, the line and this object."""
        return ArtError(f"{self.document.source}, line {self.element.sourceline}: {self} {problem}.")

    def skip(self, what: str) -> None:
        """Note that something is left out."""
        self.document.skipped.setdefault(what, self.element.sourceline or 0)

    def has(self, name: str) -> bool:
        """Whether the property is set, be it to something that cannot be resolved."""
        return name in self._settings

    def setting(self, name: str) -> tuple[str | Element, Element]:
        """A property's attribute text or property element, and the element that it is written in."""
        return self._settings[name]

    def value(self, name: str, *, missing: str | None = None) -> str | Node | None:
        """A property's text or object. `missing` stands in for a binding, or a resource of another file."""
        if name not in self._settings:
            return None
        setting, place = self.setting(name)
        if not isinstance(setting, str):
            first = next(elements_in(setting), None)
            if first is not None:
                return self._resolve(first, name, missing)
            setting = setting.text or ""
        found = extension(setting) if "{" in setting else None
        if found is None:
            return setting.strip() or None
        if found.kind in REFERENCES:
            return self._resource(found.argument, place, name, missing)
        if found.kind == "Static" and found.argument.startswith(("Colors.", "Brushes.", "DashStyles.")):
            return found.argument.partition(".")[2]
        if found.kind == "Null":
            return None
        return self._do_without(f"{name}={setting[:80]!r} of {self}", missing)

    def text(self, name: str, *, missing: str | None = None) -> str | None:
        """A property as text, which an element such as `<Color>` or `<sys:Double>` may hold."""
        value = self.value(name, missing=missing)
        if not isinstance(value, Node):
            return value
        if not value.content:
            raise self.error(f"has a {value.kind} as its {name}; write the value as text")
        return value.content

    @property
    def content(self) -> str:
        """The text between the element's tags."""
        return "".join([self.element.text or "", *(child.tail or "" for child in self.element)]).strip()

    def object(self, name: str) -> Node | None:
        """A property that cannot be written as text."""
        value = self.value(name)
        if isinstance(value, str):
            raise self.error(f"has the text {reprlib.repr(value)} as its {name}, which must be an element")
        return value

    def items(self, name: str) -> list[Node]:
        """The objects between the element's tags, or else in its property `name`."""
        setting = self._settings.get(name, (self.element,))[0]
        values: list[str | Node | None]
        if isinstance(setting, str):
            values = [self.object(name)]
        else:
            inner = (child for child in elements_in(setting) if "." not in kind_of(child))
            values = [self._resolve(child, name, None) for child in inner]
        items: list[Node] = []
        for value in values:
            if isinstance(value, Node):
                items += value.items("Items") if value.kind.endswith("Collection") else [value]
        return items

    def number(self, name: str, default: float = 0) -> float:
        """A number or length in pixels; `default` if it is unset or `Auto`."""
        text = self.text(name)
        if text is None or text.lower() in ("auto", "nan", "infinity"):
            return default
        return self.parse_number(name, text)

    def numbers(self, name: str, *counts: int) -> list[float]:
        """A list of numbers, whose length is one of `counts` if any is given; empty if it is unset."""
        value = self.value(name)
        if isinstance(value, Node) and not value.content:
            return [n for point in value.items("Items") for n in (point.number("X"), point.number("Y"))]
        words = _SEPARATORS.split(value.content if isinstance(value, Node) else value or "")
        numbers = [self.parse_number(name, word) for word in words if word]
        if numbers and counts and len(numbers) not in counts:
            raise self.error(f"needs {' or '.join(map(str, counts))} numbers in {name}, not {len(numbers)}")
        return numbers

    def point(self, name: str, default: Point = (0, 0)) -> Point:
        """A point or size."""
        numbers = self.numbers(name, 2)
        return (numbers[0], numbers[1]) if numbers else default

    def points(self, name: str) -> list[Point]:
        """A list of points."""
        numbers = self.numbers(name)
        if len(numbers) % 2:
            raise self.error(f"has an odd count of numbers in {name}")
        return list(zip(numbers[::2], numbers[1::2], strict=True))

    def sides(self, name: str) -> tuple[float, float, float, float]:
        """A thickness on the left, top, right and bottom, written as one, two or four numbers."""
        left, top, right, bottom = ((self.numbers(name, 1, 2, 4) or [0]) * 4)[:4]
        return left, top, right, bottom

    def rectangle(self, name: str) -> Bounds | None:
        """The edges of a rectangle that is written as x, y, width and height."""
        if not self.has(name) or self.text(name) in (None, "Empty"):
            return None
        x, y, width, height = self.numbers(name, 4) or [0] * 4
        if min(width, height) < 0:
            raise self.error(f"has a negative width or height in {name}")
        return x, y, x + width, y + height

    def choice(self, name: str, options: Sequence[str], default: str | None = None) -> str:
        """One of `options`, written in any letter case. The default is the first."""
        text = self.text(name)
        if text is None:
            return default or options[0]
        for option in options:
            if option.lower() == text.lower():
                return option
        raise self.error(f"has {name}={reprlib.repr(text)}; use one of {', '.join(options)}")

    def flag(self, name: str, default: bool = False) -> bool:
        """True or False."""
        return self.choice(name, ("False", "True"), str(default)) == "True"

    def parse_number(self, name: str, text: str) -> float:
        """One number of the property `name`, with or without a unit."""
        unit = _PIXELS_PER.get(text[-2:].lower())
        try:
            number = float(text[:-2]) * unit if unit else float(text)
        except ValueError:
            number = math.nan
        if not abs(number) <= LARGEST:
            raise self.error(f"has {reprlib.repr(text)} in {name}, which is no number within ±{LARGEST:g}")
        return number

    @functools.cached_property
    def _settings(self) -> dict[str, tuple[str | Element, Element]]:
        element = self.element
        own: dict[str, tuple[str | Element, Element]] = {
            _property(name): (value, element) for name, value in element.items()
        }
        for child in elements_in(element):
            if "." in (kind := kind_of(child)):
                own[_property(kind, owner=self.kind)] = child, child
        self.__dict__["_settings"] = own  # The style is itself a property.
        if self.kind == "Style":
            return own
        if "Style" in own:
            style = self.object("Style")
        else:
            implicit = self.document.resources.implicit_style(element)
            style = None if implicit is None else Node(implicit, self.document)
        while style is not None and style.kind == "Style":
            for setter in reversed(style.items("Setters")):
                if setter.has("Value"):
                    own.setdefault(_property(setter.element.get("Property", "")), setter.setting("Value"))
            style = style.object("BasedOn")
        return own

    def _resolve(self, element: Element, name: str, missing: str | None) -> str | Node | None:
        node = Node(element, self.document)
        if node.kind in REFERENCES:
            return self._resource(element.get("ResourceKey", ""), element, name, missing)
        if node.kind.endswith("Binding"):
            return self._do_without(f"the {node.kind} for {name} of {self}", missing)
        return None if node.kind.endswith(":Null") else node

    def _resource(self, key: str, place: Element, name: str, missing: str | None) -> str | Node | None:
        found = self.document.resources.find(resource_key(key), place)
        if found is None:
            return self._do_without(f"the resource {key[:80]!r}, which is not in the file", missing)
        return self._resolve(found, name, missing)

    def _do_without(self, what: str, stand_in: str | None) -> str | None:
        self.skip(f"{what} ({stand_in.lower()} is used)" if stand_in else what)
        return stand_in


@functools.lru_cache(maxsize=1024)
def _property(written: str, owner: str = "") -> str:
    """`Fill` for `Path.Fill` or `Shape.Fill`, `ZIndex` for either owner; `Canvas.Left` stays as it is."""
    kind, _, name = written.rpartition(".")
    attached = written.startswith(_ATTACHED) and kind != owner and name != "ZIndex"
    return written if attached or written.startswith("{") else name
