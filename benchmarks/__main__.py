"""Runs benchmarks, prints their table and draws their chart."""

from __future__ import annotations

import argparse
import importlib
import math
import pkgutil
from pathlib import Path

from benchmarks.measure import Row

FOLDER = Path(__file__).parent


def digits(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table_line(row: Row) -> str:
    cells = [
        row.work,
        f"{digits(row.ours)} {row.unit}",
        f"{digits(row.theirs)} {row.unit}, {row.peer}",
        f"{row.ratio:.3g}×",
        f"{row.goal:.3g}×, {'met' if row.met else '**missed**'}",
        row.quality,
    ]
    return f"| {' | '.join(cells)} |"


def draw_chart(rows: list[Row], file: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 1 + 0.3 * len(rows)), layout="constrained")
    axes = figure.subplots()
    places = range(len(rows))
    colors = ["#2a9d8f" if row.met else "#e76f51" for row in rows]
    axes.barh(places, [row.ratio - 1 for row in rows], left=1, color=colors)
    axes.scatter([row.goal for row in rows], places, marker="|", s=150, color="black", zorder=3)
    axes.set_yticks(places, [row.work for row in rows])
    axes.set_xscale("log")
    axes.set_xlim(left=min(0.5, *(min(row.ratio, row.goal) / math.e for row in rows)))
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.set_xlabel("Reference ÷ Jounce. Further right is better; the tick is the goal.")
    axes.invert_yaxis()
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(file, dpi=100)


def main() -> None:
    modules = [module.name for module in pkgutil.iter_modules([str(FOLDER)]) if not module.ispkg]
    names = [name for name in modules if name not in ("__main__", "measure")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(names)}; default: all")
    parser.add_argument("--quick", action="store_true", help="tiny sizes: shows only that they run")
    parser.add_argument("--chart", type=Path, default=Path("build/benchmarks.png"))
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(names):
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")

    rows: list[Row] = []
    print("| Work | Jounce | Reference | Reference ÷ Jounce | Goal | Quality |\n|---|---|---|---|---|---|")
    for name in arguments.names or names:
        for row in importlib.import_module(f"benchmarks.{name}").run(arguments.quick):
            print(table_line(row), flush=True)
            rows.append(row)
    if rows:
        draw_chart(rows, arguments.chart)
        print(f"\nChart: {arguments.chart}")


if __name__ == "__main__":
    main()
