# REQUIRES: slow
# RUN: %python %s
"""The manual's examples work, its links lead somewhere, and the rules' page is current."""

import os
import re
import shutil
import subprocess
from pathlib import Path

root = Path(os.environ["ROOT"])
pages = [root / "README.md", *sorted((root / "docs").glob("*.md"))]


def blocks(kind):
    found = [
        b
        for p in pages
        for b in re.findall(rf"<!-- {kind} -->\n```\w+\n(.*?)```", p.read_text(), re.DOTALL)
    ]
    assert found, kind
    return found


def shell(script, cwd):
    return subprocess.run(
        ["bash", "-ec", script], cwd=cwd, capture_output=True, text=True, check=False
    )


def project(name):
    shutil.copytree(root / "docs/example", name)
    assert not shell(
        "git init -q; git add -A; git commit -qm start; git branch origin/main", name
    ).returncode
    return Path(name)


for block in blocks("example"):
    command, shown = block.removeprefix("$ ").split("\n", 1)
    assert shell(command, root).stdout.startswith(shown)

for index, block in enumerate(blocks("run")):
    done = shell(block, project(f"run{index}"))
    assert not done.returncode, block + done.stdout + done.stderr

for index, block in enumerate(blocks("config")):
    folder = project(f"config{index}")
    (folder / ".hdrcheck.yaml").write_text(block)
    done = shell("hdrcheck", folder)
    assert done.returncode == 1 and "[redefinition]" in done.stdout, done.stderr

options = set(re.findall(r"--[a-z-]+", shell("hdrcheck --help", root).stdout))
for page in pages:
    text = page.read_text()
    for command in re.findall(r"^hdrcheck (.*?)(?: -- .*)?$", text, re.MULTILINE):
        assert set(re.findall(r"--[a-z-]+", command)) <= options, command
    for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), (page, target)
        headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [h.lower().replace(" ", "-") for h in headings], (
            page,
            anchor,
        )

assert shell("scripts/rules-page hdrcheck", root).stdout == (root / "docs/rules.md").read_text()
