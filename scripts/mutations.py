#!/usr/bin/env python3
"""Deletes one #include at a time from a copy of a real library, and sees whether hdrcheck notices.

A mutant counts if plain clang accepted the header alone and now rejects it. It survives if hdrcheck
reports no new error. The exit status is 1 if one survives, and 2 if the test could not be made."""

import argparse
import random
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import oracle
from harness import UnexpectedExit, any_report, program, run

SUFFIXES = (".h", ".hh", ".hpp", ".hxx")
INCLUDE = re.compile(rb'[ \t]*#[ \t]*include[ \t]*(<[^>]+>|"[^"]+")')


@dataclass
class Mutant:
    header: Path
    line: int
    # What the deleted line includes, with its brackets or quotes.
    operand: str


@dataclass
class Copy:
    """A library's headers, below `folder`/include."""

    options: argparse.Namespace
    folder: Path
    accepted_before: dict[Path, bool] = field(default_factory=dict)

    def clang(self, *arguments: str) -> list[str]:
        flags = ["-Iinclude", *self.options.flag, f"-x{self.options.language}"]
        return [self.options.clang, *flags, *arguments, "-"]

    def accepts(self, header: Path) -> bool:
        source = f"#include <{header.relative_to(self.folder / 'include')}>\n"
        return not oracle.rejected_at(self.clang("-fsyntax-only"), self.folder, source)

    def is_cycle(self, mutant: Mutant) -> bool:
        """Whether the deleted include leads back to the header, so that adding it is no mend."""
        command = self.clang("-E", "-H", f"-iquote{mutant.header.parent}")
        said = run(command, self.folder, f"#include {mutant.operand}\n").stderr
        entered = re.findall(r"^\.+ (.+)$", said, re.MULTILINE)
        return any((self.folder / path).resolve() == mutant.header for path in entered)

    def errors(self) -> set[tuple[str, str]]:
        """Each error's fingerprint with each file that it breaks. What is unchecked is no error."""
        cheaply = ["--only=not-self-contained", "--no-discover", "--cache-dir=cache"]
        flags = ["--", "-Iinclude", *self.options.flag]
        report = any_report(self.options.hdrcheck, self.folder, "include", *cheaply, *flags)
        return {
            (finding["fingerprint"], file)
            for finding in report["findings"]
            if finding["severity"] == "error"
            for file in [finding["location"]["file"], *finding["affected"]]
        }


def copy_headers(root: Path, paths: list[str], target: Path) -> None:
    target.mkdir()
    for path in paths:
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        if (root / path).is_dir():
            shutil.copytree(
                root / path, target / path, copy_function=shutil.copyfile, dirs_exist_ok=True
            )
        else:
            shutil.copyfile(root / path, target / path)


def all_mutants(folder: Path) -> Iterator[Mutant]:
    for header in sorted(path for path in folder.rglob("*") if path.suffix in SUFFIXES):
        for number, line in enumerate(header.read_bytes().split(b"\n"), 1):
            if include := INCLUDE.match(line):
                yield Mutant(header, number, include[1].decode(errors="replace"))


@contextmanager
def applied(mutant: Mutant) -> Iterator[None]:
    """Leaves the rest of the line, where a comment may start, and so moves no other line."""
    original = mutant.header.read_bytes()
    lines = original.split(b"\n")
    lines[mutant.line - 1] = INCLUDE.sub(b"", lines[mutant.line - 1], count=1)
    mutant.header.write_bytes(b"\n".join(lines))
    try:
        yield
    finally:
        mutant.header.write_bytes(original)


def judge(copy: Copy, mutant: Mutant, known: set[tuple[str, str]]) -> str:
    if mutant.header not in copy.accepted_before:
        copy.accepted_before[mutant.header] = copy.accepts(mutant.header)
    if not copy.accepted_before[mutant.header]:
        return "broken before"
    with applied(mutant):
        if copy.accepts(mutant.header):
            return "harmless"
        if copy.is_cycle(mutant):
            return "cycle"
        return "caught" if copy.errors() - known else "survived"


def mutate(options: argparse.Namespace, folder: Path) -> Counter[str]:
    copy_headers(options.root, options.paths or ["."], folder / "include")
    copy = Copy(options, folder)
    known = copy.errors()
    mutants = list(all_mutants(folder / "include"))
    random.Random(options.seed).shuffle(mutants)
    counts: Counter[str] = Counter()
    for mutant in mutants:
        verdict = judge(copy, mutant, known)
        counts[verdict] += 1
        if verdict == "survived":
            header = mutant.header.relative_to(folder / "include")
            print(f"survived: {header}:{mutant.line} without {mutant.operand}", flush=True)
        if counts["caught"] + counts["survived"] == options.count:
            break
    print(
        f"{counts.total()} of {len(mutants)} includes tried: {counts['caught']} caught, "
        f"{counts['survived']} survived, {counts['cycle']} in cycles, {counts['harmless']} not "
        f"needed, {counts['broken before']} in headers that clang rejected before"
    )
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hdrcheck", type=program)
    parser.add_argument("clang", type=program)
    parser.add_argument("root", type=Path, help="the folder that users put on the search path")
    parser.add_argument(
        "paths", nargs="*", help="the library's headers and folders in it (default: all)"
    )
    parser.add_argument("--language", choices=["c", "c++"], default="c++", help="for clang")
    parser.add_argument(
        "--flag",
        action="append",
        default=[],
        help="for clang and hdrcheck, as in --flag=-DX; paths must be absolute",
    )
    parser.add_argument(
        "--count", type=int, help="stop when hdrcheck has had so many (default: all)"
    )
    parser.add_argument("--seed", type=int, default=0, help="of the order of the includes")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as folder:
            counts = mutate(options, Path(folder).resolve())
    except (OSError, UnexpectedExit) as error:
        print(error, file=sys.stderr)
        return 2
    if counts["survived"]:
        return 1
    if not counts["caught"]:
        print("no mutant was put to hdrcheck", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
