"""The commands. Each imports what it needs only when it runs, so that `--help` is quick."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import jounce as jn
from jounce._base.errors import JounceError, JounceWarning
from jounce._cli import messages
from jounce._cli.options import (
    Alt,
    Background,
    Browser,
    Buttons,
    Duration,
    Fit,
    Font,
    Fps,
    Host,
    Options,
    Output,
    Port,
    Scale,
    Seed,
    Size,
)
from jounce._cli.things import read_things

AllText = Annotated[bool, typer.Option("--text", help="Take every argument as text, even 'logo.svg'.")]

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


@app.callback(invoke_without_command=True)
def jounce(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """Make artwork move. Try: jounce drop "Hello" -o hello.gif

    Without -o, a command opens a window in which things can be dragged and thrown.
    """
    if version:
        messages.say(f"jounce {jn.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        messages.say(context.get_help())


@app.command()
def drop(
    things: Annotated[
        list[str],
        typer.Argument(metavar="TEXT_OR_FILE", help=r"Words (\n breaks a line); SVG, XAML or image files."),
    ],
    output: Output = None,
    font: Font = None,
    color: Annotated[
        list[str] | None,
        typer.Option(
            "--color", metavar="COLOR", help="The letters' colour. Several, with commas, take turns."
        ),
    ] = None,
    text: AllText = False,
    duration: Duration = None,
    fps: Fps = None,
    size: Size = None,
    scale: Scale = 1,
    seed: Seed = None,
    background: Background = None,
    browser: Browser = False,
    host: Host = None,
    port: Port = None,
    fit: Fit = None,
    buttons: Buttons = False,
    alt: Alt = None,
) -> None:
    """Let words and pictures fall into a box."""
    options = Options.read(
        output, duration, fps, size, scale, seed, background, browser, host, port, (fit, buttons, alt)
    )
    words, files = read_things(things, all_text=text)
    from jounce._cli import falling, layout
    from jounce._cli.present import present

    room = jn.Vec2(*(options.size or falling.SIZE))
    pieces = layout.lay_out(words, files, room, font=font, colors=layout.read_colors(color or []))
    build = partial(falling.build, pieces, room, seed or 0, live=output is None, page=options.saves_page)
    shown = " ".join(filter(None, [words, *(file.stem for file in files)]))
    present(build, options, title="Jounce", alt=shown)


@app.command()
def play(
    context: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="DRAWING_OR_SCRIPT",
            readable=False,
            help="An SVG or XAML drawing, or a Python file whose build() returns a scene.",
        ),
    ],
    output: Output = None,
    duration: Duration = None,
    fps: Fps = None,
    size: Size = None,
    scale: Scale = 1,
    seed: Seed = None,
    background: Background = None,
    browser: Browser = False,
    host: Host = None,
    port: Port = None,
    fit: Fit = None,
    buttons: Buttons = False,
    alt: Alt = None,
) -> None:
    """Play a drawing or a script, again each time it is saved."""
    options = Options.read(
        output, duration, fps, size, scale, seed, background, browser, host, port, (fit, buttons, alt)
    )
    from jounce._cli.present import present
    from jounce._cli.script import build_scene, load_script

    file = file.expanduser()
    if file.suffix.lower() != ".py":
        present(lambda: jn.load_scene(file, seed=seed or 0), options, title=file.name, watch=file)
        return
    script = context.obj["script"] = file.absolute()
    if options.output is None:
        present(lambda: build_scene(load_script(script), seed), options, title=file.name, watch=file)
    else:
        module = load_script(script)
        length = getattr(module, "DURATION", None)
        present(lambda: build_scene(module, seed), options, title=file.name, duration=length)


@app.command()
def demo(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="With none, list them.")] = None,
    output: Output = None,
    duration: Duration = None,
    fps: Fps = None,
    size: Size = None,
    scale: Scale = 1,
    seed: Seed = None,
    background: Background = None,
    browser: Browser = False,
    host: Host = None,
    port: Port = None,
    fit: Fit = None,
    buttons: Buttons = False,
    alt: Alt = None,
) -> None:
    """Play a scene from the gallery."""
    names = jn.demos.__all__
    if name is None and output is None:
        for each in names:
            messages.say(f"{each:<11}{_summary(each)}")
        return
    if name is None or name.lower() not in names:
        problem = "Say which demo to save" if name is None else f"There is no demo {name!r}"
        raise ValueError(f"{problem}. The demos are {', '.join(names)}.")
    options = Options.read(
        output, duration, fps, size, scale, seed, background, browser, host, port, (fit, buttons, alt)
    )
    from jounce._cli.present import present
    from jounce._cli.script import build_scene

    module = getattr(jn.demos, name.lower())
    title, summary = f"Jounce: {name}", _summary(name.lower())
    present(lambda: build_scene(module, seed), options, title=title, duration=module.DURATION, alt=summary)


def _summary(demo: str) -> str:
    return str(getattr(jn.demos, demo).__doc__ or " ").splitlines()[0]


@app.command()
def inspect(
    thing: Annotated[
        str, typer.Argument(metavar="TEXT_OR_FILE", help="An SVG, XAML or image file, or words.")
    ],
    output: Output = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="One element or resource of the file.")
    ] = None,
    width: Annotated[
        float | None, typer.Option(metavar="PIXELS", help="Scale the file to this width, as in a scene.")
    ] = None,
    font: Font = None,
    text: AllText = False,
    duration: Duration = None,
    fps: Fps = None,
    size: Size = None,
    scale: Scale = 1,
    seed: Seed = None,
    background: Background = None,
    browser: Browser = False,
    host: Host = None,
    port: Port = None,
    fit: Fit = None,
    buttons: Buttons = False,
    alt: Alt = None,
) -> None:
    """Show art with its outline, collider and centre of mass."""
    options = Options.read(
        output, duration, fps, size, scale, seed, background, browser, host, port, (fit, buttons, alt)
    )
    words, files = read_things([thing], all_text=text)
    if words is not None and (name is not None or width is not None):
        raise ValueError(f"--name and --width are for files, and {thing!r} is not one.")
    from jounce._cli import inspection
    from jounce._cli.present import present

    def build() -> jn.Scene:
        art = jn.load_art(files[0], width=width, name=name) if words is None else jn.text(words, font=font)
        messages.say(inspection.describe(art))
        return inspection.build(art, jn.Vec2(*(options.size or inspection.SIZE)))

    present(build, options, title=thing, watch=files[0] if files else None)


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit status."""
    state: dict[str, Path] = {}
    try:
        with warnings.catch_warnings():
            warnings.showwarning = messages.show_warning
            warnings.simplefilter("default", JounceWarning)
            return app(list(arguments), prog_name="jounce", standalone_mode=False, obj=state) or 0
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except Exception as error:
        if "script" in state and (report := messages.script_traceback(error, state["script"])):
            messages.say(report, sys.stderr)
        elif hasattr(
            error, "format_message"
        ):  # Typer's usage errors have no class that every version exports.
            messages.complain("Error", error.format_message())
            command = getattr(getattr(error, "ctx", None), "command_path", "jounce")
            messages.say(f"Try '{command} --help'.", sys.stderr)
            return 2
        elif isinstance(error, JounceError | ValueError | TypeError | OSError | MemoryError):
            messages.complain("Error", str(error) or type(error).__name__)
        else:
            raise
        return 1


def main() -> None:
    sys.exit(run(sys.argv[1:]))
