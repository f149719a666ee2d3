"""Helps the manual's reference to read the package."""

import ast
import re

import griffe


class FencedExamples(griffe.Extension):
    """Shows the `>>>` examples of docstrings as code."""

    def on_instance(self, *, obj: griffe.Object, **_: object) -> None:
        if obj.docstring:
            obj.docstring.value = re.sub(r"(?m)^>>> .*(\n.+)*", "```pycon\n\\g<0>\n```", obj.docstring.value)


class LazyNames(griffe.Extension):
    """Finds the names that `jounce` imports only on first use."""

    def on_module_members(self, *, mod: griffe.Module, **_: object) -> None:
        if mod.path == "jounce":
            for home, names in ast.literal_eval(str(mod["_HOMES"].value)).items():
                for name in names:
                    mod.set_member(name, griffe.Alias(name, f"jounce.{home}.{name}"))
