"""What is public changes only on purpose."""

import subprocess
import sys
from pathlib import Path

TOOL = Path(__file__).parents[1] / "tools" / "public_api.py"


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


def test_names_signatures_and_flags_are_those_of_the_committed_list():
    result = python(TOOL)
    assert result.returncode == 0, result.stderr


def test_importing_jounce_loads_nothing_else():
    result = python(
        "-c", "import sys, importlib; a = {*sys.modules}; import jounce; print(*{*sys.modules} - a)"
    )
    loaded = [name for name in result.stdout.split() if name.split(".")[0] not in sys.stdlib_module_names]
    assert loaded == ["jounce"], result.stderr


def test_a_scene_of_plain_shapes_loads_no_reader_of_files_or_fonts():
    program = "import sys, jounce as jn; jn.Scene().add_body(jn.circle(5)); print(*sys.modules)"
    loaded = set(python("-c", program).stdout.split())
    assert "shapely" in loaded
    assert not loaded & {"PIL", "lxml", "chardet", "uharfbuzz", "regex", "resvg_py"}
