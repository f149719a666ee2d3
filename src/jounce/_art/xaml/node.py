"""A XAML object, whose properties may come from attributes, property elements, styles or resources."""

from __future__ import annotations

import functools
import math
import reprlib
from collections.abc import Callable, Iterator, Sequence

from jounce._art.markup import Element
from jounce._art.picture import IDENTITY
from jounce._art.xaml.drawn import Drawn, svg
from jounce._art.xaml.figures import Geometry, Point
from jounce._art.xaml.resources import Resources
from jounce._art.xaml.spelling import property_name
from jounce._art.xaml.syntax import (
    REFERENCES,
    Extension,
    elements_in,
    extension,
    extension_in,
    kind_of,
    name_of,
    objects_in,
    resource_key,
    text_in,
    unprefixed,
)
from jounce._art.xaml.unread import unread
from jounce._art.xaml.vocabulary import FIELDS
from jounce._base.errors import ArtError
from jounce._geometry.affine import Bounds

LARGEST = 1e9  # Products of a few such numbers stay finite.

_CONSTANTS = ("colors.", "brushes.", "dashstyles.")
_PIXELS_PER = {"px": 1.0, "in": 96.0, "cm": 96 / 2.54, "pt": 96 / 72}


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
        """Whether the element is, or is in, one that only takes up its room because another was picked."""
        if not self.around_picked:
            return False
        for each in (element, *element.iterancestors()):
            if each is self.picked or each in self.around_picked:
                break
            if each.getparent() in self.around_picked:
                return "." not in kind_of(each)
        return False

    def define(self, element: Element) -> str:
        """Keep a gradient, clip or the like, and return the reference to it."""
        self._count += 1
        key = f"xaml-{self._count}"  # An x:Name has no hyphen.
        element.set("id", key)
        self.definitions.append(element)
        return f"url(#{key})"


class Node:
    """One object of the file. `kind` reads it as another type than its own."""

    def __init__(self, element: Element, document: Document, kind: str | None = None) -> None:
        self.element = element
        self.document = document
        self.kind = kind or kind_of(element)

    def __str__(self) -> str:
        kind, name = kind_of(self.element), name_of(self.element)
        return f"{kind} {name[:80]!r}" if name else kind

    def error(self, problem: str) -> ArtError:
        """An error that names the file, the line and this object."""
        return ArtError(f"{self.document.source}, line {self.element.sourceline}: {self} {problem}.")

    def skip(self, what: str) -> None:
        """Note that something is left out."""
        if not self.document.is_beside_picked(self.element):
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
        return self._provide(found, place, name, missing, written=repr(setting.strip()[:80]))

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
        return text_in(self.element)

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
            values = [self._resolve(child, name, None) for child in objects_in(setting)]
        items: list[Node] = []
        for value in values:
            if isinstance(value, Node):
                is_list = value.kind.endswith("Collection") and not value.content
                items += value.items("Items") if is_list else [value]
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
        if isinstance(value, Node):
            numbers = [number for item in self.items(name) for number in item.as_numbers(name)]
        else:
            numbers = [self.parse_number(name, word) for word in words(value or "")]
        if numbers and counts and len(numbers) not in counts:
            raise self.error(f"needs {' or '.join(map(str, counts))} numbers in {name}, not {len(numbers)}")
        return numbers

    def as_numbers(self, name: str) -> list[float]:
        """The numbers of a `Point`, `Rect` or the like, which is the value of the property `name`."""
        if self.content:
            return [self.parse_number(name, word) for word in words(self.content)]
        if self.kind not in FIELDS:
            raise self.error(f"is in {name}, which needs numbers")
        defaults: Sequence[float] = [0] * 4
        if self.kind == "Matrix":
            defaults = IDENTITY
        elif self.kind == "Rect":
            defaults = *self.point("Location"), *self.point("Size")
        return list(map(self.number, FIELDS[self.kind], defaults))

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
        if self.says(name, "Empty") or not (numbers := self.numbers(name, 4)):
            return None
        x, y, width, height = numbers
        if min(width, height) < 0:
            raise self.error(f"has a negative width or height in {name}")
        return x, y, x + width, y + height

    def says(self, name: str, word: str) -> bool:
        """Whether the property is that word, in any letter case."""
        value = self.value(name)
        return (value.content if isinstance(value, Node) else value or "").lower() == word.lower()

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
            name: (value, element) for name, value in element.items()
        }
        for child in elements_in(element):
            if "." in (kind := kind_of(child)):
                name = property_name(kind, kind_of(element))
                if name in own and name != "Name":
                    self.skip(f"the first of two values for the {name} of {self}")
                own[name] = child, child
        self.__dict__["_settings"] = own  # The style is itself a property.
        if self.kind != "Style":
            for name, setting in self._styled():
                own.setdefault(name, setting)
        for part in unread(element, self.kind, {name: setting for name, (setting, _) in own.items()}):
            self.skip(f"{part} of {self}")
        return own

    def _styled(self) -> Iterator[tuple[str, tuple[str | Element, Element]]]:
        """What the object's style sets, the strongest first."""
        if self.has("Style"):
            style = self.object("Style")
        else:
            implicit = self.document.resources.implicit_style(self.element)
            style = None if implicit is None else Node(implicit, self.document)
        while style is not None:
            if style.kind != "Style":
                self.skip(f"the {style} that is the style of {self}")
                return
            if style.has("Triggers"):
                yield "Style.Triggers", style.setting("Triggers")
            for setter in reversed(style.items("Setters")):
                if setter.has("Value"):
                    written = unprefixed(setter.element.get("Property", ""), setter.element)
                    yield property_name(written, self.kind), setter.setting("Value")
            style = style.object("BasedOn")

    def _resolve(self, element: Element, name: str, missing: str | None) -> str | Node | None:
        if found := extension_in(element):
            return self._provide(found, element, name, missing, written=f"<{found.kind}>")
        return Node(element, self.document)

    def _provide(
        self, found: Extension, place: Element, name: str, missing: str | None, *, written: str
    ) -> str | Node | None:
        """The value of a markup extension that is written in `place`."""
        if found.kind == "Null":
            return None
        if found.kind == "Static" and found.argument.lower().startswith(_CONSTANTS):
            return found.argument.partition(".")[2]
        if found.kind not in REFERENCES:
            return self._do_without(f"{name}={written} of {self}", missing)
        find, key = self.document.resources.find, resource_key(found.argument, place)
        resource, label = find(key, place), f"the resource {found.argument[:80]!r}"
        if resource is None:
            return self._do_without(f"{label} of {self}, which is not in the file", missing)
        if found.kind == "DynamicResource" and self._is_overridden(key, resource, place):
            self.skip(f"{label} that is nearest to {self} (the one beside its style is used)")
        return self._resolve(resource, name, missing)

    def _is_overridden(self, key: str, resource: Element, place: Element) -> bool:
        """WPF looks a style's dynamic resource up from the object that has the style."""
        in_style = kind_of(place).startswith("Setter")
        return in_style and self.document.resources.find(key, self.element) not in (resource, None)

    def _do_without(self, what: str, stand_in: str | None) -> str | None:
        self.skip(f"{what} ({stand_in.lower()} is used)" if stand_in else what)
        return stand_in


def words(text: str) -> list[str]:
    """The items of a list that is written with commas or spaces."""
    return text.replace(",", " ").split()
