"""A hook of MkDocs that shows the demos live.

`<!-- demo: ball -->` in a page becomes that demo, and `<!-- demos -->` becomes all of them, with headings.
"""

from __future__ import annotations

import re
import tempfile
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

import jounce as jn


def on_files(files: Files, config: MkDocsConfig) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        for name in jn.demos.__all__:
            demo, script = getattr(jn.demos, name), Path(folder, f"{name}.js")
            jn.export(demo.build(), script, duration=demo.DURATION, buttons=True, alt=demo.__doc__)
            files.append(File.generated(config, f"scenes/{script.name}", content=script.read_bytes()))
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    def element(found: re.Match[str]) -> str:
        source = get_relative_url(f"scenes/{found[1]}.js", page.url)
        script = f'<script src="{source}" defer></script>'
        return f'<div>{script}<jounce-scene name="{found[1]}"></jounce-scene></div>'

    every = (
        f"## {name}\n\n{getattr(jn.demos, name).__doc__}\n\n<!-- demo: {name} -->"
        for name in jn.demos.__all__
    )
    markdown = markdown.replace("<!-- demos -->", "\n\n".join(every))
    return re.sub(r"<!-- demo: (\w+) -->", element, markdown)
