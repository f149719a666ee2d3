"""Where an export goes. It is written beside its place, and moved there only when it is whole."""

from __future__ import annotations

import contextlib
import errno
import os
import re
import shutil
import tempfile
from pathlib import Path

from jounce._base.errors import ExportError
from jounce._base.notice import notice

NUMBER_FIELD = re.compile(r"%(0[1-9])?d")


def refusal(path: Path, error: OSError) -> ExportError:
    return ExportError(f"Cannot write {path}: {error.strerror or error}.")


class Destination:
    """One file. Write to `draft`, then `commit` or `discard`."""

    def __init__(self, path: Path) -> None:
        self._path = Path(os.path.realpath(path))  # A link stays a link.
        self._check(self._path)
        if not self._path.parent.is_dir():
            raise ExportError(f"Cannot write {path}: there is no folder {path.parent}. Make it first.")
        self._folder = Path(tempfile.mkdtemp(prefix=".jounce-", dir=self._path.parent))
        self.draft = self._folder / "draft"

    def commit(self) -> None:
        with self.draft.open("r+b") as file:
            os.fsync(file.fileno())
        if self._path.exists():
            shutil.copymode(self._path, self.draft)
        self.draft.replace(self._path)
        self.discard()

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    @staticmethod
    def _check(path: Path) -> None:
        try:
            path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return
        if not path.is_file():
            raise ExportError(f"Cannot write {path}: it is a folder or a device. Choose another name.")
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")


class NumberedDestination(Destination):
    """Files whose name holds a number, as in `frames/%04d.png`. `draft` is a folder of 0, 1, 2 and so on."""

    def __init__(self, path: Path) -> None:
        self._made_folder = not path.parent.exists() and path.parent.parent.is_dir()
        if self._made_folder:
            path.parent.mkdir()
        super().__init__(path)
        self.draft.mkdir()

    def commit(self) -> None:
        places = [self._place(number) for number in range(sum(1 for _ in self.draft.iterdir()))]
        for place in places:
            self._check(place)
        if (stale := self._place(len(places))).exists():
            notice(f"{stale.name} and any later frames are from an earlier, longer export. They were kept.")
        try:
            for number, place in enumerate(places):
                if place.exists():
                    place.replace(self._folder / str(number))
                (self.draft / str(number)).replace(place)
        except BaseException:
            self._put_back(places)
            raise
        self.discard()

    def discard(self) -> None:
        super().discard()
        if self._made_folder:
            with contextlib.suppress(OSError):  # Only an empty folder can be removed.
                self._path.parent.rmdir()

    def _place(self, number: int) -> Path:
        return self._path.with_name(NUMBER_FIELD.sub(lambda field: field[0] % number, self._path.name))

    def _put_back(self, places: list[Path]) -> None:
        for number, place in enumerate(places):
            if (old := self._folder / str(number)).exists():
                old.replace(place)
            elif not (self.draft / str(number)).exists():
                place.unlink()
