#!/usr/bin/env python3
"""Checks on generated trees what must hold of any tree. Each property's docstring states it.

The properties here are on trees with planted faults, and those in steadiness.py on small libraries.
The exit status is 1 if one does not hold, and 2 if a command for clang was malformed."""

import argparse
import itertools
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import oracle
import steadiness
from harness import (
    CLEAN,
    FINDINGS,
    INCOMPLETE,
    Json,
    UnexpectedExit,
    any_report,
    commit,
    places_of,
    program,
    report,
    run_expecting,
    status_of,
    write_files,
)
from libraries import seeded_library
from pieces import PIECES
from plants import MACROS, plant
from trees import BULK, Header, Tree, seeded_tree

DECLARED = [f"--feature={macro}" for macro in MACROS]
TELLING_WORDS = ["weak", "common", "const", "sycl", "IMPL", "VERSION"]
PROBLEMS_SHOWN = 6


@dataclass
class Trial:
    hdrcheck: str
    clang: str
    folder: Path
    tree: Tree

    def report(self, *arguments: str) -> Json:
        return report(
            self.hdrcheck, self.folder, "include", "--cache-dir=.git/cache", *DECLARED, *arguments
        )

    def findings(self, *arguments: str) -> list[Json]:
        found: list[Json] = self.report(*arguments)["findings"]
        return found

    def plant(self) -> str:
        name = plant(self.tree)
        write_files(self.folder, self.tree.files())
        return name


def agrees_with_clang(trial: Trial) -> Iterator[str]:
    """Each header and pair that clang rejects has a finding, and clang confirms each error."""
    findings = [finding for finding in trial.findings() if finding["severity"] == "error"]
    rejected = [finding for finding in findings if "reproduce" in finding]
    for finding in rejected:
        places = oracle.rejected_at(["sh", "-c", finding["reproduce"]], trial.folder)
        if not set(places) & set(places_of(finding)):
            yield f"clang has its errors at {places}, not at: {finding['message']}"
    for finding in findings:
        if finding not in rejected and finding["rule"] not in trial.tree.quiet_faults:
            yield f"clang accepts: {finding['message']}"
    shown = {place for finding in rejected for place in places_of(finding)}
    affected = {file for finding in rejected for file in finding["affected"]}
    for (includes, defines), places in oracle.failures(trial.clang, trial.folder, trial.tree):
        is_default_alone = len(includes) == 1 and not defines
        if places[0] not in shown or (
            is_default_alone and f"include/{includes[0]}" not in affected
        ):
            yield f"missed: {includes} with {defines}, at {places[0]}"


def shortcuts_change_nothing(trial: Trial) -> Iterator[str]:
    """Sharing, the cache and -j change no finding, also after an edit."""
    if BULK not in trial.tree.core.body:
        trial.tree.core.body.append(BULK)
    # No plant puts anything ahead of a filler's includes, so this one can always share.
    trial.tree.fillers.append(Header("sharer.hpp", [trial.tree.core.name]))
    write_files(trial.folder, trial.tree.files())
    for _ in range(2):
        reference = trial.findings("--no-share", "--no-cache")
        for arguments in (["-j1", "--no-cache"], ["-j3"], ["-j2"]):
            if trial.findings(*arguments) != reference:
                yield f"{arguments} changes the findings"
        # Without the rules about pairs, only sharing's own checks can see an order fault.
        few = ["include", "--only=not-self-contained", "--no-discover", "--no-cache"]
        shared = report(trial.hdrcheck, trial.folder, *few)
        plain = report(trial.hdrcheck, trial.folder, *few, "--no-share")
        if shared["findings"] != plain["findings"]:
            yield "sharing changes what fails alone"
        # A parse that starts from another has to wait for it.
        if shared["summary"]["longest_chain"] <= plain["summary"]["longest_chain"]:
            yield "the tree shares nothing"
        trial.plant()


def shards_change_nothing(trial: Trial) -> Iterator[str]:
    """The merge of a run's shards has the findings of the whole."""
    reference = trial.findings("--no-cache")
    count = 2 + trial.tree.serial % 3
    for index in range(1, count + 1):
        shard = f"--shard={index}/{count}={index}.shard"
        command = [trial.hdrcheck, "include", "--no-cache", *DECLARED, shard]
        run_expecting([CLEAN], command, trial.folder)
    merges = [f"--merge={index}.shard" for index in range(1, count + 1)]
    if trial.findings("--no-cache", *merges) != reference:
        yield f"{count} shards change the findings"


def changed_since_shows_news(trial: Trial) -> Iterator[str]:
    """--changed-since reports every finding whose fingerprint is new."""
    for _ in range(2):
        before = trial.findings()
        commit(trial.folder)
        trial.plant()
        known = {f["fingerprint"] for f in before + trial.findings("--changed-since=HEAD")}
        yield from (f["message"] for f in trial.findings() if f["fingerprint"] not in known)


def strangers_change_nothing(trial: Trial) -> Iterator[str]:
    """An unrelated clean header changes no finding, wherever its name sorts."""
    before = trial.findings()
    for name in ("aaa", "middle", "zzz"):
        write_files(trial.folder, {f"include/{name}.hpp": f"#pragma once\nstruct {name} {{}};\n"})
        if trial.findings() != before:
            yield f"{name}.hpp changes the findings"


def names_change_nothing(trial: Trial) -> Iterator[str]:
    """A consistent renaming changes no finding, even to names that hold telling words."""

    def outline() -> list[tuple[str, str, list[oracle.Place], list[str]]]:
        return sorted(
            (f["rule"], f["severity"], places_of(f), f["affected"]) for f in trial.findings()
        )

    before = outline()
    for index, word in enumerate(TELLING_WORDS):
        new = rf"\1_{word}" if (index + trial.tree.serial) % 2 else rf"{word}_\1"
        files = trial.tree.files().items()
        write_files(
            trial.folder, {n: re.sub(r"(?<![a-z])(n\d+)\b(?!\.)", new, t) for n, t in files}
        )
        if outline() != before:
            yield f"names with '{word}' change the findings"


def baseline_hides_no_news(trial: Trial) -> Iterator[str]:
    """With all findings accepted the gate passes, and a fault that is planted then fails it."""
    gate = [trial.hdrcheck, "include", "--no-cache", *DECLARED]
    run_expecting([CLEAN], [*gate, "--write-baseline=accepted.json"], trial.folder)
    gate.append("--baseline=accepted.json")
    run_expecting([CLEAN], gate, trial.folder)
    name = trial.plant()
    if run_expecting([CLEAN, FINDINGS], gate, trial.folder).returncode == CLEAN:
        files = trial.tree.files()
        for case, places in oracle.failures(trial.clang, trial.folder, trial.tree):
            if any(
                name in files[file].split("\n")[line - 1] for file, line in places if file in files
            ):
                yield f"the gate passes although {case} fails at {name}"


def budgets_are_disclosed(trial: Trial) -> Iterator[str]:
    """A run that misses a finding for a smaller budget names that budget, or is incomplete."""

    def check(percent: int) -> Json:
        budget = {"HDRCHECK_BUDGET": str(percent)}
        return any_report(
            trial.hdrcheck, trial.folder, "include", "--no-cache", *DECLARED[:1], environment=budget
        )

    full = {place for finding in check(100)["findings"] for place in places_of(finding)[:1]}
    for percent in (0, 1):
        small = check(percent)
        missed = full - {place for finding in small["findings"] for place in places_of(finding)}
        said = status_of(small) == INCOMPLETE or any(
            w["source"] == "budget" for w in small["coverage"]["waived"]
        )
        if missed and not said:
            yield f"{percent}% of the budgets miss {sorted(missed)} in silence"


PROPERTIES: dict[str, Callable[[Trial], Iterator[str]]] = {
    "clang": agrees_with_clang,
    "shortcuts": shortcuts_change_nothing,
    "shards": shards_change_nothing,
    "changed-since": changed_since_shows_news,
    "strangers": strangers_change_nothing,
    "names": names_change_nothing,
    "baseline": baseline_hides_no_news,
    "budgets": budgets_are_disclosed,
}
GROUPS = {"trees": list(PROPERTIES), "libraries": list(steadiness.PROPERTIES)}


def check(options: argparse.Namespace, seed: int, name: str, folder: Path) -> Iterator[str]:
    """The problems of one property. Only a malformed command for the oracle ends the script."""
    try:
        if name in PROPERTIES:
            trial = Trial(options.hdrcheck, options.clang, folder, seeded_tree(seed))
            for _ in range(1 + seed % 3):
                trial.plant()
            yield from PROPERTIES[name](trial)
        else:
            library = seeded_library(seed)
            library.pieces = options.piece or library.pieces
            yield from steadiness.PROPERTIES[name](
                steadiness.Trial(options.hdrcheck, folder, library, has_cuda=not options.no_cuda)
            )
    except oracle.MalformedCommand:
        raise
    except UnexpectedExit as error:
        yield str(error)


def check_seed(options: argparse.Namespace, seed: int) -> list[str]:
    problems = []
    names = [name for each in options.only or GROUPS for name in GROUPS.get(each, [each])]
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            found = check(options, seed, name, Path(folder))
            for index, problem in enumerate(itertools.islice(found, PROBLEMS_SHOWN)):
                problems.append(f"seed {seed}, {name}: {problem}")
                if options.keep:
                    kept = options.keep / f"{seed}-{name}-{index}"
                    shutil.copytree(folder, kept, dirs_exist_ok=True)
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hdrcheck", type=program)
    parser.add_argument("clang", type=program)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="of the first tree")
    parser.add_argument(
        "--only", action="append", choices=[*GROUPS, *PROPERTIES, *steadiness.PROPERTIES]
    )
    parser.add_argument(
        "--piece",
        action="append",
        choices=PIECES,
        metavar="NAME",
        help="make each library of these pieces",
    )
    parser.add_argument("--no-cuda", action="store_true", help="add no header that needs CUDA")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the trees with problems")
    options = parser.parse_args()
    failed = 0
    with ProcessPoolExecutor() as pool:
        seeds = range(options.seed, options.seed + options.count)
        for problems in pool.map(partial(check_seed, options), seeds):
            failed += bool(problems)
            print(*problems, sep="\n", end="\n" if problems else "", flush=True)
    print(f"{options.count} seeds, {failed} with problems")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except oracle.MalformedCommand as malformed:
        print(f"malformed command: {malformed}", file=sys.stderr)
        sys.exit(2)
