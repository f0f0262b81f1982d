#!/usr/bin/env python3
"""Checks on generated trees what must hold of any tree. Each property's docstring states it."""

import argparse
import json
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
from harness import Json, program, report, run, write_files
from plants import MACROS, plant
from trees import Tree, seeded_tree

DECLARED = [f"--feature={macro}" for macro in MACROS]
TELLING_WORDS = ["weak", "common", "const", "sycl", "IMPL", "VERSION"]


@dataclass
class Trial:
    hdrcheck: str
    clang: str
    folder: Path
    tree: Tree

    def findings(self, *arguments: str) -> list[Json]:
        found: list[Json] = report(
            self.hdrcheck, self.folder, "include", "--cache-dir=.git/cache", *DECLARED, *arguments
        )["findings"]
        return found

    def plant(self) -> str:
        name = plant(self.tree)
        write_files(self.folder, self.tree.files())
        return name

    def commit(self) -> None:
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for command in (["init"], ["add", "include"], [*author, "commit", "-m", "edit"]):
            run(["git", *command], self.folder)


def places_of(finding: Json) -> list[oracle.Place]:
    return [(site["file"], site["line"]) for site in [finding["location"], *finding["related"]]]


def agrees_with_clang(trial: Trial) -> Iterator[str]:
    """Each header and pair that clang rejects has a finding, and clang confirms each error."""
    findings = [finding for finding in trial.findings() if finding["severity"] == "error"]
    rejected = [finding for finding in findings if "reproduce" in finding]
    for finding in findings:
        if finding["rule"] not in trial.tree.quiet_faults and (
            finding not in rejected
            or "error" not in run(["sh", "-c", finding["reproduce"]], trial.folder).stderr
        ):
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
    for _ in range(2):
        reference = trial.findings("--no-share", "--no-cache")
        for arguments in (["-j1", "--no-cache"], ["-j3"], ["-j2"]):
            if trial.findings(*arguments) != reference:
                yield f"{arguments} changes the findings"
        # Without the rules about pairs, only sharing's own checks can see an order fault.
        few = [trial.hdrcheck, "include", "--only=not-self-contained", "--no-cache"]
        if run(few, trial.folder).stdout != run([*few, "--no-share"], trial.folder).stdout:
            yield "sharing changes what fails alone"
        trial.plant()


def shards_change_nothing(trial: Trial) -> Iterator[str]:
    """The merge of a run's shards has the findings of the whole."""
    reference = trial.findings("--no-cache")
    count = 2 + trial.tree.serial % 3
    for index in range(1, count + 1):
        shard = f"--shard={index}/{count}={index}.shard"
        if run(
            [trial.hdrcheck, "include", "--no-cache", *DECLARED, shard], trial.folder
        ).returncode:
            yield f"shard {index} fails"
            return
    merges = [f"--merge={index}.shard" for index in range(1, count + 1)]
    if trial.findings("--no-cache", *merges) != reference:
        yield f"{count} shards change the findings"


def changed_since_shows_news(trial: Trial) -> Iterator[str]:
    """--changed-since reports every finding whose fingerprint is new."""
    for _ in range(2):
        before = trial.findings()
        trial.commit()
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
    run([*gate, "--write-baseline=accepted.json"], trial.folder)
    gate.append("--baseline=accepted.json")
    if run(gate, trial.folder).returncode:
        yield "the gate fails with all findings accepted"
    name = trial.plant()
    if run(gate, trial.folder).returncode == 0:
        files = trial.tree.files()
        for case, places in oracle.failures(trial.clang, trial.folder, trial.tree):
            if any(
                name in files[file].split("\n")[line - 1] for file, line in places if file in files
            ):
                yield f"the gate passes although {case} fails at {name}"


def budgets_are_disclosed(trial: Trial) -> Iterator[str]:
    """A run that misses a finding for a smaller budget names that budget, or is incomplete."""

    def check(percent: int) -> Json:
        command = [trial.hdrcheck, "include", "--no-cache", "--format=json", *DECLARED[:1]]
        result: Json = json.loads(
            run(["env", f"HDRCHECK_BUDGET={percent}", *command], trial.folder).stdout
        )
        return result

    full = {place for finding in check(100)["findings"] for place in places_of(finding)[:1]}
    for percent in (0, 1):
        small = check(percent)
        missed = full - {place for finding in small["findings"] for place in places_of(finding)}
        said = small["unchecked"] or any(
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


def check_seed(options: argparse.Namespace, seed: int) -> list[str]:
    problems = []
    for name in options.only or PROPERTIES:
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(options.hdrcheck, options.clang, Path(folder), seeded_tree(seed))
            for _ in range(1 + seed % 3):
                trial.plant()
            found = [f"seed {seed}, {name}: {problem}" for problem in PROPERTIES[name](trial)]
            if found and options.keep:
                shutil.copytree(folder, options.keep / f"{seed}-{name}", dirs_exist_ok=True)
            problems += found[:3]
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hdrcheck", type=program)
    parser.add_argument("clang", type=program)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="of the first tree")
    parser.add_argument("--only", action="append", choices=PROPERTIES)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the trees with problems")
    options = parser.parse_args()
    failed = 0
    with ProcessPoolExecutor() as pool:
        seeds = range(options.seed, options.seed + options.count)
        for problems in pool.map(partial(check_seed, options), seeds):
            failed += bool(problems)
            print(*problems, sep="\n", end="\n" if problems else "", flush=True)
    print(f"{options.count} trees, {failed} with problems")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
