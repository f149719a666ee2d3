"""The player's files, and the page that holds them."""

from __future__ import annotations

import base64
import hashlib
import html
from importlib import resources

# The parts of the player share one scope, so that it is a single module with nothing to fetch.
_PARTS = ("wire.js", "particles.js", "draw.js", "input.js", "player.js")
_PAGE_STYLE = """
html { height: 100%; background: #16181d; }
body { height: 100%; margin: 0; display: grid; place-items: center; grid-template-columns: 100%; }
.jounce-player { --room: calc(100dvh - 40px); margin: auto; color: #ccd; }
"""


def player_script() -> str:
    return "\n".join(_read(name) for name in _PARTS)


def player_style() -> str:
    return _read("player.css")


def page(title: str) -> tuple[str, str]:
    """The whole page, and a Content-Security-Policy that lets nothing else run or load."""
    script, style = f"{player_script()}\nplayOverSocket(document.body);\n", player_style() + _PAGE_STYLE
    text = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{html.escape(title)}</title><link rel="icon" href="data:,">'
        f'<style>{style}</style><body><script type="module">{script}</script></body></html>'
    )
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return text, policy


def _read(name: str) -> str:
    return (resources.files(__package__) / "player" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
