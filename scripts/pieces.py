"""The pieces of a seeded library: faults and legal look-alikes on which a guess could act.

In paths and texts, $lower stands for the name of a file or folder, $UPPER for that of a macro, and
@ for a prefix that no other piece has. Only `exports` declares functions that a library would have
to define, so that no other piece changes what is usual there."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# New texts by path. None deletes the file.
Edit = Mapping[str, str | None]


@dataclass
class Piece:
    files: dict[str, str]
    # The rule that must report the piece, if any.
    fault: str | None = None
    arguments: list[str] = field(default_factory=list)
    # Changes that can alter the role of a header which they leave alone. The first makes a fault.
    edits: list[Edit] = field(default_factory=list)


def guarded(*lines: str) -> str:
    return "\n".join(["#pragma once", *lines])


def under_feature(*lines: str) -> dict[str, str]:
    """A header with these lines under a macro that the user may set."""
    return {"include/$dir/$one.hpp": guarded("struct @_base;", "#ifdef $FEATURE", *lines, "#endif")}


ALL, ONE, TWO = "include/$dir/$all.h", "include/$dir/$one.h", "include/$dir/$two.h"
GET_ONE, GET_TWO = "#include <$dir/$one.h>", "#include <$dir/$two.h>"
SIZE = "typedef int @_size;"
LATE_MEMBER = {
    "include/$dir/$one.hpp": guarded(
        "struct @_log { int line() const; };",
        "#ifdef $FEATURE",
        "int @_log::line() const { return 1; }",
        "#endif",
    )
}

# A run on these exits 0.
PASSING = {
    "part-with-key": Piece(
        {
            ALL: guarded("#define $KEY", GET_ONE, "#undef $KEY"),
            ONE: guarded("#ifndef $KEY", "#error not by itself", "#endif", SIZE),
        },
        edits=[{ONE: None}, {ALL: guarded("#define $KEY")}, {ALL: guarded(GET_ONE)}],
    ),
    "part-in-a-type": Piece(
        {
            ALL: guarded("struct @_box {", GET_ONE, "};"),
            ONE: "unsigned @_flag : 1;",
        },
        edits=[{ALL: guarded("struct @_box { int i; };")}, {ALL: None}],
    ),
    "part-that-needs-its-umbrella": Piece(
        {
            ALL: guarded(SIZE, GET_ONE, "struct @_all { struct @_one one; };"),
            ONE: guarded("struct @_one { @_size size; };"),
        },
        edits=[{ALL: guarded(SIZE)}],
    ),
    "sections": Piece(
        {
            ALL: guarded(GET_ONE, GET_TWO, "#include <$dir/$three.h>"),
            ONE: "typedef int @_one;",
            TWO: "typedef int @_two;",
            "include/$dir/$three.h": "typedef int @_three;",
        },
        edits=[{TWO: "typedef @_one @_two;", ALL: guarded(GET_ONE)}, {ONE: guarded(SIZE)}],
    ),
    "opt-in": Piece(
        {
            ONE: guarded("#ifndef $FEATURE", '#error "define $FEATURE"', "#endif", SIZE),
            TWO: guarded("typedef int @_two;"),
        },
        edits=[{TWO: guarded("typedef char @_size;")}, {TWO: guarded("#define $FEATURE 1")}],
    ),
    "one-header-for-each-system": Piece(
        {
            ALL: guarded("#ifdef _WIN32", GET_ONE, "#else", GET_TWO, "#endif"),
            ONE: guarded("struct @_file { void *handle; };"),
            TWO: guarded("struct @_file { int descriptor; };"),
        },
        edits=[{ALL: guarded(GET_TWO)}, {ALL: None}],
    ),
    "for-windows": Piece(
        {
            ALL: guarded("#ifdef _WIN32", GET_ONE, "#endif", SIZE),
            ONE: guarded("#include <windows.h>", "struct @_file { HANDLE handle; };"),
        },
        edits=[{ALL: guarded(GET_ONE)}, {ALL: guarded(SIZE)}],
    ),
    "for-apple": Piece({ONE: guarded("#include <mach/mach.h>", "typedef mach_port_t @_port;")}),
    "only-c": Piece(
        {ONE: guarded("struct @_node { int class; struct @_node *new; };", "typedef _Bool @_flag;")}
    ),
    "only-before-c++20": Piece(
        {
            ONE: guarded("namespace @ {", 'inline const char *name() { return u8"a"; }', "}"),
            TWO: guarded(
                "#ifdef __cplusplus",
                'extern "C" {',
                "#endif",
                "struct @_job { int requires, concept; };",
                "#ifdef __cplusplus",
                "}",
                "#endif",
            ),
        },
        "target-breakage",
    ),
    "only-before-c23": Piece(
        {ONE: guarded("typedef enum { false, true } bool;")}, "target-breakage"
    ),
    "supplied-by-the-user": Piece(under_feature("#include <$absent.h>")),
    "built-by-gcc": Piece(
        {
            ONE: guarded("#if __GNUC__ < 7", "#error too old", "#endif", "typedef @_size @_one;"),
            "$sources/$forced.h": guarded(SIZE),
            "$sources/$one.c": GET_ONE,
            "compile_commands.json": '[{"directory": ".", "file": "$sources/$one.c", "command": '
            '"gcc -Iinclude -include $sources/$forced.h -c $sources/$one.c"}]',
        },
        arguments=["-p", "."],
    ),
}

FAULTY = {
    "masked-standard-include": Piece(
        {
            ALL: guarded("#include <stddef.h>", GET_ONE),
            ONE: guarded("struct @_span { ptrdiff_t size; };"),
        },
        "not-self-contained",
    ),
    "masked-own-include": Piece(
        {
            ALL: guarded(GET_TWO, GET_ONE),
            ONE: guarded("struct @_span { @_size size; };"),
            TWO: guarded(SIZE),
        },
        "not-self-contained",
    ),
    "masked-by-a-namesake": Piece(
        {
            "include/$dir/$all.hpp": guarded(
                "#include <initializer_list>",
                "#include <$dir/$one.hpp>",
                "namespace @ { struct initializer_list; }",
            ),
            "include/$dir/$one.hpp": guarded(
                "namespace @ { using row = std::initializer_list<int>; }"
            ),
        },
        "not-self-contained",
    ),
    "deleted-header": Piece(
        {ONE: guarded('#include "$folder/$absent.h"', "typedef @_size @_one;")},
        "not-self-contained",
    ),
    "stray-include-of-an-sdk": Piece(
        {ONE: guarded("#include <windows.h>", SIZE)}, "not-self-contained"
    ),
    "syntax-error-under-a-feature": Piece(
        under_feature("struct @_a { int i };"), "feature-breakage"
    ),
    "missing-include-under-a-feature": Piece(
        under_feature("struct @_a { @_size size; };") | {TWO: guarded(SIZE)}, "feature-breakage"
    ),
    "unknown-name-under-a-declared-feature": Piece(
        under_feature("struct @_a { @_unknown size; };"), "feature-breakage", ["--feature=$FEATURE"]
    ),
    "clash-under-a-feature": Piece(
        under_feature("struct @_a {};") | {"include/$dir/$two.hpp": guarded("struct @_a {};")},
        "redefinition",
    ),
    "definition-under-a-feature": Piece(LATE_MEMBER, "multiple-definition"),
    "definition-under-a-declared-feature": Piece(
        LATE_MEMBER, "multiple-definition", ["--feature=$FEATURE"]
    ),
    "layout-under-a-feature": Piece(
        {
            ONE: guarded("struct @_a {", "#if $FEATURE", "long wide;", "#endif", "int i; };"),
            TWO: guarded("#ifndef $FEATURE", "#define $FEATURE 0", "#endif"),
        },
        "layout-drift",
    ),
    "old-backend-under-a-feature": Piece(
        under_feature(
            "#include <sycl/sycl.hpp>",
            "inline bool @_on_gpu(sycl::backend b) { return b == sycl::backend::cuda; }",
        ),
        "deprecated-backend",
    ),
    "exports": Piece(
        {
            TWO: guarded('#define $EXPORT __attribute__((visibility("default")))'),
            ONE: guarded(
                GET_TWO, *(f"$EXPORT int @_get{i}(void);" for i in range(9)), "int @_load(void);"
            ),
        },
        "missing-export",
    ),
    "c-without-stdbool": Piece(
        {ONE: guarded("typedef struct @_ring { bool is_empty; } @_ring;")}, "not-self-contained"
    ),
}

# What no maintainer need mend, or what a parse cannot decide: any answer will do, if it is steady.
DOUBTFUL = {
    "unknown-name-under-a-feature": Piece(under_feature("struct @_a { @_unknown size; };")),
    "absent-header-under-a-feature": Piece(under_feature('#include "$absent.h"')),
    "c-or-c++": Piece({ONE: guarded("struct @_a { int i; };", "struct @_b { @_a a; };")}),
    "feature-that-drops-includes": Piece(
        {
            ALL: guarded("#ifndef $FEATURE", GET_TWO, "#endif", "typedef @_size @_all;"),
            ONE: guarded("#ifndef $FEATURE", GET_TWO, "#endif", "typedef @_size @_one;"),
            TWO: guarded(SIZE),
        }
    ),
}

PIECES = PASSING | FAULTY | DOUBTFUL

# Clean headers that share no name and no include with any piece: the suffix and the text, by kind.
STRANGERS = {
    "C": ("h", "typedef struct @_s { int template; } @_t;"),
    "C++": ("h", "namespace @ { template <class T> class box {}; }"),
    "C++20": ("hpp", "template <class T> concept @_any = true;\nconsteval int @() { return 1; }"),
    "C23": ("h", "static_assert(true);\ntypedef typeof_unqual(nullptr) @_t;"),
    "SYCL": ("hpp", "#include <sycl/sycl.hpp>\nstruct @ { sycl::device device; };"),
    "CUDA": ("cuh", "inline __device__ int @() { return threadIdx.x; }"),
}
