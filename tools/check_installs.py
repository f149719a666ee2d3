"""Installs Jounce in each way that a user can, into new virtual environments, and runs it there.

    python tools/check_installs.py [wheel] [sdist] [git] [no-compiler] [--python PATH] [--lowest]

It needs `build`, and `uv` for --lowest. The git check installs the last commit; the others, the working tree.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from functools import cached_property
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
# These would let the checkout, or the environment that runs this script, stand in for the install.
ENVIRON = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
BRIEFLY = ("--duration", "0.3", "--scale", "0.25")
# Each writer, so that every library that is imported late is imported.
SUFFIXES = ("gif", "mp4", "webm", "webp", "png", "svg", "json")


def require(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {problem}")


def run(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] = ENVIRON, fails: bool = False) -> str:
    """What the command printed."""
    done = subprocess.run(
        command, cwd=cwd, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    words = " ".join(map(str, command))
    require((done.returncode != 0) == fails, f"`{words}` ended with {done.returncode}:\n{done.stdout}")
    return done.stdout


def tracked(*folders: str) -> set[str]:
    return set(run("git", "ls-files", *folders).splitlines())


class Environment:
    """A new virtual environment. In `bare` surroundings PATH holds nothing else, so no compiler either."""

    def __init__(self, python: str, folder: Path) -> None:
        run(python, "-m", "venv", folder)
        self.folder = folder
        self.programs = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.programs / "python"
        self.bare = {name: value for name, value in ENVIRON.items() if name not in ("CC", "CXX")}
        self.bare["PATH"] = str(self.programs)

    def pip(self, *arguments: str | Path, bare: bool = False, fails: bool = False) -> str:
        env = self.bare if bare else ENVIRON
        return run(self.python, "-m", "pip", *arguments, cwd=self.folder, env=env, fails=fails)

    def jounce(self, *arguments: str) -> str:
        return run(self.programs / "jounce", *arguments, cwd=self.folder, env=self.bare)

    def save(self, file: str, *arguments: str) -> None:
        self.jounce(*arguments, *BRIEFLY, "-o", file)
        require((self.folder / file).stat().st_size > 0, f"{file} is empty")

    def use(self) -> None:
        version = self.jounce("--version")
        require(SETTINGS["project"]["version"] in version, f"the version is {version}")
        for suffix in SUFFIXES:
            self.save(f"hello.{suffix}", "drop", "Hello")
        self.save("pictures.gif", "drop", "hello.png", str(ROOT / "docs/files/cart.svg"))
        demos = [line.split()[0] for line in self.jounce("demo").splitlines() if line.strip()]
        expected = sorted(file.stem for file in (ROOT / "src/jounce/demos").glob("[!_]*.py"))
        require(sorted(demos) == expected, f"the demos are {demos}, not {expected}")
        for demo in demos:
            self.save(f"{demo}.gif", "demo", demo)


class Checks:
    def __init__(self, python: str, folder: Path, lowest: bool) -> None:
        self.python, self.folder, self.lowest = python, folder, lowest
        if lowest:
            pins = folder / "build-tools.txt"
            pins.write_text("\n".join(SETTINGS["build-system"]["requires"]).replace(">=", "=="))
            # Older pips give a build the first of these, and newer ones the second.
            ENVIRON["PIP_CONSTRAINT"] = ENVIRON["PIP_BUILD_CONSTRAINT"] = pins.as_uri()

    def environment(self, name: str) -> Environment:
        return Environment(self.python, self.folder / name)

    @cached_property
    def archive(self) -> Path:
        run(sys.executable, "-m", "build", "--sdist", "--outdir", self.folder, ROOT)
        (archive,) = self.folder.glob("*.tar.gz")
        with tarfile.open(archive) as tar:
            held = {name.partition("/")[2] for name in tar.getnames()}
        needed = tracked("src", "native", "CMakeLists.txt", "pyproject.toml", "README.md", "LICENSE")
        require(needed <= held, f"the sdist lacks {sorted(needed - held)}")
        extra = [name for name in held if re.search(r"^(docs/gallery|build)/|\.(so|pyd|pyc)$", name)]
        require(not extra, f"the sdist holds {sorted(extra)}")
        return archive

    def wheel(self) -> None:
        self.environment("builder").pip("wheel", "--no-deps", "--wheel-dir", self.folder, self.archive)
        (wheel,) = self.folder.glob("*.whl")
        inspect_wheel(wheel, self.folder / "unpacked")
        env = self.environment("wheel")
        if self.lowest:
            uv = (sys.executable, "-m", "uv", "pip", "install", "--python", env.python)
            run(*uv, "--only-binary=:all:", "--resolution=lowest-direct", "-r", ROOT / "pyproject.toml")
        env.pip("install", "--no-compile", wheel, bare=True)
        env.use()

    def sdist(self) -> None:
        env = self.environment("sdist")
        env.pip("install", "--no-compile", self.archive)
        env.use()

    def git(self) -> None:
        env = self.environment("git")
        commit = run("git", "rev-parse", "HEAD").strip()
        env.pip("install", "--no-compile", f"git+{ROOT.as_uri()}@{commit}")
        env.use()

    def no_compiler(self) -> None:
        env = self.environment("no-compiler")
        said = env.pip("install", "--no-deps", self.archive, bare=True, fails=True)
        for advice in ("C++20 compiler", "apt install g++", "xcode-select", "Visual Studio"):
            require(advice in said, f"the failed install does not say {advice!r}:\n{said}")


def inspect_wheel(wheel: Path, folder: Path) -> None:
    """It holds every file of the package (scripts, styles, drawings, stubs), a stripped core, and no more."""
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name and not name.endswith("/")}
        needed = {name.removeprefix("src/") for name in tracked("src")}
        require(needed <= held, f"the wheel lacks {sorted(needed - held)}")
        rest = sorted(held - needed)
        require(len(rest) == 1 and rest[0].startswith("jounce/_core."), f"the wheel also holds {rest}")
        core = archive.extract(rest[0], folder)
    if sys.platform == "linux":
        require(shutil.which("readelf"), "readelf, from binutils, is not installed")
        sections = run("readelf", "--section-headers", "--wide", core)
        require(not re.search(r"\.symtab|\.debug_", sections), "the core is not stripped")


def main() -> None:
    kinds = ("wheel", "sdist", "git", "no-compiler")
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"{', '.join(kinds)}; by default all")
    parser.add_argument("--python", default=sys.executable, help="the Python to install into")
    parser.add_argument(
        "--lowest",
        action="store_true",
        help="use the oldest build tools, and the wheel's oldest dependencies",
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work in this new folder, and leave it")
    options = parser.parse_args()
    if unknown := set(options.kinds) - set(kinds):
        parser.error(f"there is no check called {', '.join(sorted(unknown))}")
    if options.keep:
        options.keep.mkdir(parents=True)
    version = run(options.python, "--version").strip()
    with tempfile.TemporaryDirectory(prefix="jounce-installs-") as temporary:
        checks = Checks(options.python, (options.keep or Path(temporary)).resolve(), options.lowest)
        for kind in options.kinds or kinds:
            getattr(checks, kind.replace("-", "_"))()
            print(f"ok: {kind}, {version}", flush=True)


if __name__ == "__main__":
    main()
