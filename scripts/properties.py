#!/usr/bin/env python3
"""On generated trees: sharing, the cache, -j and --changed-since change no finding, and the
findings agree with plain clang run on every header, ordered pair and macro setting."""

import argparse
import itertools
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Json, program, report, run, write_files
from trees import MACROS, Tree, small_tree

DECLARED = [f"--feature={macro}" for macro in MACROS]


def first_errors(
    clang: str, folder: Path, cases: list[tuple[str, ...]], defines: tuple[str, ...]
) -> dict[tuple[str, ...], str]:
    """The file of the first error, for each list of includes that fails."""
    for index, names in enumerate(cases):
        (folder / f"oracle{index}.cpp").write_text(
            "".join(f"#include <{name}>\n" for name in names)
        )
    command = [
        clang,
        "-fsyntax-only",
        "-Iinclude",
        "-Werror=macro-redefined",
        "-ferror-limit=1",
        *(f"-D{d}" for d in defines),
    ]
    failures = {}
    for index, names in enumerate(cases):
        error = re.search(
            r"([^\s:]+):\d+:\d+: (fatal )?error",
            run([*command, f"oracle{index}.cpp"], folder).stderr,
        )
        (folder / f"oracle{index}.cpp").unlink()
        if error:
            failures[names] = error[1]
    return failures


def sites_of(finding: Json) -> list[Json]:
    return [finding["location"], *finding["related"]]


def files_of(finding: Json) -> set[str]:
    return {site["file"] for site in sites_of(finding)}


def against_clang(clang: str, folder: Path, tree: Tree, findings: list[Json]) -> Iterator[str]:
    rejected = [finding for finding in findings if "reproduce" in finding]
    for finding in rejected:
        if "error" not in run(["sh", "-c", finding["reproduce"]], folder).stderr:
            yield f"clang accepts: {finding['message']}"
    names = [header.name for header in tree.headers()]
    text = "".join(tree.files().values())
    used = [macro for macro in MACROS if macro in text]
    for defines in itertools.chain.from_iterable(
        itertools.combinations(used, n) for n in range(len(used) + 1)
    ):
        alone = first_errors(clang, folder, [(name,) for name in names], defines)
        for (name,), file in alone.items():
            if not any(
                f"include/{name}" in f["affected"] or (defines and file in files_of(f))
                for f in rejected
            ):
                yield f"missed: {name} alone with {defines}"
        clean = [name for name in names if (name,) not in alone]
        for pair, file in first_errors(
            clang, folder, list(itertools.permutations(clean, 2)), defines
        ).items():
            if not any(file in files_of(finding) for finding in rejected):
                yield f"missed: {pair} with {defines}, in {file}"


def check_tree(options: argparse.Namespace, folder: Path, seed: int) -> Iterator[str]:
    def findings(*arguments: str) -> list[Json]:
        found: list[Json] = report(
            options.hdrcheck, folder, "include", "--cache-dir=.git/cache", *arguments
        )["findings"]
        return found

    tree = small_tree(seed)
    run(["git", "init"], folder)
    before: list[Json] = []
    for edit in range(3):
        for _ in range(1 if edit else 2):
            tree.plant()
        write_files(folder, tree.files())
        reference = findings(*DECLARED, "--no-share", "--no-cache")
        for arguments in (["-j1", "--no-cache"], ["-j3"], ["-j2"]):
            if findings(*DECLARED, *arguments) != reference:
                yield f"edit {edit}: {arguments} changes the findings"
        # Without the rules about pairs, nothing but sharing's own checks can see an order fault.
        few = (
            ["--only=not-self-contained,redefinition,missing-guard"]
            if edit == 1
            else ["--only=not-self-contained", "--no-cache"]
        )
        plain, shared = (
            run([options.hdrcheck, "include", "--cache-dir=.git/cache", *few, *more], folder).stdout
            for more in (["--no-share"], [])
        )
        if plain != shared:
            yield f"edit {edit}: sharing changes the report of {few}"
        if edit:
            known = {f["fingerprint"] for f in before + findings(*DECLARED, "--changed-since=HEAD")}
            # An old fault can get a new fingerprint when it parts from another finding.
            shown = {(site["file"], site["line"]) for f in before for site in sites_of(f)}
            yield from (
                f"edit {edit}: --changed-since misses: {f['message']}"
                for f in reference
                if f["fingerprint"] not in known
                and (f["location"]["file"], f["location"]["line"]) not in shown
            )
        before = reference
        run(["git", "add", "include"], folder)
        run(
            [
                "git",
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@example.invalid",
                "commit",
                "-m",
                "edit",
            ],
            folder,
        )
    if seed % options.oracle_every == 0:
        yield from against_clang(options.clang, folder, tree, before)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hdrcheck", type=program)
    parser.add_argument("clang", type=program)
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0, help="of the first tree")
    parser.add_argument(
        "--oracle-every", type=int, default=1, metavar="N", help="run plain clang on every Nth tree"
    )
    options = parser.parse_args()
    failed = 0
    for seed in range(options.seed, options.seed + options.count):
        with tempfile.TemporaryDirectory() as name:
            problems = list(check_tree(options, Path(name), seed))
        failed += bool(problems)
        for problem in problems[:5]:
            print(f"seed {seed}: {problem}", flush=True)
    print(f"{options.count} trees, {failed} with problems")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
