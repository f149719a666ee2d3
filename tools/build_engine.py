"""Builds the core as WebAssembly, into the two files of which every exported page carries one.

python tools/build_engine.py            Rebuilds them. Zig compiles only what has changed.
python tools/build_engine.py --check    Fails if a file is not what the sources give.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import zopfli.zlib

ROOT = Path(__file__).resolve().parent.parent
# In zlib's format, as a page holds them. Only the full one has liquid and soft bodies.
PLAIN, FULL = Path("src/jounce/_page/engine.wasm.zz"), Path("src/jounce/_page/full-engine.wasm.zz")
BUILD = Path("build/engine")

FOLDERS = ["base", "physics", "particles", "liquid", "soft", "engine", "page"]
SWITCH = "engine/extra"  # The one unit that differs between the two.
LEFT_OUT = {"base/threads", "base/vector_path", SWITCH}

TARGET = ["-target", "wasm32-wasi", "-msimd128"]
# As in CMakeLists.txt, nothing may be fused: the page must give the same bits as Python.
COMPILE = ["-std=c++20", "-Inative", "-ffp-contract=off", "-fno-math-errno", "-fno-exceptions", "-fno-rtti"]
COMPILE += ["-fno-threadsafe-statics", "-DNDEBUG", "-g0", "-Wall", "-Wextra", "-Wshadow", "-Werror"]
# Vector kernels and the busiest units are built for speed, most of a step for both, all else for size.
BUSIEST = ("liquid/", "soft/", "physics/batches", "physics/contact_", "physics/manifold")
STEPPING = ("base/", "physics/", "particles/")
SELDOM = (
    "bodies",
    "crowds",
    "districts",
    "grouping",
    "impacts",
    "loads",
    "one_way",
    "particles/births",
    "picking",
    "queries",
    "ramps",
    "seams",
    "shape",
    "shoving",
    "sleep",
    "touches",
    "untangle",
)
# Only the rest is optimised across units. A step would otherwise become one huge function, which a browser
# runs slowly for the half second that it takes to compile.
FAST, LEAN = ["-O2"], ["-Os", "-flto"]
SMALL = [*LEAN, "-Xclang", "-Oz"]  # Zig takes a plain -Oz for -Os.
LINK = ["-flto", "-mexec-model=reactor", "-Os", "-s", "-Wl,-z,stack-size=1048576"]
# Binaryen takes off another 5%. It must be told of each feature that Zig uses.
FEATURES = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals"]
SHRINK = [
    "node",
    "build/node/node_modules/binaryen/bin/wasm-opt",
    "--low-memory-unused",  # It is the far end of the stack.
    "--zero-filled-memory",
    "--one-caller-inline-max-function-size=40",
    "-Oz",
    "--gufa",
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
    *(f"--enable-{each}" for each in FEATURES),
]


def zig(*arguments: str | Path) -> None:
    # Paths are relative, so that none of this machine's can reach the file.
    command = [sys.executable, "-m", "ziglang", "c++", *TARGET, *arguments]
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit("The engine could not be built.")


def units() -> list[str]:
    """The source files, named as `physics/step`."""
    names = (f"{folder}/{file.stem}" for folder in FOLDERS for file in ROOT.glob(f"native/{folder}/*.cpp"))
    return sorted(set(names) - LEFT_OUT)


def compile_unit(unit: str, *, plain: bool = False) -> Path:
    compiled = BUILD / f"{unit.replace('/', '-')}{'-plain' if plain else ''}.o"
    is_fast = unit.endswith("_lanes") or unit.startswith(BUSIEST)
    is_lean = unit.startswith(STEPPING) and unit.removeprefix("physics/") not in SELDOM
    tuning = FAST if is_fast else LEAN if is_lean else SMALL
    zig(*COMPILE, *tuning, *(["-DJOUNCE_PLAIN"] if plain else []), "-c", f"native/{unit}.cpp", "-o", compiled)
    return compiled


def link(engine: Path, objects: list[Path]) -> bytes:
    linked, shrunk = BUILD / engine.stem, BUILD / f"shrunk-{engine.stem}"
    zig(*LINK, *objects, compile_unit(SWITCH, plain=engine == PLAIN), "-o", linked)
    subprocess.run([*SHRINK, linked, "-o", shrunk], cwd=ROOT, check=True)
    return (ROOT / shrunk).read_bytes()


def keep(engine: Path, built: bytes, *, check: bool) -> None:
    file = ROOT / engine
    if not file.exists() or built != zlib.decompress(file.read_bytes()):
        if check:
            sys.exit(f"{engine} is stale. Run 'make engine', and commit it.")
        file.write_bytes(zopfli.zlib.compress(built))  # 5% smaller than zlib can make it.
    print(f"{engine}: {len(built):,} bytes, deflated to {file.stat().st_size:,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    (ROOT / BUILD).mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(compile_unit, units()))
        list(pool.map(lambda engine: keep(engine, link(engine, objects), check=check), [PLAIN, FULL]))


if __name__ == "__main__":
    main()
