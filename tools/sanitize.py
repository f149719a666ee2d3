"""Runs Python on a build of the core with sanitizers. Linux and GCC only.

python tools/sanitize.py address,undefined -m pytest tests/physics
python tools/sanitize.py thread tests/busy_scene.py 4
"""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import nanobind

ROOT = Path(__file__).resolve().parent.parent


def build(sanitizers: str) -> Path:
    """A folder that holds a copy of the package with that core."""
    folder = ROOT / "build" / sanitizers.replace(",", "-")
    tools = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    options = [f"-DJOUNCE_SANITIZE={sanitizers}", f"-DPython_EXECUTABLE={sys.executable}"]
    options += [f"-Dnanobind_DIR={nanobind.cmake_dir()}", "-DCMAKE_BUILD_TYPE=None", "-GNinja"]
    subprocess.run(
        ["cmake", "-S", ROOT, "-B", folder, *options], check=True, env=tools, stdout=subprocess.DEVNULL
    )
    subprocess.run(["ninja", "-C", folder, "--quiet", f"-j{os.cpu_count()}"], check=True, env=tools)
    package = folder / "package" / "jounce"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(ROOT / "src" / "jounce", package, ignore=shutil.ignore_patterns("*.so", "__pycache__"))
    shutil.copy(next(folder.glob("_core*.so")), package)
    return package.parent


def runtime(name: str) -> str:
    return subprocess.check_output(["c++", f"-print-file-name={name}"], text=True).strip()


def main() -> None:
    sanitizers, *arguments = sys.argv[1:]
    threads = sanitizers == "thread"
    environment = {
        **os.environ,
        # With -S, no editable install can put the ordinary core first.
        "PYTHONPATH": os.pathsep.join(
            [str(build(sanitizers)), *(path for path in sys.path if "-packages" in path)]
        ),
        "LD_PRELOAD": f"{runtime('libtsan.so' if threads else 'libasan.so')} {runtime('libstdc++.so')}",
        "ASAN_OPTIONS": "detect_leaks=0",  # Python keeps much until it exits.
        "TSAN_OPTIONS": "halt_on_error=1 ignore_noninstrumented_modules=1",
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [sys.executable, "-S", *arguments]
    # Sanitizers of this age cannot cope with the wide address randomisation of new kernels.
    fixed = ["setarch", platform.machine(), "-R"]
    if subprocess.run([*fixed, "true"], capture_output=True).returncode == 0:
        command = [*fixed, "env", f"LD_PRELOAD={environment.pop('LD_PRELOAD')}", *command]
    sys.exit(subprocess.run(command, env=environment, cwd=ROOT).returncode)


if __name__ == "__main__":
    main()
