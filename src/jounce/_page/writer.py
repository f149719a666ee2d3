"""Saving a scene as a whole page, or as a script for one's own."""

from __future__ import annotations

import html
import itertools
import os
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from jounce._base.color import Color, is_light, on_white
from jounce._base.errors import ExportError
from jounce._output.destination import Destination, refusal
from jounce._page.options import PageOptions
from jounce._page.poster import poster
from jounce._page.script import Settings, script
from jounce._scene.background import set_background
from jounce._scene.describe import Description, Look, describe
from jounce._scene.front import inside_of
from jounce._scene.scene import Scene

_MOST_NAMED = 100  # Characters of names that stand for a missing text alternative.
_LEAST_POSTER = 3500  # Bytes. A larger scene can afford more.
_ROOM = 1.15  # The least width between walls that follow, in that of a loose body. With less, it would jam.
_SHADE = 0.9  # Of the scene's background, for the page round the picture.

_PAGE = """<!doctype html>
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{name}</title>
<link rel="icon" href="data:,">
<style>
html, body {{ height: 100%; margin: 0; background: {ground}; color: {ink}; }}
jounce-scene:not(:defined) {{ display: flex; flex-direction: column; height: 100%; text-align: center; }}
jounce-scene img {{ flex: 1; min-height: 0; object-fit: contain; }}
jounce-scene a {{ margin: 4px; color: inherit; }}
</style>
<jounce-scene name="{name}" shortcuts autofocus>
<img alt="{alt}" src="{poster}">{links}
</jounce-scene>
<script>
{script}</script>
</html>
"""


def write_page(
    scene: object,
    path: Path,
    options: PageOptions,
    *,
    duration: float | None,
    scale: float,
    transparent: bool | None,
) -> None:
    if not isinstance(scene, Scene):
        raise ExportError(
            f"Cannot write {path}: a page runs the scene itself, so it needs a Scene, not a "
            f"{type(scene).__name__}. Export the scene, or use .svg or .webm for a fixed picture or motion."
        )
    try:
        destination = Destination(path)
    except OSError as error:
        raise refusal(path, error) from error
    try:
        text = _text(scene, path, options, _described(scene, duration, transparent), scale)
        try:
            destination.draft.write_bytes(text.encode(errors="replace"))
            destination.commit()
        except OSError as error:
            raise refusal(path, error) from error
    finally:
        destination.discard()


def embedding(path: Path) -> str:
    """The two lines that show a script in a page beside it."""
    source, name = quote(os.fsencode(path.name)), html.escape(_name(path))
    return f'<script src="{source}" defer></script>\n<jounce-scene name="{name}"></jounce-scene>'


def _name(path: Path) -> str:
    """The `name` of the elements that the file's script takes. HTML would change any other characters."""
    return "".join(character if character.isprintable() else "_" for character in path.stem)


def _described(scene: Scene, duration: float | None, transparent: bool | None) -> Description:
    simulation = inside_of(scene)
    with simulation.lock:
        own = simulation.background
        try:
            shown = own if transparent is None else None if transparent else on_white(own)
            set_background(simulation, shown, is_for_page=True)
            return describe(scene, duration)
        finally:
            set_background(simulation, own, is_for_page=False)


def _text(scene: Scene, path: Path, options: PageOptions, description: Description, scale: float) -> str:
    named = _words(description.looks)[:_MOST_NAMED]
    linked: dict[str, list[Look]] = {}
    for look in description.looks:
        if look.link is not None:
            linked.setdefault(look.link, []).append(look)
    settings = Settings(
        name=_name(path),
        size=scene.size,
        scale=scale,
        narrowest=round(min(_ROOM * description.widest, scene.size.x)),
        fit=options.fit,
        buttons=options.buttons,
        alt=f"An animation{named and ': '}{named}" if options.alt is None else options.alt,
        hint=scene.hint or "",
        links=[(link, _words(looks) or link) for link, looks in linked.items()],
        events=sorted(description.events),
        keys=sorted(description.keys),
        poster=poster(description, _LEAST_POSTER + len(description.data) // 20),
    )
    if path.suffix.lower() == ".js":
        return script(settings, description)
    ground = on_white(description.stills[0].background)
    links = (f'\n<a href="{html.escape(link)}">{html.escape(words)}</a>' for link, words in settings["links"])
    return _PAGE.format(
        name=html.escape(settings["name"]),
        ground=Color(*(round(channel * _SHADE) for channel in ground[:3])).hex,
        ink="#222" if is_light(ground) else "#ddd",
        alt=html.escape(settings["alt"]),
        poster=settings["poster"],
        links="".join(links),
        script=script({**settings, "poster": ""}, description),
    )


def _words(looks: Iterable[Look]) -> str:
    """Their names, each once. Letters that follow each other make a word."""
    names = (look.name for look in looks if look.name)
    runs = itertools.groupby(names, key=lambda name: len(name) == 1)
    return ", ".join(
        dict.fromkeys(word for letters, run in runs for word in (["".join(run)] if letters else run))
    )
