"""Builds the core as WebAssembly, into the file that every exported page carries.

python tools/build_engine.py            Rebuilds it. Zig keeps the objects, so only what changed is compiled.
python tools/build_engine.py --check    Fails if the file is not what the sources give.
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
ENGINE = Path("src/jounce/_page/engine.wasm.zz")  # In zlib's format, as a page holds it.
BUILD = Path("build/engine")

FOLDERS = ["base", "physics", "particles", "engine", "page"]
LEFT_OUT = {"base/threads", "base/vector_path"}

TARGET = ["-target", "wasm32-wasi", "-msimd128", "-flto"]
# As in CMakeLists.txt, nothing may be fused: the page must give the same bits as Python.
COMPILE = ["-std=c++20", "-Inative", "-ffp-contract=off", "-fno-math-errno", "-fno-exceptions", "-fno-rtti"]
COMPILE += ["-fno-threadsafe-statics", "-DNDEBUG", "-g0", "-Wall", "-Wextra", "-Wshadow", "-Werror"]
# Vector kernels are built for speed, the rest of a step for both, and all else for size.
STEPPING = ("base/", "physics/", "particles/")
FAST, LEAN, SMALL = ["-O2"], ["-Os"], ["-Os", "-Xclang", "-Oz"]  # Zig takes a plain -Oz for -Os.
LINK = ["-mexec-model=reactor", "-Os", "-s", "-Wl,-z,stack-size=1048576"]
# Binaryen takes off another 4%. It must be told of each feature that Zig uses.
FEATURES = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals"]
SHRINK = [
    "node",
    "build/node/node_modules/binaryen/bin/wasm-opt",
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


def compile_unit(unit: str) -> Path:
    compiled = BUILD / f"{unit.replace('/', '-')}.o"
    zig(
        *COMPILE,
        *(FAST if unit.endswith("_lanes") else LEAN if unit.startswith(STEPPING) else SMALL),
        "-c",
        f"native/{unit}.cpp",
        "-o",
        compiled,
    )
    return compiled


def build() -> bytes:
    (ROOT / BUILD).mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(compile_unit, units()))
    zig(*LINK, *objects, "-o", BUILD / ENGINE.stem)
    subprocess.run([*SHRINK, BUILD / ENGINE.stem, "-o", BUILD / "shrunk.wasm"], cwd=ROOT, check=True)
    return (ROOT / BUILD / "shrunk.wasm").read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    built = build()
    if not check:
        (ROOT / ENGINE).write_bytes(zopfli.zlib.compress(built))  # 5% smaller than zlib can make it.
    elif built != zlib.decompress((ROOT / ENGINE).read_bytes()):
        sys.exit(f"{ENGINE} is stale. Run 'make engine', and commit it.")
    print(f"{ENGINE}: {len(built):,} bytes, deflated to {(ROOT / ENGINE).stat().st_size:,}")


if __name__ == "__main__":
    main()
