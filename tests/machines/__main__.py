"""Runs random machines. Prints a line for each failure, and then the worst readings of each kind."""

import argparse
import multiprocessing
import sys
from pathlib import Path

from machines import pictures
from machines.checks import BOUNDS, SECONDS, examine, failures
from machines.kinds import KINDS, build, kind_of


def run_one(job):
    kind, seed, soft = job
    return kind, seed, examine(build(kind, seed, soft), rests=not soft)


def run_all(jobs, processes):
    if processes == 1:
        yield from map(run_one, jobs)
    else:
        with multiprocessing.Pool(processes) as pool:
            yield from pool.imap(run_one, jobs, chunksize=4)


def summarize(kind, runs):
    """`runs` holds the readings of each seed."""
    failed = [failures(readings) for readings in runs.values()]
    print(f"\n{kind}: {sum(map(bool, failed))} of {len(runs)} failed")
    for name, (most, unit) in BOUNDS.items():
        values = [(readings[name].value, seed) for seed, readings in runs.items() if name in readings]
        if values:
            value, seed = max(values)
            worst, count = f"{value:.3g}{unit}", sum(name in lines for lines in failed)
            print(f"  {name:<19}{worst:>12}  seed {seed:<6} {count} of {len(values)} above {most:g}{unit}")


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m machines", description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=1, help="how many machines; default: 1")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first seed; default: 0")
    parser.add_argument("--kind", choices=KINDS, help="only this kind; by default they take turns")
    parser.add_argument("--soft", action="store_true", help="make some of the bodies soft")
    parser.add_argument("--processes", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="only draw the first: a .gif, or a .png sheet"
    )
    parser.add_argument(
        "--between",
        type=float,
        nargs=2,
        default=(0, SECONDS),
        metavar=("START", "END"),
        help="the seconds to draw",
    )
    options = parser.parse_args(arguments)
    if min(options.count, options.processes) < 1:
        parser.error("count and --processes must be at least 1")
    jobs = [
        (options.kind or kind_of(seed), seed, options.soft)
        for seed in range(options.first, options.first + options.count)
    ]
    if options.save:
        pictures.save(build(*jobs[0]), options.save, *options.between)
        return 0

    runs, failed = {kind: {} for kind in KINDS}, 0
    for kind, seed, readings in run_all(jobs, options.processes):
        runs[kind][seed] = readings
        lines = failures(readings)
        failed += bool(lines)
        for line in lines.values():
            print(f"{kind} {seed}: {line}", flush=True)
    for kind in filter(runs.get, KINDS):
        summarize(kind, runs[kind])
    print(f"\n{failed} of {len(jobs)} machines failed.")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
