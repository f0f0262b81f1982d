"""Generates header trees, and plants in them the kinds of fault that shared parsing could hide."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

MACROS = ["WITH_A", "WITH_B"]
# Enough text for hdrcheck to think the header worth precompiling.
BULK = "// " + "x" * 120_000


@dataclass
class Header:
    name: str
    includes: list[str]
    ahead: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)

    def text(self) -> str:
        includes = [
            f'#include "{name}"' if name.endswith((".hpp", ".inc")) else f"#include <{name}>"
            for name in self.includes
        ]
        stem = self.name.split(".")[0]
        return "\n".join(
            [
                "#pragma once",
                *self.ahead,
                *includes,
                f"struct {stem}_t {{ char c; int i; }};",
                *self.body,
                "",
            ]
        )


@dataclass
class Tree:
    rng: random.Random
    core: Header
    leaves: list[Header]
    users: list[Header]
    fragments: dict[str, str] = field(default_factory=dict)
    serial: int = 0

    def headers(self) -> list[Header]:
        return [self.core, *self.leaves, *self.users]

    def files(self) -> dict[str, str]:
        texts = {header.name: header.text() for header in self.headers()} | self.fragments
        return {f"include/{name}": text for name, text in texts.items()}

    def leaf(self) -> Header:
        return self.rng.choice(self.leaves)

    def user(self) -> Header:
        return self.rng.choice(self.users)

    def plant(self) -> None:
        self.serial += 1
        self.rng.choice(FAULTS)(self, f"n{self.serial}")


def name_before_its_include(tree: Tree, name: str) -> None:
    tree.leaf().body.append(f"core_t {name}();")


def code_before_includes(tree: Tree, name: str) -> None:
    tree.user().ahead.append(f"core_t {name}();")


def macro_before_includes(tree: Tree, name: str) -> None:
    tree.core.body.append(f"#ifdef LIB_{name}\n#error set\n#endif")
    tree.user().ahead.append(f"#define LIB_{name}")


def macro_from_a_neighbour(tree: Tree, name: str) -> None:
    tree.core.body.append(f"struct {name} {{\n#ifdef LIB_{name}\nlong wide;\n#endif\nint i; }};")
    tree.leaf().body.append(f"#define LIB_{name}")


def macro_that_breaks(tree: Tree, name: str) -> None:
    tree.core.body.append(f"int {name}(int, int);")
    tree.leaf().body.append(f"#define {name}(x) x")


def fragment_needs_core(tree: Tree, name: str) -> None:
    tree.fragments[f"{name}.inc"] = f"core_t {name}();\n"
    tree.user().includes.insert(0, f"{name}.inc")


def captured_namespace(tree: Tree, name: str) -> None:
    tree.core.body.append(
        f"namespace {name} {{ struct a; }} namespace in {{ {name}::a *f_{name}(); }}"
    )
    tree.leaf().body.append(f"namespace in::{name} {{}}")


def ambiguous_after_std(tree: Tree, name: str) -> None:
    tree.core.body.append(f"namespace std {{}} namespace {name} {{ struct byte; }}")
    tree.core.body.append(
        f"namespace use_{name} {{ using namespace std; using namespace {name}; byte *f(); }}"
    )
    tree.user().includes.insert(0, "cstddef")


def system_header_broken(tree: Tree, name: str) -> None:
    """Another leaf brings the system header in early, which hides the fault in a whole-set parse."""
    culprit, other = tree.rng.sample(tree.leaves, 2)
    culprit.body.append(f"namespace {name} {{ struct FILE; }} using namespace {name};")
    for header in (tree.core, other):
        header.includes.append("stdio.h")


def late_instantiation(tree: Tree, name: str) -> None:
    tree.core.body.append(f"template <class T> int {name}() {{ return T::absent; }}")
    tree.rng.choice([tree.core, tree.user()]).body.append(
        f"inline int use_{name}() {{ return {name}<int>(); }}"
    )


def redefinition(tree: Tree, name: str) -> None:
    for header in tree.rng.sample(tree.headers(), 2):
        macro = tree.rng.choice([*MACROS, "__cplusplus", "__cplusplus"])
        header.body.append(f"#ifdef {macro}\nstruct {name} {{}};\n#endif")


def macro_redefinition(tree: Tree, name: str) -> None:
    for value, header in enumerate(tree.rng.sample(tree.headers(), 2)):
        header.body.append(f"#define LIB_{name} {value}")


def feature_breakage(tree: Tree, name: str) -> None:
    tree.rng.choice(tree.headers()).body.append(
        f"#ifdef {tree.rng.choice(MACROS)}\nabsent_{name} {name}();\n#endif"
    )


def leaked_packing(tree: Tree, _name: str) -> None:
    tree.leaf().body.append("#pragma pack(1)")


def strong_definition(tree: Tree, name: str) -> None:
    tree.rng.choice(tree.headers()).body.append(f"int {name};")


FAULTS: list[Callable[[Tree, str], None]] = [
    name_before_its_include, code_before_includes, macro_before_includes, macro_from_a_neighbour,
    macro_that_breaks, fragment_needs_core, captured_namespace, ambiguous_after_std, late_instantiation,
    redefinition, redefinition, macro_redefinition, feature_breakage, leaked_packing, strong_definition,
    system_header_broken,
]  # fmt: skip


def small_tree(seed: int) -> Tree:
    """Most users include a light header ahead of the heavy one, which sharing then overtakes."""
    rng = random.Random(seed)
    leaves = [Header(f"leaf{i}.hpp", []) for i in range(3)]
    users: list[Header] = []
    for i in range(11):
        heavy = rng.choice(users).name if users and rng.random() < 0.3 else "core.hpp"
        light = [leaf.name for leaf in rng.sample(leaves, 1 if i else 0)]
        users.append(Header(f"user{i}.hpp", [*light, heavy]))
    return Tree(rng, Header("core.hpp", [], body=[BULK]), leaves, users)


def large_tree(count: int) -> dict[str, str]:
    """A clean library of modules with 20 headers each, over a common base."""
    rng = random.Random(count)
    files = {}
    for i in range(count):
        module = i - i % 20
        earlier = [
            *rng.sample(range(module, i), min(2, i - module)),
            *rng.sample(range(20), 1 if module else 0),
        ]
        includes = "".join(f"#include <lib/m{j // 20}/h{j}.hpp>\n" for j in earlier)
        body = "".join(
            f"struct s{i}_{k} {{ int a; long b; int get() const {{ return a + {k}; }} }};\n"
            for k in range(5)
        )
        files[f"include/lib/m{i // 20}/h{i}.hpp"] = (
            f"#pragma once\n{includes}namespace lib {{\n{body}}}\n"
        )
    return files
