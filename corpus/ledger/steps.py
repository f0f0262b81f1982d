# Builds hdrcheck with a switch on each call in the functions that drive the stages. With any one
# switched off, a clean project must be incomplete.
# REQUIRES: slow, !sanitizers
# RUN: %python %s
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(os.environ["ROOT"])
DRIVERS = {
    "schedule.c": "schedule_run run_stages check_alone check_other_languages check_other_builds",
    "variants/variants.c": "variants_check",
    "pairs/pairs.c": "pairs_check check_language run_or_waive",
    "pairs/candidates.c": "candidates_check",
}
# These calls check nothing in a whole run of a small, clean project, so its report stays the same.
CHECK_NOTHING = {
    "begin": "shows progress",
    "follow_text": "serves a run without parses",
    "changes_apply": "serves --changed-since",
    "changes_waive": "serves --changed-since",
    "drop_unsettled": "serves an interrupted run",
    "ledger_block_open": "serves an interrupted run",
    "pair_group_close": "waives what a budget cuts",
    "find_main_blocker": "explains a fault",
    "providers_find": "explains a fault",
    "remedies_find": "explains a fault",
    "forbid_impossible": "leaves out pairs",
    "add_further_victims": "follows a fault",
}
PROJECT = {
    ".hdrcheck.yaml": """
features: [LIB_STATED]
internal: [include/piece.h]
targets: [{name: other, flags: [-D_WIN32]}]
""",
    "include/plain.h": """#pragma once
#ifdef __cplusplus
extern "C"
#endif
int plain(void);
#include "piece.h"
""",
    "include/piece.h": "enum { PIECE };\n",
    "include/windows_only.h": "#pragma once\n#ifndef _WIN32\n#error\n#endif\nenum { HANDLES };\n",
    "include/macros.hpp": """#pragma once
#ifdef LIB_STATED
struct stated {};
#endif
#ifdef LIB_OUTER
struct outer {};
#include "nested.inc"
#endif
#if defined(LIB_LEFT) && defined(LIB_RIGHT)
struct both {};
#endif
inline void warns() { int unused; }
""",
    "include/nested.inc": "#ifdef LIB_INNER\nstruct inner {};\n#endif\n",
    "src/main.cpp": "#include <macros.hpp>\nint main() {}\n",
    **{
        f"include/width{n}.hpp": f"#pragma once\n#ifndef LIB_WIDTH\n#define LIB_WIDTH {n}\n#endif\n"
        f"inline int width{n}() {{ return LIB_WIDTH; }}\n"
        for n in (1, 2, 3)
    },
}
COMMAND = (
    "../build/hdrcheck include src --format json --with std --compiler gcc --installed stage "
    "-- -Werror=comment"
)


def end_of_call(text, opening):
    depth = 0
    for position in range(opening, len(text)):
        depth += (text[position] == "(") - (text[position] == ")")
        if not depth:
            return position + 1
    raise AssertionError("a call does not end")


def add_switches(path, function, steps):
    text = path.read_text()
    head = re.search(rf"^\w[^\n;]*\b{function}\([^;{{]*\) {{\n", text, re.MULTILINE)
    end = text.index("\n}\n", head.end())
    body = text[head.end() : end]
    calls = re.finditer(
        r"^ +(const List \*(?:orders|tried) = )?(?!list_|map_|g_)(\w+)\(", body, re.MULTILINE
    )
    for call in reversed(list(calls)):
        start, stop = call.start(2), end_of_call(body, call.end() - 1)
        if not body.startswith(";", stop):
            continue
        skip = f'g_strcmp0(g_getenv("SKIPPED_STEP"), "{len(steps)}") == 0'
        nothing, cast = ("list_new()", "") if call[1] else ("(void)0", "(void)")
        steps.append((call[2], " ".join(body[start:stop].split())))
        body = f"{body[:start]}({skip} ? {nothing} : {cast}{body[start:stop]}){body[stop:]}"
    path.write_text(text[: head.end()] + body + text[end:])


def build():
    for folder in ("checker", "rules", "reports", "scripts", "docs"):
        shutil.copytree(ROOT / folder, Path("source", folder))
    for name in ("CMakeLists.txt", "README.md"):
        shutil.copy(ROOT / name, "source")
    steps = []
    for file, functions in DRIVERS.items():
        for function in functions.split():
            add_switches(Path("source/checker/schedule", file), function, steps)
    llvm = Path(os.environ["BUILD"], "llvm-root").read_text().strip()
    configure = [
        "cmake",
        "-Ssource",
        "-Bbuild",
        "-DCMAKE_BUILD_TYPE=None",
        f"-DLIBCLANG_ROOT={llvm}",
    ]
    subprocess.run(configure, check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["cmake", "--build", "build", "-j2"], check=True, stdout=subprocess.DEVNULL)
    return steps


def check(skipped):
    environment = {**os.environ, "SKIPPED_STEP": str(skipped)}
    done = subprocess.run(
        COMMAND.split(), cwd="project", env=environment, capture_output=True, text=True, check=False
    )
    return done.returncode, json.loads(done.stdout) if done.stdout else done.stderr


for name, content in PROJECT.items():
    Path("project", name).parent.mkdir(parents=True, exist_ok=True)
    Path("project", name).write_text(content)
shutil.copytree("project/include", "project/stage/include")
all_steps = build()
status, whole = check(None)
assert status == 0, whole
assert {callee for callee, _ in all_steps} > CHECK_NOTHING.keys()
wrong = []
for number, (callee, call) in enumerate(all_steps):
    status, report = check(number)
    if callee in CHECK_NOTHING:
        is_right = status == 0 and report["coverage"] == whole["coverage"]
    else:
        is_right = status == 2 and any(
            "never tried" in gap["reason"] for gap in report["unchecked"]
        )
    if not is_right:
        wrong.append(f"exit {status} without {call}")
assert not wrong, "\n".join(wrong)
