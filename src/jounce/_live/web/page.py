"""The page that holds the player, and the notebook's module."""

from __future__ import annotations

import base64
import hashlib
import html
from pathlib import Path

from jounce._player.linker import JELLY, LIQUID, link

_SCRIPTS = Path(__file__).with_name("scripts")
_STYLE = """
html { height: 100%; background: #16181d; color: #ccd; }
body { height: 100%; margin: 0; display: flex; align-items: center; justify-content: center; }
div { flex: auto; min-width: 0; max-height: 100dvh; }
::part(help) { position: fixed; }
::part(stage) { min-height: 48px; }
"""


def notebook_module() -> str:
    return f"export default {link(_SCRIPTS / 'notebook.js', LIQUID, JELLY)};"


def page(title: str) -> tuple[str, str]:
    """The whole page, and a Content-Security-Policy that lets nothing else run or load."""
    script = link(_SCRIPTS / "socket.js", LIQUID, JELLY)
    text = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{html.escape(title)}</title><link rel="icon" href="data:,">'
        f'<style>{_STYLE}</style><body><script type="module">{script}</script></body></html>'
    )
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(_STYLE)}; img-src data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return text, policy


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
