import pytest

import jounce as jn

NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:i="http://www.inkscape.org/namespaces/inkscape" xmlns:serif="http://www.serif.com/" '
    'xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"'
)


@pytest.fixture
def load(tmp_path):
    """The scene of a page of 300 × 200 with this on it, or of a whole XAML file."""

    def run(content, suffix=".svg", root="", **options):
        if suffix == ".svg":
            content = f'<svg {NAMESPACES} width="300" height="200" {root}>{content}</svg>'
        file = tmp_path / f"drawing{suffix}"
        file.write_text(content, encoding="utf-8")
        return jn.load_scene(file, **options)

    return run
