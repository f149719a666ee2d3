"""Telling the files among a command's arguments from the words."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from jounce._base.errors import ArtError

# What Jounce reads, and what people hope that it reads.
_SUFFIXES = re.compile(
    r"\.(svgz?|a?xaml|a?png|webp|gif|jpe?g|bmp|tiff?|ico|avif|heic|pdf|eps|psd|xml|txt|[ot]tf|sgv|svf|pgn|jgp)$",
    re.IGNORECASE,
)
_PATH = re.compile(r"(\.{1,2}|~)[/\\]|[A-Za-z]:\\|/\w.*/|[^\s:]*[/\\][^\s/\\]+\.[A-Za-z]\w{0,4}$")


def read_things(arguments: Sequence[str], *, all_text: bool) -> tuple[str | None, list[Path]]:
    """The words, joined into one text in which `\\n` breaks a line, and the files."""
    words, files = [], []
    for argument in arguments:
        if all_text or not _is_file_name(argument):
            words.append(argument.replace("\\n", "\n"))
        elif os.path.exists(file := os.path.expanduser(argument)):  # noqa: PTH110, PTH111  Neither can raise.
            files.append(Path(file))
        elif re.match(r"https?://", argument):
            raise ArtError(f"{argument} is a web address. Download the file first, or add --text.")
        else:
            raise ArtError(f"There is no file {argument}. If it is meant as text, add --text.")
    return " ".join(words) if words else None, files


def _is_file_name(argument: str) -> bool:
    """A bare word is text even beside a file of that name, whatever folder the command runs in."""
    if _SUFFIXES.search(argument) or _PATH.match(argument):
        return True
    return bool(re.search(r"\w[./\\]\w", argument)) and os.path.exists(argument)  # noqa: PTH110
