"""Several arts as one."""

from __future__ import annotations

from jounce._art.art import Art, art_of, artwork_of
from jounce._art.artwork import combine
from jounce._base import checks


def group(*arts: Art, name: str | None = None) -> Art:
    """One art made of these, each where it lies, from back to front. They are its `parts`.

    >>> from jounce import circle
    >>> dumbbell = group(circle(10), circle(10).moved((50, 0)), name="dumbbell")
    >>> dumbbell, len(dumbbell.parts)
    (<Art 'dumbbell' 70 × 20>, 2)
    """
    if not arts:
        raise ValueError("A group needs at least one art")
    if isinstance(arts[0], list | tuple):
        raise TypeError("group takes each art as an argument of its own: write group(*arts)")
    parts = [artwork_of(checks.instance("each art", art, Art)) for art in arts]
    return art_of(combine(parts, None if name is None else checks.instance("name", name, str)))
