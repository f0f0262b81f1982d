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
CUDA = [
    "__device__ int @;", "__constant__ int @[4];", "__managed__ int @;", "__device__ __managed__ int @ = 1;",
    "static __device__ int @;", "__device__ const int @ = 1;", "extern __shared__ int @[];", "int @;",
    "__device__ int @() { return 0; }", "__host__ __device__ int @() { return 0; }", "__device__ int @();",
    "inline __device__ int @() { return 0; }", "__forceinline__ __device__ int @() { return 0; }",
    "static __device__ int @() { return 0; }", "__noinline__ __device__ int @() { return 0; }",
    'extern "C" __device__ int @() { return 0; }', "__global__ void @() {}", "static __global__ void @() {}",
    "template <class T> __global__ void @() {}", "namespace { __global__ void @() {} }",
    "template <class T> __global__ void @() {} template <> __global__ void @<int>() {}",
    "template <class T> __device__ int @(); template <> __device__ int @<int>() { return 0; }",
    "struct t_@ { __device__ int @(); }; __device__ int t_@::@() { return 0; }",
    "struct t_@ { __device__ int @() { return 0; } };",
    "#ifdef __CUDA_ARCH__\n__device__ int @() { return 0; }\n#endif",
    "#ifdef __CUDA_ARCH__\nint @() { return 0; }\n#endif",
]  # fmt: skip
NAME = re.compile(r"v\d+_")


def link(commands: list[list[str]], linkers: list[list[str]], folder: Path) -> set[str]:
    """The names that the linkers find twice in the objects that the commands build."""
    for command in commands:
        built = run(command, folder)
        if built.returncode:
            raise SystemExit(built.stderr)
    said = "".join(run(linker, folder).stderr for linker in linkers)
    return set(NAME.findall(" ".join(re.findall(r"ultiple definition of [`'‘]([^'’]*)", said))))


def compare(hdrcheck: str, compiler: str, seed: int) -> tuple[int, int, bool]:
    """The declarations, how many the linker rejects, and whether hdrcheck names just those."""
    rng = random.Random(seed)
    flags = []
    if Path(compiler).name == "nvcc":
        header, language, forms = "a.cuh", "cu", CUDA
        flags = [f"-rdc={'true' if seed % 2 else 'false'}"]
        build = [compiler, *flags, "-Xcompiler=-fPIC"]
        linkers = [["c++", "-shared", "1.o", "2.o"], [compiler, "-dlink", "1.o", "2.o"]]
    else:
        header, language, forms = (
            ("a.hpp", "c++", COMMON + CXX) if seed % 3 else ("a.h", "c", COMMON)
        )
        build = [compiler, "-fPIC"]
        linkers = [[compiler, "-shared", "1.o", "2.o"]]
    lines = [rng.choice(forms).replace("@", f"v{i}_") for i in range(40)]
    text = "\n".join(["#pragma once", "#define INLINE inline", "#define EMPTY", *lines, ""])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sources = {f"{each}.in": f'#include "include/{header}"\n' for each in "12"}
        write_files(folder, {f"include/{header}": text, **sources})
        theirs = link(
            [
                [*build, "-c", "-w", "-x", language, "-o", f"{each}.o", f"{each}.in"]
                for each in "12"
            ],
            linkers,
            folder,
        )
        options = ["--only", "multiple-definition", "--no-cache", "--", *flags]
        found = report(hdrcheck, folder, "include", *options)["findings"]
    ours = set(
        NAME.findall(
            " ".join(site["message"] for each in found for site in [each, *each["related"]])
        )
    )
    for each in sorted(ours ^ theirs):
        print(
            f"seed {seed}, {' '.join([language, *flags])}: only {'hdrcheck' if each in ours else 'the linker'} rejects: {lines[int(each[1:-1])]}"
        )
    return len(lines), len(theirs), ours == theirs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hdrcheck", type=program)
    parser.add_argument("compiler", type=program, help="clang, or nvcc for CUDA")
    parser.add_argument("--count", type=int, default=30)
    options = parser.parse_args()
    declarations, rejected, agree = zip(
        *(compare(options.hdrcheck, options.compiler, seed) for seed in range(options.count)),
        strict=True,
    )
    print(
        f"{options.count} headers, {sum(declarations)} declarations, {sum(rejected)} rejected, {agree.count(False)} headers disagree"
    )
    return 0 if all(agree) and sum(rejected) else 1


if __name__ == "__main__":
    sys.exit(main())
