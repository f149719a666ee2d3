"""Checks Jounce for other systems, from x86-64 Linux.

    python tools/check_platforms.py [windows] [arm] [macos] [-- PYTEST_ARGUMENTS]

Zig builds the core against that system's own Python, which comes from conda-forge. Windows runs the tests
under Wine, and 64-bit Arm Linux runs the core's tests under qemu. For macOS the core is only linked.
Everything is kept in build/platforms, so a second run compiles only what has changed.
"""

from __future__ import annotations

import argparse
import contextlib
import os
import platform
import shutil
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nanobind

ROOT = Path(__file__).resolve().parent.parent
VERSION = "3.11"  # Python 3.12 calls a part of propsys.dll that Wine 8 lacks.
NANOBIND = Path(nanobind.include_dir()).parent

# As in CMakeLists.txt, nothing may be fused: every system must give the same bits.
COMPILE = ["-std=c++20", "-O2", "-g0", "-DNDEBUG", "-ffp-contract=off", "-fno-math-errno"]
COMPILE += ["-fvisibility=hidden", "-Inative"]
COMPILE += [f"-isystem{NANOBIND / folder}" for folder in ("include", "ext/robin_map/include")]
STRICT = ["-Wall", "-Wextra", "-Wshadow", "-Werror"]
ADVICE = {
    "micromamba": "https://mamba.readthedocs.io says how to install it",
    "wine": "on Debian: sudo apt install wine wine64",
    "qemu-aarch64": "on Debian: sudo apt install qemu-user",
}


def run(*command: str | Path, **environment: str) -> None:
    if status := subprocess.run(command, cwd=ROOT, env=os.environ | environment).returncode:
        sys.exit(f"FAILED with status {status}: {textwrap.shorten(' '.join(map(str, command)), 300)}")


class Platform:
    """A system's Python, and a core that is linked for it."""

    conda: str  # The system's name to conda-forge,
    triple: str  # and to Zig.
    programs: tuple[str, ...] = ("micromamba",)
    packages: tuple[str, ...] = ()
    headers = f"include/python{VERSION}"
    libraries: tuple[str, ...] = ()
    core = "_core.so"

    def __init__(self) -> None:
        self.folder = ROOT / "build/platforms" / self.conda
        self.python = self.folder / "python"

    def check(self, jobs: int, arguments: list[str]) -> None:
        self.fetch_python()
        self.build(jobs)

    def fetch_python(self) -> None:
        if not (self.python / self.headers / "Python.h").exists():
            place = ["--prefix", self.python, "--platform", self.conda, "--channel", "conda-forge"]
            create = ["micromamba", "create", "--quiet", "--yes", *place, f"python={VERSION}", *self.packages]
            # pip would come in a folder `lib`, which Wine cannot tell from Python's own `Lib`.
            run(*create, MAMBA_ADD_PIP_AS_PYTHON_DEPENDENCY="false")

    def units(self) -> dict[str, list[str]]:
        """The compiler's arguments for each object file."""
        sources = [file.relative_to(ROOT) for file in sorted(ROOT.glob("native/*/*.cpp"))]
        return {
            "nanobind": ["-fno-strict-aliasing", "-w", str(NANOBIND / "src/nb_combined.cpp")],
            **{
                f"{file.parent.name}-{file.stem}": [*STRICT, str(file)]
                for file in sources
                if file.parent.name != "page"
            },
        }

    def build(self, jobs: int) -> None:
        def compile_unit(name: str) -> Path:
            made = self.folder / f"{name}.o"
            self.zig("c++", *COMPILE, f"-isystem{self.python / self.headers}", "-c", *units[name], "-o", made)
            return made

        units = self.units()
        with ThreadPoolExecutor(jobs) as pool:
            objects = list(pool.map(compile_unit, units))
        libraries = [self.python / library for library in self.libraries]
        self.zig("c++", "-shared", "-O2", "-s", "-w", *objects, *libraries, "-o", self.folder / self.core)

    def zig(self, language: str, *arguments: str | Path) -> None:
        run(sys.executable, "-m", "ziglang", language, "-target", self.triple, *arguments)


class MacOS(Platform):
    conda, triple = "osx-arm64", "aarch64-macos.11.0"
    libraries = (f"lib/libpython{VERSION}.dylib",)  # So that the linker must find every symbol.


class Emulated(Platform):
    """A system whose Python can be run here."""

    wheels: str  # The system's name to uv.
    site = f"lib/python{VERSION}/site-packages"
    tests: tuple[str, ...]

    def check(self, jobs: int, arguments: list[str]) -> None:
        super().check(jobs, arguments)
        self.install()
        (report := self.folder / "report.xml").unlink(missing_ok=True)
        options = ["-q", "-p", "no:cacheprovider", f"--junit-xml={report.relative_to(ROOT)}"]
        self.run_python("-m", "pytest", *options, *(arguments or self.tests))
        if not report.exists():  # Wine can give the status 0 after a crash.
            sys.exit("FAILED: Python crashed before the tests had ended.")

    def install(self) -> None:
        site = self.python / self.site
        system = ["--python-platform", self.wheels, "--python-version", VERSION, "--python", sys.executable]
        wanted = ["--requirement", "pyproject.toml", "--group", "test"]
        run(sys.executable, "-m", "uv", "pip", "install", "--quiet", *system, *wanted, "--target", site)
        shutil.rmtree(site / "jounce", ignore_errors=True)
        shutil.copytree(ROOT / "src/jounce", site / "jounce", ignore=shutil.ignore_patterns("*.so", "*.pyc"))
        shutil.copy(self.folder / self.core, site / "jounce")

    def run_python(self, *arguments: str) -> None:
        raise NotImplementedError


class Arm(Emulated):
    conda, triple, wheels = "linux-aarch64", "aarch64-linux-gnu.2.28", "aarch64-manylinux_2_28"
    programs = ("micromamba", "qemu-aarch64")
    packages = ("sysroot_linux-aarch64",)
    tests = ("tests/physics/test_pinned.py", "tests/base/test_elementary.py", "tests/raster")
    # Those tests start another Python, which a program under qemu cannot do. Arm has only one vector path.
    tests += ("-k", "not any_threads_and_vector_path and not does_not_wait_for_detail")

    def run_python(self, *arguments: str) -> None:
        system = self.python / "aarch64-conda-linux-gnu/sysroot"
        run("qemu-aarch64", "-L", system, self.python / "bin/python", *arguments)


class Windows(Emulated):
    conda, triple, wheels = "win-64", "x86_64-windows-gnu", "x86_64-pc-windows-msvc"
    programs = ("micromamba", "wine")
    headers, site, core = "include", "Lib/site-packages", "_core.pyd"
    libraries = (f"libs/python{VERSION.replace('.', '')}.lib",)
    tests = ("tests",)

    def units(self) -> dict[str, list[str]]:
        """The vector kernels are compiled a second time, for AVX2."""
        units = {name: ["-DJOUNCE_HAS_AVX2", *arguments] for name, arguments in super().units().items()}
        kernels = [name for name in units if name.endswith("_lanes")]
        return units | {f"{name}-avx2": ["-DJOUNCE_AVX2_PASS", "-mavx2", *units[name]] for name in kernels}

    def install(self) -> None:
        super().install()
        stand_in = self.python / "bcryptprimitives.dll"
        self.zig("cc", "-shared", "-s", "tools/wine_random.c", "-ladvapi32", "-o", stand_in)
        if not (self.folder / "wine").exists():
            self.wine("winecfg", "-v", "win10")
        for font in Path("/usr/share/fonts").rglob("*.[ot]t[cf]"):  # Wine has none in Windows's folder.
            with contextlib.suppress(FileExistsError):
                (self.folder / "wine/drive_c/windows/Fonts" / font.name).symlink_to(font)

    def run_python(self, *arguments: str) -> None:
        self.wine(self.python / "python.exe", *arguments)

    def wine(self, *command: str | Path) -> None:
        settings = {
            "WINEPREFIX": str(self.folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",  # Microsoft's C library; no .NET, no browser.
        }
        # Under Wine, Python starts only if its three streams are pipes.
        run("bash", "-o", "pipefail", "-c", 'true | wine "$@" 2>&1 | cat', "wine", *command, **settings)


PLATFORMS = {"windows": Windows, "arm": Arm, "macos": MacOS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="SYSTEM", help=f"{', '.join(PLATFORMS)}; by default all")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="compilers that run at once")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:split])
    names = options.names or list(PLATFORMS)
    if unknown := set(names) - set(PLATFORMS):
        parser.error(f"there is no system called {', '.join(sorted(unknown))}")
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        sys.exit("This check runs only on x86-64 Linux.")
    needed = sorted({program for name in names for program in PLATFORMS[name].programs})
    if missing := [program for program in needed if not shutil.which(program)]:
        sys.exit("\n".join(f"This check needs {program} on PATH ({ADVICE[program]})." for program in missing))
    for name in names:
        PLATFORMS[name]().check(options.jobs, sys.argv[split + 1 :])
        print(f"ok: {name}", flush=True)


if __name__ == "__main__":
    main()
