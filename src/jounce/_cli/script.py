"""Scenes from a user's Python file."""

from __future__ import annotations

import contextvars
import inspect
import linecache
import sys
import types
import warnings
from collections.abc import Callable
from pathlib import Path

import jounce as jn
from jounce._base.errors import JounceError, JounceWarning
from jounce._live.show import stand_in
from jounce._scene.front import inside_of
from jounce._simulation.simulation import imposed_seed

_MODULE = "jounce_script"  # Not "__main__", so that a script can also be run on its own.


def load_script(file: Path) -> types.ModuleType:
    """Run the file afresh, and the files beside it that it imports.

    It is compiled each time, as a cache would miss two saves within one second. If it has no `build`, it
    gets one that returns the first scene that it shows.
    """
    try:
        source = file.read_bytes()
    except OSError as error:
        raise JounceError(f"Cannot read {file}: {error.strerror}.") from None
    if source.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise JounceError(f"{file} is saved as UTF-16, which Python does not read. Save it as UTF-8.")
    for folder in dict.fromkeys([file.resolve().parent, file.parent]):
        for neighbour in folder.glob("*.py"):
            if getattr(sys.modules.get(neighbour.stem), "__file__", None) == str(neighbour):
                del sys.modules[neighbour.stem]
        if str(folder) not in sys.path:
            sys.path.insert(0, str(folder))
    linecache.checkcache()
    sys.argv = [str(file)]
    module = sys.modules[_MODULE] = types.ModuleType(_MODULE)
    module.__file__ = str(file)
    shown: list[jn.Scene] = []
    token = stand_in.set(shown.append)
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except SystemExit as error:
        if not shown:
            raise JounceError(f"{file} exited ({error.code}) before it gave a scene.") from None
    finally:
        stand_in.reset(token)
    if shown:
        vars(module).setdefault("build", lambda: shown[0])
    return module


def build_scene(module: types.ModuleType, seed: int | None) -> jn.Scene:
    """Call the module's `build`, with any seed that was asked for. If it takes none, its scene does."""
    build: Callable[..., object] | None = getattr(module, "build", None)
    if not callable(build):
        raise JounceError(f"{module.__file__} needs a function build() that returns a jounce.Scene.")
    is_passed = seed is not None and "seed" in inspect.signature(build).parameters
    context = contextvars.copy_context()
    if seed is not None and not is_passed:
        context.run(imposed_seed.set, seed)
    scene = build(seed=seed) if is_passed else context.run(build)
    if not isinstance(scene, jn.Scene):
        found = "nothing" if scene is None else f"a {type(scene).__name__}"
        raise JounceError(f"build() in {module.__file__} must return a jounce.Scene, but returned {found}.")
    if seed is not None and not is_passed and scene.seed != seed:
        inside_of(scene).seed = seed
        advice = "--seed comes too late for some random choices. Make the scene inside build()."
        warnings.warn(advice, JounceWarning, stacklevel=1)
    return scene
