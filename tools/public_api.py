"""Lists what Jounce promises: its public names, signatures and members, and the command's flags.

    python tools/public_api.py            show how they differ from the committed list
    python tools/public_api.py --write    accept the difference

It also writes `jounce/__init__.pyi`, through which editors and type checkers see the lazily imported names.
"""

import argparse
import dataclasses
import difflib
import inspect
import re
import sys
import typing
from pathlib import Path

import typer

import jounce
from jounce._cli.main import app
from jounce._scene.bodies import BodyOptions
from jounce._simulation.events import EVENTS

ROOT = Path(__file__).parents[1]
HEADER = "# Written by `python tools/public_api.py --write`."

# The special methods that decide how an object can be used.
OPERATORS = re.compile(r"__(r?(add|sub|mul|truediv)|abs|neg|eq|hash|len|iter|getitem|contains|call|enter)__")


class Verbatim(str):
    __repr__ = str.__str__


def signature(function, *, method=False):
    """Without annotations, which differ between Python versions and do not change what a call does."""
    parameters = []
    for parameter in list(inspect.signature(function).parameters.values())[method:]:
        default = parameter.default
        if inspect.isroutine(default):
            default = Verbatim(default.__name__)
        if not parameter.name.startswith("_"):
            parameters.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(parameters))


def is_ours(kind):
    return kind.__module__.startswith("jounce.")


def members(kind):
    found = {}
    for base in filter(is_ours, reversed(kind.__mro__)):
        found |= dict.fromkeys(inspect.get_annotations(base)) | vars(base)
    frozen = issubclass(kind, tuple) or (dataclasses.is_dataclass(kind) and kind.__dataclass_params__.frozen)
    for name, member in sorted(found.items()):
        if name.startswith("_") and not (OPERATORS.fullmatch(name) and member):
            continue
        if inspect.isfunction(member):
            yield name + signature(member, method=True)
        elif isinstance(member, classmethod | staticmethod):
            yield name + signature(getattr(kind, name))
        else:
            writable = member.fset if isinstance(member, property) else hasattr(member, "__set__")
            yield name + (" (writable)" if writable and not frozen else "")


def describe(name, value):
    if inspect.ismodule(value):
        for member in sorted(getattr(value, "__all__", [])):
            yield from describe(f"{name}.{member}", getattr(value, member))
        if not hasattr(value, "__all__"):  # A demo.
            yield from describe(f"{name}.build", value.build)
    elif inspect.isclass(value):
        ancestors = [base for base in value.__mro__[1:-1] if base is not typing.Generic]
        bases = [base.__name__ for base in ancestors if not is_ours(base) or base.__name__ in dir(jounce)]
        arguments = "" if issubclass(value, BaseException) else signature(value)
        yield f"class {name}{arguments}" + (f" extends {bases[0]}" if bases else "")
        yield from (f"{name}.{member}" for member in members(value))
    else:
        yield name + (signature(value) if callable(value) and typing.get_origin(value) is None else "")


def describe_command(name, command):
    for parameter in command.params:
        words = " ".join([*parameter.opts, *parameter.secondary_opts])
        words = words.upper() if parameter.param_type_name == "argument" else words
        words += "..." if parameter.nargs == -1 or parameter.multiple else ""
        yield f"{name} {words}" + (" (required)" if parameter.required else f" = {parameter.default}")
    for word, each in sorted(getattr(command, "commands", {}).items()):
        yield from describe_command(f"{name} {word}", each)


def surface():
    yield from describe("jounce", jounce)
    body = jounce.Scene().add_body(jounce.circle(1))
    for name in sorted(BodyOptions.__annotations__):
        default = getattr(body, name)
        default = f"{default:g}" if isinstance(default, float) else repr(default)
        yield f"jounce.Scene.add_body option {name}={default}"
    yield from (f"jounce.Scene.on event {name}" for name in sorted(EVENTS))
    yield from describe_command("$ jounce", typer.main.get_command(app))


def stub():
    yield ""
    yield from (f"from jounce import {name} as {name}" for name in jounce._MODULES)
    for home, names in sorted(jounce._HOMES.items()):
        yield from (f"from jounce.{home} import {name} as {name}" for name in sorted(names))
    yield from ("", "__version__: str")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--write", action="store_true", help="rewrite the committed files")
    write = parser.parse_args().write
    differences = []
    for name, lines in [("tests/public_api.txt", surface()), ("src/jounce/__init__.pyi", stub())]:
        file, lines = ROOT / name, [HEADER, *lines]
        if write:
            file.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
        committed = file.read_text(encoding="utf-8").splitlines()
        differences += difflib.unified_diff(committed, lines, name, "now", n=0, lineterm="")
    if differences:
        sys.exit("\n".join([*differences, "", "If that is meant, run: python tools/public_api.py --write"]))


if __name__ == "__main__":
    main()
