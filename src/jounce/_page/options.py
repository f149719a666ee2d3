"""What can be asked of a page. It imports nothing heavy, since every export checks these."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias, get_args

from jounce._base import checks

Fit: TypeAlias = Literal["picture", "walls"]
FITS = get_args(Fit)


class PageOptions(NamedTuple):
    """Each has an attribute of the same name, by which the element can override it."""

    fit: Fit = "picture"
    buttons: bool = False
    alt: str | None = None

    def checked(self) -> PageOptions:
        checks.choice("fit", self.fit, FITS)
        if self.alt is not None:
            checks.instance("alt", self.alt, str)
        return self._replace(buttons=checks.flag("buttons", self.buttons))
