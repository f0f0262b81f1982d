# REQUIRES: slow, actionlint
# RUN: %python %s
"""The CI recipes run step by step, with no hdrcheck on PATH. Folders stand in for the services."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import yaml

root = Path(os.environ["ROOT"])
manual = (root / "docs/ci.md").read_text()
source = Path("source").resolve()
Path("bin").mkdir()
Path("bin/apt-get").write_text('#!/bin/sh\n[ "$1" = update ] || exec /usr/bin/apt-get -s "$@"\n')
Path("bin/apt-get").chmod(0o755)
os.environ["PATH"] = f"{Path('bin').resolve()}:/usr/bin:/bin"


def recipes(kind):
    found = re.findall(rf"<!-- {kind} -->\n```\w+\n(.*?)```", manual, re.DOTALL)
    assert found, kind
    return found


def shell(script, cwd, **variables):
    return subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in variables.items()}},
        capture_output=True,
        text=True,
        check=False,
    )


def commit(folder):
    assert not shell("git init -qb main; git add -A; git commit -qm start", folder).returncode


def pull_request(name):
    """A project whose last change brings in the example's fault."""
    folder = Path(name).resolve()
    shutil.copytree(root / "docs/example", folder, ignore=shutil.ignore_patterns("gpu.h"))
    (folder / ".hdrcheck.yaml").write_text("paths: include\n")
    commit(folder)
    shell("git branch origin/main", folder)
    shutil.copy(root / "docs/example/include/geo/gpu.h", folder / "include/geo")
    return folder


def expand(text, values):
    return re.sub(r"\$\{\{ (.*?) \}\}", lambda match: str(values[match[1]]), text)


def run_action(step, folder, values):
    """Returns the outcome of its last command."""
    action = folder / step["uses"]
    values = {**values, "inputs.args": expand(step["with"]["args"], values)}
    added = temporary / "path"
    added.write_text("")
    for inner in yaml.safe_load((action / "action.yml").read_text())["runs"]["steps"]:
        if "run" in inner:
            done = shell(
                inner["run"],
                folder,
                GITHUB_ACTION_PATH=action,
                RUNNER_TEMP=temporary,
                GITHUB_PATH=added,
                GITHUB_STEP_SUMMARY=temporary / "summary.md",
                PATH=":".join([*added.read_text().split(), os.environ["PATH"]]),
                **{name: expand(text, values) for name, text in inner.get("env", {}).items()},
            )
            if done.returncode:
                break
    return done


def run_github(workflow, name):
    """Returns the outcome of the last step of the last job."""
    for job_name, job in workflow["jobs"].items():
        for shard in job.get("strategy", {}).get("matrix", {}).get("shard", [0]):
            folder = pull_request(f"{name}-{job_name}-{shard}")
            values = {"github.base_ref": "main", "matrix.shard": shard}
            for step in job["steps"]:
                options = step.get("with", {})
                if "repository" in options:
                    shutil.copytree(source, folder / options["path"])
                elif step["uses"].startswith("actions/upload-artifact"):
                    shutil.copy(folder / expand(options["path"], values), artifacts)
                elif step["uses"].startswith("actions/download-artifact"):
                    shutil.copytree(artifacts, folder, dirs_exist_ok=True)
                elif step["uses"].startswith("./"):
                    done = run_action(step, folder, values)
            assert not shard or not done.returncode, done.stderr
    return done


def run_gitlab(pipeline, name):
    """Returns the outcome of the last job, and its folder."""
    for job_name, job in pipeline.items():
        job = {**pipeline.get("default", {}), **job}
        for index in range(1, job.get("parallel", 1) + 1) if job_name != "default" else ():
            folder = pull_request(f"{name}-{job_name}-{index}")
            shutil.copytree(temporary / "hdrcheck/bin", folder / ".hdrcheck-cache/bin")
            for shard in Path().glob(f"{name}-*/*.shard") if "needs" in job else ():
                shutil.copy(shard, folder)
            done = shell(
                "\n".join(job["before_script"] + job["script"]),
                folder,
                HDRCHECK_URL=f"file://{source}",
                CI_MERGE_REQUEST_DIFF_BASE_SHA="main",
                CI_NODE_INDEX=index,
                CI_NODE_TOTAL=job.get("parallel", 1),
            )
            assert "parallel" not in job or not done.returncode, done.stderr
    return done, folder


for part in ("checker", "rules", "reports", "scripts", "docs"):
    shutil.copytree(root / part, source / part)
for part in ("CMakeLists.txt", "README.md"):
    shutil.copy(root / part, source)
commit(source)
temporary, artifacts = Path("temporary").resolve(), Path("artifacts")
temporary.mkdir()
artifacts.mkdir()

for number, recipe in enumerate(recipes("github")):
    linted = pull_request(f"linted{number}")
    shutil.copytree(source, linted / ".hdrcheck-source")
    (linted / ".github/workflows").mkdir(parents=True)
    (linted / ".github/workflows/hdrcheck.yml").write_text(recipe)
    done = shell('"$ACTIONLINT"', linted)
    assert not done.returncode, done.stdout + done.stderr

    done = run_github(yaml.safe_load(recipe), f"github{number}")
    assert done.returncode == 1 and "::error file=include/geo/" in done.stdout, done.stderr
    assert "redefinition" in (temporary / "summary.md").read_text()

built = (temporary / "hdrcheck/bin/hdrcheck").stat().st_mtime
for number, recipe in enumerate(recipes("gitlab")):
    done, folder = run_gitlab(yaml.safe_load(recipe), f"gitlab{number}")
    assert done.returncode == 1, done.stderr
    assert json.loads((folder / "quality.json").read_text())[0]["check_name"] == "redefinition"
    assert (folder / ".hdrcheck-cache/bin/hdrcheck").stat().st_mtime == built

Path("bin/sbatch").write_text(
    '#!/bin/bash\nfor i in $(seq "${2#*-array=1-}"); do SLURM_ARRAY_TASK_ID=$i sh -c "$4"; done\n'
)
Path("bin/sbatch").chmod(0o755)
for number, recipe in enumerate(recipes("slurm")):
    path = f"{temporary}/hdrcheck/bin:{os.environ['PATH']}"
    done = shell(recipe, pull_request(f"slurm{number}"), PATH=path)
    assert done.returncode == 1 and "[redefinition]" in done.stdout, done.stderr
