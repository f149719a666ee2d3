"""The textures and figures that a painter keeps, and whether it waits for those that it lacks."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeAlias

from jounce._art.resvg import keep_apart
from jounce._core import raster
from jounce._output.sprites import SpriteCache

Look: TypeAlias = raster.Texture | raster.Figure

_BATCH = 0.1  # In seconds. After it no more orders are begun, since the view may have moved on.


class Order(NamedTuple):
    """`make(*key)` gives a look and its bytes."""

    make: Callable[..., tuple[Look, int]]
    key: tuple[Hashable, ...]
    is_quick: bool = False  # It takes a few milliseconds.


class Stock(SpriteCache[Look]):
    """It makes whatever is ordered at once, so a picture does not depend on those before it."""

    def look(self, order: Order) -> Look:
        return self.get(order.make, *order.key)

    def puts_off(self, orders: Iterable[Order]) -> bool:
        """Whether any of them is left for later, so that something else must be drawn."""
        return False

    def stand_in(self, sketch: Order) -> Look:
        """What was last shown of the art that `sketch` would draw roughly."""
        return self.look(sketch)

    def show(self, order: Order, sketch: Order) -> Look:
        """The look of a whole artwork, or else a stand-in."""
        return self.look(order)

    def finish_still(self) -> bool:
        """Tell whether all was shown as it was ordered. Only now is anything dropped, so none was in use."""
        self.trim()
        return True


class LiveStock(Stock):
    """It makes what is slow on a thread of its own."""

    def __init__(self, budget: int) -> None:
        super().__init__(budget)
        self._thread = ThreadPoolExecutor(1, "jounce-sharpener", keep_apart)
        self._batch: Future[dict[Order, tuple[Look, int]]] | None = None
        self._wanted: dict[Order, None] = {}  # By this still, the most urgent first.
        self._in_use: set[Look] = set()  # If the budget dropped these, a large view would never get sharp.
        self._shown: dict[Order, Order] = {}  # The last for each sketch.

    def puts_off(self, orders: Iterable[Order]) -> bool:
        is_lacking = False
        for order in orders:
            if order.key in self:
                self._in_use.add(self.look(order))
            elif not order.is_quick:
                self._wanted[order], is_lacking = None, True
        return is_lacking

    def stand_in(self, sketch: Order) -> Look:
        return self.look(self._shown.get(sketch, sketch))

    def show(self, order: Order, sketch: Order) -> Look:
        if self.puts_off([order]):
            return self.stand_in(sketch)
        self._shown[sketch] = order
        return self.look(order)

    def finish_still(self) -> bool:
        wanted, self._wanted = self._wanted, {}
        in_use, self._in_use = self._in_use, set()
        if self.trim(in_use):
            self._shown = {sketch: order for sketch, order in self._shown.items() if order.key in self}
        if self._batch and self._batch.done():
            batch, self._batch = self._batch, None
            for order, made in batch.result().items():
                self.keep(order.key, *made)
        if not self._batch and (orders := [order for order in wanted if order.key not in self]):
            self._batch = self._thread.submit(_make, orders)
        return not wanted


def _make(orders: list[Order]) -> dict[Order, tuple[Look, int]]:
    made, deadline = {}, time.monotonic() + _BATCH
    for order in orders:
        made[order] = order.make(*order.key)
        if time.monotonic() > deadline:
            break
    return made
