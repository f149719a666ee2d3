"""The commands. Each imports what it needs only when it runs, so that `--help` is quick."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import jounce as jn
from jounce._base.errors import JounceError, JounceWarning
from jounce._base.notice import notice
from jounce._cli import inputs, messages
from jounce._cli.options import AllText, Colors, Font, Options, Softness, read_colors, with_options
from jounce._cli.things import read_things

Things = Annotated[
    list[str],
    typer.Argument(metavar="TEXT_OR_FILE", help=r"Words (\n breaks a line); SVG, XAML or image files."),
]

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
@with_options
def drop(
    things: Things,
    options: Options,
    font: Font = None,
    color: Colors = None,
    text: AllText = False,
    softness: Softness = 0,
) -> None:
    """Let words and pictures fall into a box."""
    words, files = read_things(things, all_text=text)
    from jounce._cli import falling, layout
    from jounce._cli.present import present
    from jounce._cli.stage import Stage

    stage = Stage(options, font, read_colors(color), softness)
    pieces = layout.lay_out(words, files, stage)
    if options.saves_page:
        options.duration = None  # A page has no end, and needs all of the fall's timers.
    present(partial(falling.build, pieces, stage), options, alt=_shown(words, files))


@app.command()
@with_options
def title(
    things: Things,
    options: Options,
    style: Annotated[
        str, typer.Option(metavar="drop|toss|swing|gather|jelly", help="How it arrives.")
    ] = "drop",
    leave: Annotated[
        str | None, typer.Option(metavar="fall|shatter", help="How it goes again, so that the clip loops.")
    ] = None,
    font: Font = None,
    color: Colors = None,
    text: AllText = False,
    softness: Softness = 0,
) -> None:
    """Bring in words or a logo, so that they land readable."""
    words, files = read_things(things, all_text=text)
    from jounce._cli.stage import Stage
    from jounce._cli.titles import Title

    plan = Title(words, files, Stage(options, font, read_colors(color), softness), style, leave)
    _present_in_place(plan.build, options, plan.duration, _shown(words, files))


@app.command()
@with_options
def tags(
    things: Annotated[
        list[str],
        typer.Argument(
            metavar="TEXT_OR_FILE", help="Each is a label, a link as [label](address), or an icon."
        ),
    ],
    options: Options,
    font: Font = None,
    color: Colors = None,
    text: AllText = False,
    softness: Softness = 0,
) -> None:
    """Let labelled pills and icons fall into a pile."""
    from jounce._cli import piles
    from jounce._cli.present import present
    from jounce._cli.stage import Stage

    labels = [piles.read_label(thing, all_text=text) for thing in things]
    stage = Stage(options, font, read_colors(color), softness)
    if options.saves_page:
        options.fit = options.fit or "walls"
    build, duration = piles.plan(labels, stage)
    present(build, options, duration=duration)


@app.command()
@with_options
def fill(
    shape: Annotated[
        str, typer.Argument(metavar="SHAPE", help="Words, an emoji, or an SVG, XAML or image file.")
    ],
    options: Options,
    items: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="EMOJI_OR_FILE", help="What pours in. By default, discs."),
    ] = None,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="What they form in the end.")
    ] = None,
    item_size: Annotated[
        float | None, typer.Option(metavar="PIXELS", help="How wide each item or drop is.")
    ] = None,
    font: Font = None,
    color: Colors = None,
    text: AllText = False,
    liquid: Annotated[bool, typer.Option("--liquid", help="Pour liquid, in place of items.")] = False,
) -> None:
    """Pour discs, icons, emoji or liquid into a shape until it is full."""
    if liquid and items:
        raise ValueError("Give --with or --liquid, not both.")
    words, files = read_things([shape], all_text=text)
    emoji, icons = read_things(items or [], all_text=text)
    from jounce._cli.fillings import Filling, LiquidFilling
    from jounce._cli.stage import Stage

    stage = Stage(options, font, read_colors(color))
    form, picture = files[0] if words is None else words, picture and picture.expanduser()
    plan = (
        LiquidFilling(form, picture, item_size, stage)
        if liquid
        else Filling(form, emoji, icons, picture, item_size, stage)
    )
    _present_in_place(plan.build, options, plan.duration, _shown(words, files))


def _present_in_place(build: Callable[[], jn.Scene], options: Options, duration: float, alt: str) -> None:
    """A scene whose paths are planned for one size."""
    from jounce._cli.present import present

    if options.fit == "walls":
        notice("With --fit walls it keeps its size and place, so a narrower container cuts it off.")
    present(build, options, duration=duration, alt=alt)


def _shown(words: str | None, files: Sequence[Path]) -> str:
    return " ".join([*(words or "").split(), *(file.stem for file in files)])


@app.command()
@with_options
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
    options: Options,
) -> None:
    """Play a drawing or a script, again each time it is saved."""
    from jounce._cli.present import present, restyled
    from jounce._cli.script import build_scene, load_script

    file, seed = file.expanduser(), options.seed

    def show(build: Callable[[], jn.Scene], watch: Path | None = None, duration: float | None = None) -> None:
        present(partial(restyled, build, options), options, title=file.name, watch=watch, duration=duration)

    if file.suffix.lower() != ".py":
        show(lambda: jn.load_scene(file, seed=seed or 0), watch=file)
        return
    script = context.obj["script"] = file.absolute()
    options.anchor_paths()
    if options.output is None:
        show(lambda: build_scene(load_script(script), seed), watch=file)
        return
    module = load_script(script)
    try:
        show(lambda: build_scene(module, seed), duration=getattr(module, "DURATION", None))
    except SystemExit as error:
        raise JounceError(f"{file} exited ({error.code}) before anything was saved.") from None


@app.command()
@with_options
def demo(
    options: Options,
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="With none, list them.")] = None,
) -> None:
    """Play a scene from the gallery."""
    names = jn.demos.__all__
    if name is None and options.output is None:
        for each in names:
            messages.say(f"{each:<11}{_summary(each)}")
        return
    if name is None or name.lower() not in names:
        problem = "Say which demo to save" if name is None else f"There is no demo {name!r}"
        raise ValueError(f"{problem}. The demos are {', '.join(names)}.")
    from jounce._cli.present import present, restyled
    from jounce._cli.script import build_scene

    module = getattr(jn.demos, name.lower())
    present(
        partial(restyled, lambda: build_scene(module, options.seed), options),
        options,
        title=f"Jounce: {name}",
        duration=module.DURATION,
        alt=_summary(name.lower()),
    )


def _summary(demo: str) -> str:
    return str(getattr(jn.demos, demo).__doc__ or " ").splitlines()[0]


@app.command()
@with_options
def inspect(
    thing: Annotated[
        str, typer.Argument(metavar="TEXT_OR_FILE", help="An SVG, XAML or image file, or words.")
    ],
    options: Options,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="One element or resource of the file.")
    ] = None,
    width: Annotated[
        float | None, typer.Option(metavar="PIXELS", help="Scale the file to this width, as in a scene.")
    ] = None,
    font: Font = None,
    text: AllText = False,
) -> None:
    """Show art with its outline, collider and centre of mass."""
    words, files = read_things([thing], all_text=text)
    if words is not None and (name is not None or width is not None):
        raise ValueError(f"--name and --width are for files, and {thing!r} is not one.")
    from jounce._cli import inspection
    from jounce._cli.present import present, restyled

    def build() -> jn.Scene:
        art = jn.load_art(files[0], width=width, name=name) if words is None else jn.text(words, font=font)
        messages.say(inspection.describe(art))
        if files and name is None and (roles := inspection.describe_roles(files[0], width)):
            messages.say(roles)
        return inspection.build(art, jn.Vec2(*(options.pixels or inspection.SIZE)), options.ground)

    present(partial(restyled, build, options), options, title=thing, watch=files[0] if files else None)


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit status."""
    state: dict[str, Path] = {}
    try:
        with warnings.catch_warnings(), inputs.watching():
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
