"""What plain clang says of a tree: one compiler run for each header, ordered pair and setting."""

import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness import UnexpectedExit, run
from plants import MACROS
from trees import Tree

Case = tuple[tuple[str, ...], tuple[str, ...]]  # includes, defines
Place = tuple[str, int]


class MalformedCommand(UnexpectedExit):
    """The compiler failed for a reason that is not in the headers."""


# An error with no place, one in the flags, or a header of the command's own that is not found.
MALFORMED = re.compile(
    r"^([\w+.-]+: )?(fatal )?error: (?!too many errors)|^<(command line|built-in)>\S* (fatal )?error"
    r"|^<stdin>\S* fatal error: .* file not found",
    re.MULTILINE,
)


def rejected_at(command: Sequence[str], folder: Path, source: str = "") -> list[Place]:
    """The places of the errors that a command for clang gives, and none if it succeeds."""
    done = run(command, folder, source)
    found = re.findall(r"^(.+?):(\d+):\d+: (?:fatal )?error: ", done.stderr, re.MULTILINE)
    if done.returncode != (1 if found else 0) or MALFORMED.search(done.stderr):
        raise MalformedCommand(done)
    return [(file, int(line)) for file, line in found]


def errors(clang: str, folder: Path, case: Case) -> list[Place]:
    includes, defines = case
    flags = ["-fsyntax-only", "-Iinclude", "-Werror=macro-redefined", *(f"-D{d}" for d in defines)]
    source = "".join(f"#include <{name}>\n" for name in includes)
    return rejected_at([clang, *flags, "-xc++", "-"], folder, source)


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
