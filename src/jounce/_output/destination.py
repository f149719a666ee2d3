"""Where an export goes. It is written beside its place, and moved there only when it is whole."""

from __future__ import annotations

import contextlib
import errno
import os
import re
import secrets
import shutil
from pathlib import Path

from jounce._base.errors import ExportError
from jounce._base.notice import notice

# A bare %d that runs on into a word, as in `100%done.png`, is not one. That of `eye%dL.png` is.
NUMBER_FIELD = re.compile(r"%0[1-9][0-9]?d|%d(?![^\W_])|(?<!\d)%d(?=[A-Za-z](?![^\W\d_]))")
_HIGHEST_NUMBER = 3_600_000  # An hour at the highest rate.
# On Windows a private folder's rights would stay with the file that is moved out of it.
_FOLDER_MODE = 0o777 if os.name == "nt" else 0o700
_NOT_IN_NAMES = re.compile(r'[<>:"|?*\0-\x1f]')  # On Windows.


def refusal(path: Path, error: OSError) -> ExportError:
    return ExportError(f"Cannot write {path}: {error.strerror or error}.")


class Destination:
    """One file. Write to `draft`, then `commit` or `discard`."""

    def __init__(self, path: Path) -> None:
        if os.name == "nt" and (found := _NOT_IN_NAMES.search(path.name)):
            raise ExportError(f"Cannot write {path}: Windows allows no {found[0]!r} in a name. Leave it out.")
        self._path = Path(os.path.realpath(path))  # A link stays a link.
        self._check(self._path)
        if not self._path.parent.is_dir():
            raise ExportError(f"Cannot write {path}: there is no folder {path.parent}. Make it first.")
        # Not tempfile.mkdtemp, which on Windows takes a refusal for a clash of names, and tries on and on.
        self._folder = self._path.with_name(f".jounce-{secrets.token_hex(6)}")
        self.draft = self._folder / "draft"
        try:
            self._prepare()
        except BaseException:
            self.discard()
            raise

    def commit(self) -> None:
        with self.draft.open("r+b") as file:
            os.fsync(file.fileno())
        if self._path.exists():
            shutil.copymode(self._path, self.draft)
        self.draft.replace(self._path)
        self.discard()

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _prepare(self) -> None:
        self._folder.mkdir(_FOLDER_MODE)
        self._try_name(self._path)

    def _try_name(self, place: Path) -> None:
        """Only the file system knows what names it takes, and it may not say until one is made."""
        if place.exists():
            return
        try:
            (trial := self._folder / place.name).touch(exist_ok=False)
        except OSError:  # That path is a little longer than the real one, which may still do.
            try:
                (trial := place).touch(exist_ok=False)
            except FileNotFoundError:  # So says Windows, although the folder is there.
                raise OSError(errno.ENAMETOOLONG, "its name or its path is too long") from None
        trial.unlink()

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
        if is_missing := not path.parent.exists() and path.parent.parent.is_dir():
            path.parent.mkdir()
        self._made_folder = path.parent if is_missing else None
        try:
            super().__init__(path)
        except BaseException:
            self._remove_made_folder()
            raise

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
        self._remove_made_folder()

    def _prepare(self) -> None:
        self._check(self._place(0))
        super()._prepare()
        self._try_name(self._place(_HIGHEST_NUMBER))
        self.draft.mkdir()

    def _remove_made_folder(self) -> None:
        if self._made_folder:
            with contextlib.suppress(OSError):  # Only an empty folder can be removed.
                self._made_folder.rmdir()

    def _place(self, number: int) -> Path:
        return self._path.with_name(NUMBER_FIELD.sub(lambda field: field[0] % number, self._path.name))

    def _put_back(self, places: list[Path]) -> None:
        for number, place in enumerate(places):
            if (old := self._folder / str(number)).exists():
                old.replace(place)
            elif not (self.draft / str(number)).exists():
                place.unlink()
