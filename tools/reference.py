"""Helps the manual's reference to read the package."""

import re

import griffe


class FencedExamples(griffe.Extension):
    """Shows the `>>>` examples of docstrings as code."""

    def on_instance(self, *, obj: griffe.Object, **_: object) -> None:
        if obj.docstring:
            obj.docstring.value = re.sub(r"(?m)^>>> .*(\n.+)*", "```pycon\n\\g<0>\n```", obj.docstring.value)


class BorrowedMethods(griffe.Extension):
    """Shows `shatter = shatter` in a class as the method that it is."""

    def on_attribute(self, *, attr: griffe.Attribute, **_: object) -> None:
        if attr.parent.is_class and str(attr.value) == attr.name:
            function = attr.module.members.get(attr.name)
            if function is not None and function.is_alias:
                attr.parent.members[attr.name] = griffe.Alias(
                    attr.name, function.target_path, parent=attr.parent
                )
