"""The properties that say what must not sway a verdict. properties.py checks them on libraries."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import words
from harness import CLEAN, ROOT, Json, any_report, commit, places_of, report, status_of, write_files
from libraries import Library, commented
from pieces import PASSING, PIECES, STRANGERS, Edit, guarded

RENAMINGS = 4
RANDOM_EDITS = 3


@dataclass
class Trial:
    hdrcheck: str
    folder: Path
    library: Library
    has_cuda: bool
    written: list[str] = field(default_factory=list)

    def write(self, files: Mapping[str, str | None]) -> None:
        """Replaces all the files that were written before."""
        for path in self.written:
            (self.folder / path).unlink()
        texts = {path: text for path, text in files.items() if text is not None}
        write_files(self.folder, texts)
        self.written = list(texts)

    def arguments(self) -> list[str]:
        sycl = f"-isystem{ROOT}/corpus/Inputs/sycl"
        return ["include", "--cache-dir=.git/cache", *self.library.arguments(), "--", sycl]

    def findings(self, files: Mapping[str, str]) -> list[Json]:
        self.write(files)
        found: list[Json] = report(self.hdrcheck, self.folder, *self.arguments())["findings"]
        return found

    def strangers(self) -> dict[str, dict[str, str]]:
        """Files by their kind. They come in threes, which sort first, in the middle and last."""
        return {
            kind: {
                f"include/{name}.{suffix}": guarded(text.replace("@", name), "")
                for name in (["aaa"] if kind == "CUDA" else ["aaa", "dir2x", "zzz"])
            }
            for kind, (suffix, text) in STRANGERS.items()
            if self.has_cuda or kind != "CUDA"
        }

    def piece_at(self, path: str) -> str:
        owners = (piece for piece in self.library.pieces if path in self.library.files_of(piece))
        return next(owners, "no piece")

    def outline(self, findings: list[Json]) -> set[str]:
        """What is wrong where, under the plain names. Either side of a clash may come first."""
        lines = set()
        for finding in findings:
            plain = self.library.plain
            places = sorted({f"{plain(file)}:{line}" for file, line in places_of(finding)})
            affected = sorted(map(plain, finding["affected"]))
            defines = sorted(map(plain, finding.get("trigger", {}).get("defines", [])))
            lines.add(
                f"{finding['severity']} {finding['rule']} in {self.piece_at(finding['location']['file'])}"
                f" at {places} for {affected} with {defines}"
            )
        return lines

    def identities(self, findings: list[Json]) -> set[str]:
        """The outline, and the fingerprints by which a baseline knows the findings."""
        return {f"{line}, {f['fingerprint']}" for f in findings for line in self.outline([f])}


def differences(cause: str, before: set[str], after: set[str]) -> Iterator[str]:
    changes = [f"lost: {line}" for line in sorted(before - after)]
    changes += [f"new: {line}" for line in sorted(after - before)]
    if changes:
        yield "\n    ".join([f"{cause} changes the findings", *changes])


def pieces_are_judged(trial: Trial) -> Iterator[str]:
    """Each faulty piece is reported and no other fails, so there are verdicts that could be swayed."""
    findings = [f for f in trial.findings(trial.library.files()) if f["severity"] != "note"]
    for piece in trial.library.pieces:
        own = [f for f in findings if trial.piece_at(f["location"]["file"]) == piece]
        fault = PIECES[piece].fault
        if fault and all(finding["rule"] != fault for finding in own):
            yield f"{piece} gives no {fault}"
        if piece in PASSING:
            wrong = [f for f in own if f["rule"] != fault or f["severity"] == "error"]
            yield from (f"{piece} should pass, but: {finding['message']}" for finding in wrong)


def renaming_changes_nothing(trial: Trial) -> Iterator[str]:
    """Renaming files, folders and macros changes no finding, whatever words the new names hold."""
    library = trial.library
    before = trial.outline(trial.findings(library.files()))
    speller = words.Speller(library.rng)
    for _ in range(RENAMINGS):
        library.rename(speller.rename)
        yield from differences("renaming", before, trial.outline(trial.findings(library.files())))


def comments_change_nothing(trial: Trial) -> Iterator[str]:
    """Comments change no finding, whatever they say."""
    files = trial.library.files()
    before = trial.identities(trial.findings(files))
    macros = [name for name in trial.library.names() if name.isupper()] or ["LIB_OTHER"]
    for subject, comments in words.comments(macros).items():
        headers = {
            path: commented(text, comments)
            for path, text in files.items()
            if path.startswith("include/")
        }
        after = trial.identities(trial.findings(files | headers))
        yield from differences(f"a comment with {subject}", before, after)


def other_languages_change_nothing(trial: Trial) -> Iterator[str]:
    """An unrelated clean header changes no finding, whatever its language and standard."""
    files = trial.library.files()
    before = trial.identities(trial.findings(files))
    for kind, strangers in trial.strangers().items():
        after = trial.identities(trial.findings(files | strangers))
        yield from differences(f"an unrelated header in {kind}", before, after)


def changed_since_fails_too(trial: Trial) -> Iterator[str]:
    """If a change makes a whole run fail, or brings a new error, --changed-since says the same."""
    library = trial.library

    def check(*arguments: str) -> Json:
        return any_report(trial.hdrcheck, trial.folder, *arguments, *trial.arguments())

    def start() -> Json:
        trial.write(library.files())
        commit(trial.folder)
        return check()

    def compare(before: Json, edit: Edit, must_fail: bool = False) -> Iterator[str]:
        trial.write({**library.files(), **edit})
        whole = check()
        known = {f["fingerprint"] for f in before["findings"] if f["severity"] == "error"}
        errors = {f["fingerprint"]: f for f in whole["findings"] if f["severity"] == "error"}
        news = errors.keys() - known
        if not news and status_of(whole) <= status_of(before):
            if must_fail:
                yield f"a whole run of {library.pieces} finds nothing new after {edit}"
            return
        changed = check("--changed-since=HEAD")
        missed = news - {f["fingerprint"] for f in changed["findings"] if f["severity"] == "error"}
        if missed or status_of(changed) != status_of(whole):
            yield (
                f"a whole run exits {status_of(whole)} and --changed-since {status_of(changed)} after "
                f"{edit}, which misses {sorted(trial.outline([errors[each] for each in missed]))}"
            )

    before = start()
    for _ in range(RANDOM_EDITS):
        yield from compare(before, library.random_edit())
    # Without the faulty pieces, the change alone decides the exit status.
    library.pieces = [piece for piece in library.pieces if piece in PASSING]
    if not library.pieces:
        return
    before = start()
    if status_of(before) != CLEAN:
        yield f"the passing pieces {library.pieces} give exit {status_of(before)}"
    for piece in library.pieces:
        for index, edit in enumerate(library.edits_of(piece)):
            yield from compare(before, edit, must_fail=index == 0)
    for kind in ("C++", "C++20", "C23", "SYCL"):
        yield from compare(before, trial.strangers()[kind])


PROPERTIES: dict[str, Callable[[Trial], Iterator[str]]] = {
    "pieces": pieces_are_judged,
    "renaming": renaming_changes_nothing,
    "comments": comments_change_nothing,
    "languages": other_languages_change_nothing,
    "roles-changed": changed_since_fails_too,
}
