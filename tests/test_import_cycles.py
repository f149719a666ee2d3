"""The check on import cycles, which `make lint` runs, can fail."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TOOL = Path(__file__).parents[1] / "tools" / "import_cycles.py"
IMPORTS = [
    "import ring.m{}",
    "def later():\n    import ring.m{}",
    "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import ring.m{}",
]


@pytest.mark.parametrize("files", [3, 4])
def test_only_a_cycle_of_over_three_files_is_refused(tmp_path, files):
    package = tmp_path / "ring"
    package.mkdir()
    (package / "__init__.py").touch()
    for i in range(files):
        (package / f"m{i}.py").write_text(IMPORTS[i % 3].format((i + 1) % files))
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    result = subprocess.run([sys.executable, TOOL, "ring"], capture_output=True, text=True, env=environment)
    assert (result.returncode, "ring.m0" in result.stderr) == ((1, True) if files > 3 else (0, False))
