"""What plain clang says of a tree: one compiler run for each header, ordered pair and setting."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from harness import run
from plants import MACROS
from trees import Tree

Case = tuple[tuple[str, ...], tuple[str, ...]]  # includes, defines
Place = tuple[str, int]


def errors(clang: str, folder: Path, case: Case) -> list[Place]:
    includes, defines = case
    flags = ["-fsyntax-only", "-Iinclude", "-Werror=macro-redefined", *(f"-D{d}" for d in defines)]
    source = "".join(f"#include <{name}>\n" for name in includes)
    output = run([clang, *flags, "-xc++", "-"], folder, source).stderr
    found = re.findall(r"^(\S+?):(\d+):\d+: (?:fatal )?error", output, re.MULTILINE)
    return [(file, int(line)) for file, line in found]


def macros_in(files: dict[str, str], name: str) -> set[str]:
    text = files[f"include/{name}"]
    included = (macros_in(files, other) for other in re.findall(r'#include "(.*)"', text))
    return {macro for macro in MACROS if macro in text}.union(*included)


def failures(clang: str, folder: Path, tree: Tree) -> Iterator[tuple[Case, list[Place]]]:
    """Leaves out the macros that a case never mentions, pairs with a header that fails alone, and
    all fillers but two."""
    files = tree.files()
    names = [header.name for header in tree.headers() + tree.fillers[:2]]
    broken: set[tuple[str, tuple[str, ...]]] = set()
    mentioned = {name: macros_in(files, name) for name in names}
    for includes in [*itertools.permutations(names, 1), *itertools.permutations(names, 2)]:
        macros = sorted(set().union(*(mentioned[name] for name in includes)))
        for defines in (
            c for n in range(len(macros) + 1) for c in itertools.combinations(macros, n)
        ):
            own = [(name, tuple(d for d in defines if d in mentioned[name])) for name in includes]
            places = [] if broken.intersection(own) else errors(clang, folder, (includes, defines))
            if places:
                broken.update(own if len(includes) == 1 else [])
                yield (includes, defines), places
