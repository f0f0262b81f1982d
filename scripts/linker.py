#!/usr/bin/env python3
"""Compares multiple-definition with the linker, on two objects made from each generated header."""

import argparse
import random
import re
import sys
import tempfile
from pathlib import Path

from harness import program, report, run, write_files

# In each, @ stands for a name of its own.
COMMON = [
    "int @;", "int @ = 1;", "extern int @;", "static int @;", "const int @ = 1;", "extern const int @ = 1;",
    "const char *@ = 0;", "char *const @ = 0;", "int @[2] = {1, 2};", "const int @[2] = {1, 2};",
    "volatile const int @ = 1;", "int @(void) { return 0; }", "int @(void);", "static int @(void) { return 0; }",
    "inline int @(void) { return 0; }", "static inline int @(void) { return 0; }",
    "extern inline int @(void) { return 0; }", "int @(void); inline int @(void) { return 0; }",
    "static int @(void); int @(void) { return 0; }", "__attribute__((weak)) int @ = 1;",
    "__attribute__((weak)) int @(void) { return 0; }", "__thread int @;", "extern int @; int @ = 2;",
    "INLINE int @(void) { return 0; }", "EMPTY int @(void) { return 0; }", "struct t_@ { int x; } @;",
]  # fmt: skip
CXX = [
    "inline int @ = 1;", "INLINE int @ = 1;", "constexpr int @ = 1;", "inline constexpr int @ = 1;",
    "extern const int @; const int @ = 1;", "extern int @; inline int @ = 1;", "constexpr int @() { return 0; }",
    "namespace { int @; }", "namespace ns { int @; }", 'extern "C" { int @; }', 'extern "C" int @;',
    'extern "C" const int @ = 1;', 'extern "C" { const int @ = 1; }', "int t_@(); static int x_@; int &@ = x_@;",
    "struct t_@ { static int @; }; int t_@::@;", "struct t_@ { static int @; }; inline int t_@::@ = 1;",
    "struct t_@ { static const int @ = 1; }; const int t_@::@;", "struct t_@ { static inline int @; };",
    "struct t_@ { static constexpr int @ = 1; }; constexpr int t_@::@;", "struct t_@ { int @() { return 0; } };",
    "struct t_@ { int @(); }; int t_@::@() { return 0; }", "struct t_@ { inline int @(); }; int t_@::@() { return 0; }",
    "struct @ { @(); }; @::@() = default;", "struct @ { ~@() = default; };", "struct t_@ { friend int @(t_@) { return 0; } };",
    "template <class T> int @() { return 0; }", "template <class T> int @() { return 0; } template int @<int>();",
    "template <class T> int @(); template <> int @<int>() { return 0; }",
    "template <class T> int @(); template <> inline int @<int>() { return 0; }",
    "template <class T> int @ = 0;", "template <class T> int @ = 0; template <> int @<int> = 1;",
    "template <class T> int @ = 0; template <> inline int @<int> = 1;",
    "template <class T> struct t_@ { static int @; }; template <class T> int t_@<T>::@;",
    "template <class T> struct t_@ { static int @; }; template <> int t_@<int>::@ = 1;",
    "template <class T> struct t_@ { static int @; }; template <> int t_@<int>::@;",
    "template <class T> struct t_@ { int @(); }; template <> int t_@<int>::@() { return 0; }",
    "template <class T> struct t_@; template <> struct t_@<int> { int @(); }; int t_@<int>::@() { return 0; }",
    "int @(int) = delete;", "auto @ = [] { return 0; };", "namespace { struct t_@ {}; } t_@ @;",
]  # fmt: skip
NAME = re.compile(r"v\d+_")


def compare(hdrcheck: str, clang: str, seed: int) -> tuple[int, int, bool]:
    """The declarations, how many the linker rejects, and whether hdrcheck names just those."""
    rng = random.Random(seed)
    header, language, forms = ("a.hpp", "c++", COMMON + CXX) if seed % 3 else ("a.h", "c", COMMON)
    lines = [rng.choice(forms).replace("@", f"v{i}_") for i in range(40)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_files(
            folder,
            {
                f"include/{header}": "\n".join(
                    ["#pragma once", "#define INLINE inline", "#define EMPTY", *lines, ""]
                )
            },
        )
        for each in "12":
            built = run(
                [clang, "-c", "-w", "-fPIC", f"-x{language}", "-o", f"{each}.o", "-"],
                folder,
                f'#include "include/{header}"\n',
            )
            if built.returncode:
                raise SystemExit(built.stderr)
        linked = run([clang, "-shared", "1.o", "2.o"], folder).stderr
        found = report(hdrcheck, folder, "include", "--only", "multiple-definition", "--no-cache")[
            "findings"
        ]
    theirs = set(
        NAME.findall(" ".join(re.findall(r"multiple definition of [`'‘]([^'’]*)", linked)))
    )
    ours = set(NAME.findall(" ".join(each["message"] for each in found)))
    for each in sorted(ours ^ theirs):
        print(
            f"seed {seed}, {language}: only {'hdrcheck' if each in ours else 'the linker'} rejects: {lines[int(each[1:-1])]}"
        )
    return len(lines), len(theirs), ours == theirs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hdrcheck", type=program)
    parser.add_argument("clang", type=program)
    parser.add_argument("--count", type=int, default=30)
    options = parser.parse_args()
    declarations, rejected, agree = zip(
        *(compare(options.hdrcheck, options.clang, seed) for seed in range(options.count)),
        strict=True,
    )
    print(
        f"{options.count} headers, {sum(declarations)} declarations, {sum(rejected)} rejected, {agree.count(False)} headers disagree"
    )
    return 0 if all(agree) and sum(rejected) else 1


if __name__ == "__main__":
    sys.exit(main())
