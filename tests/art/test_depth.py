"""Drawings that are nested as deeply as the limits allow, read where there is little stack."""

import base64
import subprocess
import sys
import threading

import pytest
from art.measures import svg

from jounce._geometry.stack import on_deep_stack

SQUARE = '<rect width="2" height="2"/>'
PAGE = 'width="2400" height="4"'  # On a long page, small things are traced with few pixels.
PROGRAM = """
import sys, threading
import jounce as jn

def read():
    for file in sys.argv[1:]:
        art = jn.load_art(file)
        art.recolored("red")
        print(len(art.parts), len(jn.load_scene(file).bodies), flush=True)

jn.load_scene(sys.argv[1])  # Importing takes more stack than any drawing does.
threading.stack_size(128 * 1024)
threading.Thread(target=read).start()
"""


def nested(opening, inside, closing, levels=124):
    return opening * levels + inside + closing * levels


def embedded(inside):
    data = base64.b64encode(svg(nested("<g>", inside, "</g>"), 'width="4" height="4"').encode()).decode()
    return f'<image width="4" height="4" href="data:image/svg+xml;base64,{data}"/>'


def test_no_drawing_overflows_a_small_stack(tmp_path):
    teeth = "".join(f"L{i * 2 + 0.5} {9 + (1200 - i) / 20}L{i * 2 + 1.5} 2" for i in range(1200))
    uses = "".join(f'<use id="e{i + 1}" href="#e{i}"/>' for i in range(125))
    bodies = [
        f"<g>{SQUARE * 2}</g>",
        nested('<g opacity=".999">', SQUARE, "</g>"),
        nested("<svg>", SQUARE, "</svg>"),
        f'<defs><g id="e0">{SQUARE}</g>{uses}</defs><use href="#e125"/>',
        nested("<g>", embedded(embedded(embedded(SQUARE))), "</g>"),
        f"<style>{nested(':is(', 'rect', ')', 60)}{{fill:red}}</style>{SQUARE}",
        f'<path d="M0 0{teeth}L2400 0z"/>',
    ]
    files = [tmp_path / f"{index}.svg" for index in range(len(bodies))]
    for file, body in zip(files, bodies, strict=True):
        file.write_text(svg(body, PAGE))
    result = subprocess.run([sys.executable, "-c", PROGRAM, *files], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines() == ["2 2"] + ["1 1"] * (len(bodies) - 1)


def test_the_deep_stack_passes_errors_on_and_leaves_other_threads_their_size():
    usual = threading.stack_size(1 << 20)
    with pytest.raises(ZeroDivisionError):
        on_deep_stack(divmod, 1, 0)
    assert threading.stack_size(usual) == 1 << 20
