"""Generates clean header trees."""

import random
from dataclasses import dataclass, field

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
    # Each has a name of its own and includes nothing, so no fault involves one.
    fillers: list[Header] = field(default_factory=list)
    fragments: dict[str, str] = field(default_factory=dict)
    serial: int = 0
    # The rules that may find something which the compiler accepts.
    quiet_faults: set[str] = field(default_factory=set)

    def headers(self) -> list[Header]:
        return [self.core, *self.leaves, *self.users]

    def files(self) -> dict[str, str]:
        texts = {header.name: header.text() for header in self.headers() + self.fillers}
        return {f"include/{name}": text for name, text in (texts | self.fragments).items()}

    def leaf(self) -> Header:
        return self.rng.choice(self.leaves)

    def user(self) -> Header:
        return self.rng.choice(self.users)

    def some(self, count: int) -> list[Header]:
        return self.rng.sample(self.headers(), count)


def layered_tree(rng: random.Random) -> Tree:
    """Most users include a light header ahead of the heavy one, which sharing then overtakes."""
    leaves = [Header(f"leaf{i}.hpp", []) for i in range(3)]
    users: list[Header] = []
    for i in range(11):
        heavy = rng.choice(users).name if users and rng.random() < 0.3 else "core.hpp"
        light = [leaf.name for leaf in rng.sample(leaves, 1 if i else 0)]
        users.append(Header(f"user{i}.hpp", [*light, heavy]))
    return Tree(rng, Header("core.hpp", [], body=[BULK]), leaves, users)


def flat_tree(rng: random.Random, filler_count: int) -> Tree:
    """Few includes, so that most pairs meet only in a user's file."""
    leaves = [Header(f"leaf{i}.hpp", []) for i in range(5)]
    users = [
        Header(f"user{i}.hpp", [*(leaf.name for leaf in rng.sample(leaves, i % 2)), "core.hpp"])
        for i in range(3)
    ]
    fillers = [Header(f"{rng.choice('aelz')}{i}.hpp", []) for i in range(filler_count)]
    return Tree(rng, Header("core.hpp", []), leaves, users, fillers)


def seeded_tree(seed: int) -> Tree:
    rng = random.Random(seed)
    return layered_tree(rng) if seed % 4 == 0 else flat_tree(rng, 420 if seed % 20 == 3 else 0)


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
