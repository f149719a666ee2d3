"""CSV: a row for each body in each frame."""

from __future__ import annotations

import unicodedata
from pathlib import Path

import numpy as np

from jounce._frames.still import Still
from jounce._output.formats import Settings

_HEADER = "time,id,name,x,y,angle,velocity_x,velocity_y,angular_velocity\r\n"
_FIELDS = ("position", "angle", "velocity", "angular_velocity")


class CsvSink:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._file = path.open("w", encoding="utf-8", errors="replace", newline="")
        self._file.write(_HEADER)

    def add(self, still: Still, shut: Still | None = None) -> None:
        bodies = still.bodies
        rows = (np.column_stack([bodies.states[field] for field in _FIELDS]).round(6) + 0.0).tolist()
        for body, name, row in sorted(zip(bodies.cast.ids.tolist(), bodies.cast.names, rows, strict=True)):
            numbers = ",".join(f"{value:.12g}" for value in row)
            self._file.write(f"{round(still.time, 9):.12g},{body},{_text_cell(name)},{numbers}\r\n")

    def finish(self, end: Still | None) -> None:
        if end is not None:
            self.add(end)

    def close(self) -> None:
        self._file.close()


def _text_cell(text: str | None) -> str:
    """Quoted, and with an apostrophe wherever a spreadsheet could see the start of a formula.

    One that expects semicolons or tabs begins a cell after each, and a row after a line break.
    """
    if not text:
        return ""
    cell, at_start = [], True
    for character in text.replace("\0", "\ufffd"):
        if at_start and unicodedata.normalize("NFKC", character) in ("=", "+", "-", "@"):
            cell.append("'")
        at_start = character in ";\t\r\n" or (at_start and (character.isspace() or character == '"'))
        cell.append('""' if character == '"' else character)
    return f'"{"".join(cell)}"'
