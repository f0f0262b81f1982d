#!/usr/bin/env python3
"""Checks that includes go one way between folders, and that no files include each other in a circle.
A header and its source file count as one."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A folder may include only from itself and those before it.
FOLDERS = [
    "checker/base", "checker/model", "checker/source", "checker/project", "checker/clang",
    "checker/run", "checker/ledger", "rules/policy", "checker/diagnose", "checker/obligations",
    "checker/schedule", "rules", "checker/gate", "reports", "checker/cli",
]  # fmt: skip
INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+)[">]', re.MULTILINE)


def rank(path: Path) -> int | None:
    return next((i for i, folder in enumerate(FOLDERS) if path.is_relative_to(folder)), None)


def problems() -> Iterator[str]:
    graph: dict[Path, set[Path]] = {}
    for path in sorted(
        p for top in ("checker", "rules", "reports") for p in Path(top).rglob("*.[ch]")
    ):
        own = rank(path)
        if own is None:
            yield f"{path}: its folder has no place in the order"
            continue
        for included in map(Path, INCLUDE.findall(path.read_text())):
            other = rank(included)
            if included.is_relative_to("clang-c") and not path.is_relative_to("checker/clang"):
                yield f"{path}: only checker/clang may include {included}"
            elif other is not None and other > own:
                yield f"{path}: includes {included}, which comes after it"
            elif other is not None and included.with_suffix("") != path.with_suffix(""):
                graph.setdefault(path.with_suffix(""), set()).add(included.with_suffix(""))
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield f"a circle of includes: {' <- '.join(map(str, error.args[1]))}"


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or None)
