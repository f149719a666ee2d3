"""Keeping a command from writing over a file that it has read, or that its script or drawing has."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_watches: list[set[str]] = []


@contextlib.contextmanager
def watching() -> Iterator[None]:
    _listen()
    _watches.append(set())
    try:
        yield
    finally:
        _watches.pop()


def note(*files: str | None) -> None:
    """For those that a library reads without Python's knowing."""
    for file in filter(None, files):
        for read in _watches:
            read.add(os.path.abspath(os.path.expanduser(file)))  # noqa: PTH100, PTH111  Neither can raise.


def protect(output: Path) -> None:
    """By any spelling or link, and also where it names numbered files."""
    from jounce._output.destination import NUMBER_FIELD

    place = Path(os.path.realpath(output))  # As the export does, for which `missing/../a.svg` is `a.svg`.
    places = [place]
    with contextlib.suppress(OSError):
        if NUMBER_FIELD.search(place.name):
            numbered = re.compile(r"\d+".join(map(re.escape, NUMBER_FIELD.split(place.name))), re.IGNORECASE)
            places += [each for each in place.parent.iterdir() if numbered.fullmatch(each.name)]
    taken = set(map(_identity, places)) - {None}
    for file in sorted(set().union(*_watches)) if taken else ():
        if _identity(file) in taken:
            raise ValueError(f"-o {output} would write over {file}, which is an input. Choose another name.")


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
