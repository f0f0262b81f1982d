"""What the seeded tests and the benchmark share."""

import json
import os
import shlex
import subprocess
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
CLEAN, FINDINGS, INCOMPLETE = 0, 1, 2


class UnexpectedExit(Exception):
    """A command ended in a way that is no answer to what it was asked."""

    def __init__(self, done: subprocess.CompletedProcess[str]) -> None:
        super().__init__(done)
        self.done = done

    def __str__(self) -> str:
        command = shlex.join(map(str, self.done.args))
        said = (self.done.stderr or self.done.stdout).strip()[:500]
        return f"unexpected exit {self.done.returncode} from {command}: {said}"


def run(
    command: Sequence[str | Path],
    cwd: Path,
    text: str = "",
    environment: Mapping[str, str] | None = None,
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, **(environment or {})},
        input=text,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )


def run_expecting(
    statuses: Container[int], command: Sequence[str | Path], cwd: Path
) -> subprocess.CompletedProcess[str]:
    done = run(command, cwd)
    if done.returncode not in statuses:
        raise UnexpectedExit(done)
    return done


def status_of(report: Json) -> int:
    """The exit status that goes with a report, at the default --fail-on."""
    if not report["summary"]["complete"]:
        return INCOMPLETE
    return FINDINGS if report["summary"]["errors"] else CLEAN


def any_report(
    hdrcheck: str, cwd: Path, *arguments: str, environment: Mapping[str, str] | None = None
) -> Json:
    """The JSON report of a run that may be incomplete. Bad usage and crashes give no report."""
    done = run([hdrcheck, "--format", "json", *arguments], cwd, environment=environment)
    try:
        result: Json = json.loads(done.stdout)
    except json.JSONDecodeError:
        raise UnexpectedExit(done) from None
    if done.returncode != status_of(result):
        raise UnexpectedExit(done)
    return result


def report(hdrcheck: str, cwd: Path, *arguments: str) -> Json:
    """The JSON report of a run that must be complete."""
    result = any_report(hdrcheck, cwd, *arguments)
    if status_of(result) == INCOMPLETE:
        said = json.dumps(result["unchecked"])
        raise UnexpectedExit(
            subprocess.CompletedProcess([hdrcheck, *arguments], INCOMPLETE, "", said)
        )
    return result


def places_of(finding: Json) -> list[tuple[str, int]]:
    return [(site["file"], site["line"]) for site in [finding["location"], *finding["related"]]]


def commit(folder: Path) -> None:
    """Commits all that is in the folder, and makes a repository of it if need be."""
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "--allow-empty", "-m", "edit"]):
        run_expecting([0], ["git", *command], folder)


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def program(name: str) -> str:
    """A command that still works from another folder."""
    return str(Path(name).absolute()) if "/" in name else name
