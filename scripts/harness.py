"""What the seeded tests and the benchmark share."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def run(
    command: Sequence[str | Path], cwd: Path, text: str = ""
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, cwd=cwd, input=text, capture_output=True, text=True, errors="replace", check=False
    )


def report(hdrcheck: str, cwd: Path, *arguments: str) -> Json:
    """The JSON report of a run that must be complete."""
    done = run([hdrcheck, "--format", "json", *arguments], cwd)
    if done.returncode not in (0, 1):
        raise SystemExit(
            f"hdrcheck {' '.join(arguments)} in {cwd}: exit {done.returncode}\n{done.stderr}{done.stdout}"
        )
    result: Json = json.loads(done.stdout)
    return result


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def program(name: str) -> str:
    """A command that still works from another folder."""
    return str(Path(name).absolute()) if "/" in name else name
