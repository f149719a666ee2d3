"""Fuzz one parser with atheris, guided by the coverage of Jounce's Python code.

To check the compiled core too, build it with -DJOUNCE_SANITIZE=address,undefined, and run with
    LD_PRELOAD="$(python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so libstdc++.so.6"
    ASAN_OPTIONS=detect_leaks=0
GCC's own libasan hides the coverage from libFuzzer, so take it out of a core that GCC built:
    patchelf --remove-needed libasan.so.8 _core.*.so
"""

import argparse
import importlib.machinery
import os
import random
import sys
import time
from pathlib import Path

import atheris

from fuzz.dice import Dice
from fuzz.faults import PACKAGE, Faults

# Each target, and the files whose coverage guides it.
TARGETS = {
    "paths": ["_geometry/*.py"],
    "xaml": ["_art/xaml/*.py"],
    "drawings": ["_scene/drawing/*.py", "_art/svg/objects.py"],
    "messages": ["_live/web/messages.py", "_live/controller.py", "_live/playback.py", "_base/checks.py"],
}
INPUT_BYTES = 1024
SEEDS = 32
NATIVE_PATIENCE = 120  # Seconds. A loop in compiled code cannot be interrupted, so libFuzzer ends the run.


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m fuzz", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--folder", type=Path, default=Path("build/fuzz"), help="for the corpus and faults")
    parser.add_argument(
        "--parse-only", action="store_true", help="make no bodies, and so try far more inputs"
    )
    options = parser.parse_args()

    folder = options.folder / options.target
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in range(SEEDS):
        (corpus / f"seed-{seed}").write_bytes(random.Random(seed).randbytes(INPUT_BYTES))
    guides = {file for pattern in TARGETS[options.target] for file in PACKAGE.glob(pattern)}
    others = (file.relative_to(PACKAGE.parent) for file in set(PACKAGE.rglob("[!_]*.py")) - guides)
    unwatched = [".".join(file.with_suffix("").parts) for file in others]
    sys.meta_path.insert(0, importlib.machinery.PathFinder)  # atheris skips an editable install's own loader.
    with atheris.instrument_imports(["jounce"], unwatched, enable_loader_override=False):
        target = importlib.import_module(f"fuzz.{options.target}")
        check = target.parse if options.parse_only else target.check
        check(target.EXAMPLE)  # Jounce imports its parts when they are first used.
    if not any("atheris" in repr(getattr(each, "__loader__", None)) for each in sys.modules.values()):
        sys.exit("No module could be instrumented, so the fuzzer would be blind.")
    faults, start = Faults(folder), time.monotonic()

    def run(data: bytes) -> None:
        faults.run(check, target.generate(Dice(data)))
        if (seconds := time.monotonic() - start) >= options.seconds:
            print(
                f"{options.target}: {seconds:.0f} s ({time.process_time():.0f} s of CPU), {faults}",
                flush=True,
            )
            os._exit(bool(faults.kinds))  # libFuzzer never returns.

    flags = [f"-max_len={INPUT_BYTES}", f"-timeout={NATIVE_PATIENCE}", f"-artifact_prefix={folder}/"]
    flags += ["-len_control=0", "-rss_limit_mb=4096", "-detect_leaks=0"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], run)
    atheris.Fuzz()


main()
