import subprocess
import sys

import pytest
from art.measures import drawn, load_svg

from jounce._art.rasterize import draw_alpha
from jounce._art.svg.document import framed

BACKDROP = '<rect x="-9000" y="-9000" width="20000" height="20000"/>'


def test_a_document_is_cut_to_its_frame_between_pixels():
    alpha, _ = draw_alpha(framed(BACKDROP, (0.25, 1.5, 10.5, 8)), 1)
    assert alpha[3].tolist() == [191, *[255] * 9, 128]
    assert alpha[:, 3].tolist() == [128, *[255] * 6]


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_each_small_part_of_a_drawing_with_layers_shows(depth):
    dots = "".join(f"M{x} {y}h6v6h-6z" for x in (1, 46, 93) for y in (1, 46, 93))
    art = load_svg('<g opacity=".9">' * depth + f'<path d="{dots}"/>' + "</g>" * depth)
    areas = [drawn(part, (100, 100))[..., 3].sum() / 255 for part in art.parts]
    assert areas == pytest.approx([36 * 0.9**depth] * 9, rel=0.02)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_what_lies_outside_the_frame_takes_no_memory():
    program = f"""
from jounce._art.rasterize import draw_alpha
from jounce._art.svg.document import framed
draw_alpha(framed({BACKDROP!r}, (0, 0, 1500, 1500)), 1)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    kilobytes = int(subprocess.check_output([sys.executable, "-c", program]))
    assert kilobytes * 1000 < 25 * 4 * 1500**2  # One layer of five times the frame's width and height.
