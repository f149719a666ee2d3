"""Helps the manual's reference to read the package."""

import re

import griffe


class FencedExamples(griffe.Extension):
    """Shows the `>>>` examples of docstrings as code."""

    def on_instance(self, *, obj: griffe.Object, **_: object) -> None:
        if obj.docstring:
            obj.docstring.value = re.sub(r"(?m)^>>> .*(\n.+)*", "```pycon\n\\g<0>\n```", obj.docstring.value)
