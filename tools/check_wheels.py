"""Checks that every dependency has a wheel for each system and Python that the manual claims.

python tools/check_wheels.py

For the oldest Python it asks for exactly the oldest versions that pyproject.toml allows.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

SETTINGS = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
PYTHONS = [f"3.{build[3:-2]}" for build in SETTINGS["tool"]["cibuildwheel"]["build"]]
NEEDED = SETTINGS["project"]["dependencies"] + SETTINGS["project"]["optional-dependencies"]["notebook"]


def linux(processor: str) -> list[str]:
    """With glibc 2.28. pip works out the older tags by itself only for macOS."""
    return [f"manylinux{tag}_{processor}" for tag in ("2014", *(f"_2_{minor}" for minor in range(17, 29)))]


SYSTEMS = [linux("x86_64"), linux("aarch64"), ["win_amd64"], ["macosx_11_0_x86_64"], ["macosx_14_0_arm64"]]


def fault(python: str, tags: list[str], folder: str) -> str:
    wanted = [each.replace(">=", "==") for each in NEEDED] if python == PYTHONS[0] else NEEDED
    system = [f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
    command = [sys.executable, "-m", "pip", "download", "--only-binary=:all:", *system, "--dest", folder]
    done = subprocess.run([*command, *wanted], capture_output=True, text=True)
    return done.stderr.splitlines()[-1] if done.returncode else ""


def main() -> None:
    faults = []
    with tempfile.TemporaryDirectory(prefix="jounce-wheels-") as folder:
        for python in PYTHONS:
            for tags in SYSTEMS:
                faults.append(fault(python, tags, folder))
                print(f"Python {python}, {tags[-1]}: {faults[-1] or 'ok'}", flush=True)
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
