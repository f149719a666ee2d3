"""Fails if more than three files of a package import each other, counting type-only and deferred imports."""

import sys

import grimp

MOST_FILES = 3


def cycles(package: str) -> set[frozenset[str]]:
    """Each largest set of modules that all lead to each other."""
    graph = grimp.build_graph(package, cache_dir=None)
    return {
        frozenset({module, *graph.find_upstream_modules(module) & graph.find_downstream_modules(module)})
        for module in graph.modules
    }


if __name__ == "__main__":
    found = [", ".join(sorted(cycle)) for cycle in cycles(sys.argv[1]) if len(cycle) > MOST_FILES]
    sys.exit("\n".join(f"These import each other: {names}" for names in sorted(found)) or None)
