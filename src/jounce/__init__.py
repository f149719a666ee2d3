"""Jounce makes artwork move.

Each name is imported when it is first used, so that `import jounce` costs almost nothing.
"""

import importlib

# After a change here, run `python tools/public_api.py --write`, which also writes __init__.pyi.
_HOMES = {
    "_art.art": ["Art"],
    "_art.gradient": ["Gradient"],
    "_art.group": ["group"],
    "_art.load": ["load_art"],
    "_art.shapes": ["circle", "ellipse", "path", "polygon", "rectangle"],
    "_art.tag": ["tag"],
    "_art.text": ["text"],
    "_base.errors": ["ArtError", "ArtWarning", "ExportError", "JounceError", "JounceWarning", "RemovedError"],
    "_base.vec2": ["Vec2"],
    "_export": ["export", "export_strobe"],
    "_frames.shadow": ["Shadow"],
    "_frames.frame": ["Frame"],
    "_frames.recording": ["Recording", "record"],
    "_live.loop": ["FrameLoop"],
    "_live.show": ["show"],
    "_output.renderer": ["Renderer"],
    "_scene.body": ["Body", "Contact"],
    "_scene.camera": ["Camera"],
    "_scene.drawing.load": ["load_scene"],
    "_scene.emitter": ["Emitter", "Particles"],
    "_scene.events": ["Collision", "Listener"],
    "_scene.fields": ["Attraction", "Attractor", "Force", "Vortex", "Wind"],
    "_scene.gears": ["Gear", "Pulley", "Rack"],
    "_scene.input": ["KeyEvent", "PointerEvent"],
    "_scene.joint": ["Joint"],
    "_scene.joints": ["Hinge", "Slider", "Weld", "Wheel"],
    "_scene.links": ["Rod", "Rope", "Spring"],
    "_scene.guide": ["Guide"],
    "_scene.label": ["Label"],
    "_scene.liquid": ["Liquid", "Tap"],
    "_scene.marks": ["Arrow", "Trail"],
    "_scene.particle": ["Particle"],
    "_scene.pointer": ["Pointer"],
    "_scene.projectiles": ["launch_velocity", "trajectory"],
    "_scene.queries": ["RayHit"],
    "_scene.scene": ["Scene"],
    "_scene.snapshot": ["Snapshot"],
    "_scene.tween": ["Tween"],
    "_scene.walls": ["Walls"],
    "_simulation.particles.between": ["Between"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
_MODULES = ["actions", "demos", "easing", "effects"]

__all__ = sorted([*_HOME_OF, *_MODULES])


def __getattr__(name: str) -> object:
    if name in _MODULES:
        return importlib.import_module(f"jounce.{name}")
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("jounce")
    if name not in _HOME_OF:
        raise AttributeError(f"module 'jounce' has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(f"jounce.{_HOME_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
