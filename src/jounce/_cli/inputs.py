"""Keeping a command from writing over a file that it has read, or that its script or drawing has."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class _Watch:
    read: set[str] = field(default_factory=set)
    output: Path | None = None
    taken: set[tuple[int, int]] = field(default_factory=set)  # The files that the output would replace.

    def check(self, file: str) -> None:
        if self.taken and _identity(file) in self.taken:
            raise ValueError(
                f"-o {self.output} would write over {file}, which is an input. Choose another name."
            )


_watches: list[_Watch] = []


@contextlib.contextmanager
def watching() -> Iterator[None]:
    _listen()
    _watches.append(_Watch())
    try:
        yield
    finally:
        _watches.pop()


def note(*files: str | None) -> None:
    """For those that a library reads without Python's knowing."""
    for file in filter(None, files):
        for watch in _watches:
            path = os.path.abspath(os.path.expanduser(file))  # noqa: PTH100, PTH111  Neither can raise.
            watch.read.add(path)
            watch.check(path)


def protect(output: Path) -> None:
    """By any spelling or link, and also where it names numbered files.

    From then on it cannot be read either, as a script's callback might do while the scene is saved.
    """
    from jounce._output.destination import NUMBER_FIELD

    place = Path(os.path.realpath(output))  # As the export does, for which `missing/../a.svg` is `a.svg`.
    places = [place]
    with contextlib.suppress(OSError):
        if NUMBER_FIELD.search(place.name):
            numbered = re.compile(r"\d+".join(map(re.escape, NUMBER_FIELD.split(place.name))), re.IGNORECASE)
            places += [each for each in place.parent.iterdir() if numbered.fullmatch(each.name)]
    for watch in _watches:
        watch.output, watch.taken = output, set(filter(None, map(_identity, places)))
        for file in sorted(watch.read):
            watch.check(file)


def _identity(file: str | Path) -> tuple[int, int] | None:
    try:
        found = Path(file).stat()
    except (OSError, ValueError):
        return None
    return found.st_dev, found.st_ino


@functools.cache
def _listen() -> None:
    """Once, since a hook cannot be taken off."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        is_reading = event == "open" and _watches and not arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if is_reading and not isinstance(arguments[0], int):
            note(os.fsdecode(arguments[0]))

    sys.addaudithook(hook)
