"""Joining JavaScript modules into one script that fetches nothing and makes no global.

It reads only the forms below, as Biome formats them. Modules may not import each other in a circle.

    import { a, b as c } from "./file.js";
    import sheet from "./file.css" with { type: "css" };
    import data from "./file.json" with { type: "json" };
    export const a ...     and likewise function, async function and class

Comments, indentation, trailing commas and most line breaks are dropped, within strings too. So no string may
hold `/*`, or a `//` after a space. Other spaces go only outside strings, which are told by `"` and backticks.
So templates may not nest, and a regular expression may hold no space or quote.
Private members, and constants in capitals that are not exported, get short names. So no string or key
in their file may be spelt like one.
"""

from __future__ import annotations

import json
import re
from pathlib import Path
from string import ascii_letters

# Extras, without which the player leaves out liquid and soft bodies.
LIQUID, JELLY = Path(__file__).with_name("liquid.js"), Path(__file__).with_name("jelly.js")

_COMMENT = re.compile(r"/\*.*?\*/|(?<!\S)//[^\n]*", re.DOTALL)
_IMPORT = re.compile(r'^import (\w+|\{[^}]*\}) from "(\.[^"]+)"[^;]*;', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function) (\w+))", re.MULTILINE)
_CONSTANT = re.compile(r"^const ([A-Z_]{3,}) =", re.MULTILINE)
_DIRECTIVE = r"#(?:if|else|endif)\b"  # Of a shader. It keeps a line to itself.
_BREAK = re.compile(rf"^(?!{_DIRECTIVE})(.*[;{{}},(\[])\n(?!{_DIRECTIVE})", re.MULTILINE)
# A string, two things that must stay apart, or a needless space.
_SPACED = re.compile(r'("(?:\\.|[^"\\])*"|`[^`]*`|[\w$] (?=[\w$])|([-+/]) (?=\2))| ')
_LAST_COMMA = re.compile(r",(?=\n *[})\]])")
_UNREAD = re.compile(r"^(?:import|export) .*", re.MULTILINE)


def link(entry: Path, *extras: Path) -> str:
    """An expression that runs `extras` and then `entry`, and whose value is an object of its exports."""
    names: dict[Path, str] = {}
    statements = ['"use strict";']

    def include(file: Path) -> str:
        if file not in names:
            value = evaluate(file)
            names[file] = f"${len(names)}"
            statements.append(f"const {names[file]} = {value};")
        return names[file]

    def evaluate(file: Path) -> str:
        text = file.read_text(encoding="utf-8")
        if file.suffix == ".json":
            return json.dumps(json.loads(text), separators=(",", ":"))
        text = _COMMENT.sub("", text)
        if file.suffix == ".css":
            rules = json.dumps(re.sub(r"(?<=[{};:,]) | (?=\{)", "", " ".join(text.split())))
            return f"(sheet => (sheet.replaceSync({rules}), sheet))(new CSSStyleSheet())"

        def bind(found: re.Match[str]) -> str:
            return f"const {found[1].replace(' as ', ': ')} = {include((file.parent / found[2]).resolve())};"

        exports, text = _EXPORT.findall(text), _EXPORT.sub("", _IMPORT.sub(bind, _LAST_COMMA.sub("", text)))
        if unread := _UNREAD.search(text):
            raise ValueError(f"{file.name} has a form that cannot be linked: {unread[0]}")
        return _scope([_shortened(text, exports), f"return {{ {', '.join(exports)} }};"])

    *_, exported = (include(file.resolve()) for file in (*extras, entry))
    return _SPACED.sub(r"\1", _BREAK.sub(r"\1", _scope([*statements, f"return {exported};"])))


def _shortened(text: str, exports: list[str]) -> str:
    members = dict.fromkeys(re.findall(r"(?<=\.)#\w+", text))
    short = {member: f"#{ascii_letters[number]}" for number, member in enumerate(members)}
    constants = [name for name in _CONSTANT.findall(text) if name not in exports and f".{name}" not in text]
    short |= {name: f"_{ascii_letters[number]}" for number, name in enumerate(constants)}
    return re.sub(r"#?\w+", lambda found: short.get(found[0], found[0]), text)


def _scope(statements: list[str]) -> str:
    lines = (line.strip() for statement in statements for line in statement.split("\n"))
    return "\n".join(["(() => {", *filter(None, lines), "})()"])
