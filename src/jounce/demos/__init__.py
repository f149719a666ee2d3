"""The gallery. Each module's `build()` returns a scene, and its `DURATION` is the seconds worth exporting.

>>> import jounce as jn
>>> jn.demos.ball.build().size
Vec2(640.0, 480.0)
"""

import importlib
from types import ModuleType

__all__ = [
    "ball",
    "balls",
    "cannon",
    "explosion",
    "fireworks",
    "fountain",
    "jelly",
    "letters",
    "machine",
    "melt",
    "springs",
    "sprite",
]


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(f"There is no demo {name!r}. The demos are {', '.join(__all__)}.")
    return importlib.import_module(f"{__name__}.{name}")


def __dir__() -> list[str]:
    return __all__
