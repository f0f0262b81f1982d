#!/usr/bin/env python3
"""Compares hdrcheck with icpx on generated SYCL programs: both must reject the same ones."""

import argparse
import json
import os
import random
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import program, run, write_files

PRELUDE = """#include <cstddef>
#include <utility>
#include <sycl/sycl.hpp>
#include <sycl/ext/oneapi/experimental/enqueue_functions.hpp>
#include <library.hpp>
class A; class B;
namespace n { class A; class C; }
namespace { class Hidden; }
template <class...> class W;
template <int> class N;
template <auto> class V;
enum class Scoped { x, y }; enum Fixed : int { f0 }; enum Loose { l0 };
template <Scoped> class ByScoped; template <Loose> class ByLoose;
struct Outer { class In; enum class E { e }; };
using AliasA = A; using AliasW = W<int>; constexpr int two = 2;
struct Functor { void operator()() const {} };
template <class T> struct Typed { void operator()() const {} };
template <Loose> struct LooseFunctor { void operator()() const {} };
template <class Name, class F> void wrapper(sycl::queue &q, F f) {
  q.submit([&](sycl::handler &h) { h.single_task<Name>(f); });
}
namespace ex = sycl::ext::oneapi::experimental;
template <template <class> class> class ByTemplate;
namespace n { template <class> class Op; }
struct Holder { template <class> class Op; };
struct Item { void operator()(sycl::nd_item<1>) const {} };
struct Arguments { int n; };
sycl::kernel &built(int);
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::nd_range_kernel<1>)) void fill(int *p) { *p = 1; }
namespace lib::sycl {
struct queue { template <class Name, class F> void single_task(F) {} };
}
#define LAUNCH(q, ...) q.single_task<__VA_ARGS__>([] {})
"""

# It comes by -isystem.
LIBRARY = """#include <sycl/sycl.hpp>
namespace library {
template <class> class step;
template <class Name> struct runner {
  template <class F> void operator()(sycl::queue &q, F f) const {
    q.submit([&](sycl::handler &h) { h.single_task<step<Name>>([=] { f(); }); });
  }
};
template <class Name, class F> void run(sycl::queue &q, F f) { runner<Name>{}(q, f); }
}
"""

VALID = [
    "::A", "::B", "::n::A", "::n::C", "AliasA", "Hidden", "W<int>", "AliasW", "W<::A, ::B>", "W<long>", "N<4>",
    "N<two + two>", "N<two>", "V<2>", "V<2u>", "V<Scoped::x>", "V<f0>", "ByScoped<Scoped::y>", "W<Fixed>",
    "W<::A *>", "const ::B", "std::pair<int, int>", "class K", "class K", "struct K", "class L", "class M",
    "W<class K>", "Functor", "ByTemplate<::n::Op>", "W<void(::A)>",
]  # fmt: skip
INVALID = [
    "Outer::In", "W<Outer::In>", "W<Loose>", "V<l0>", "ByLoose<l0>", "std::nullptr_t", "W<std::byte>",
    "V<Outer::E::e>", "Local", "W<Local *>", "Declared", "ByTemplate<Holder::Op>", "W<void(Outer::In)>",
    "W<Outer::In *(int)>",
]  # fmt: skip
FORMS = [
    "q.single_task<{}>([] {{}});",
    "q.parallel_for<{}>(sycl::range<1>(4), [](sycl::id<1>) {{}});",
    "q.submit([&](sycl::handler &h) {{ h.single_task<{}>([] {{}}); }});",
    "q.submit([&](auto &h) {{ h.template parallel_for<{}>(sycl::nd_range<1>(4, 2), [](sycl::nd_item<1>) {{}}); }});",
    "q.submit([&](sycl::handler &h) {{ h.parallel_for_work_group<{}>(sycl::range<1>(2), [](sycl::group<1>) {{}}); }});",
    "sycl::ext::oneapi::experimental::single_task<{}>(q, [] {{}});",
    "wrapper<{}>(q, [] {{}});",
    "library::run<{}>(q, [] {{}});",
    "::lib::sycl::queue().single_task<{}>([] {{}});",
    "ex::nd_launch<{}>(q, ex::launch_config{{sycl::nd_range<1>(4, 2)}}, [](sycl::nd_item<1>) {{}});",
    "ex::parallel_for<{}>(q, ex::launch_config{{sycl::range<1>(4)}}, [](sycl::id<1>) {{}});",
    "LAUNCH(q, {});",
    "q.single_task<{}>(Typed<char>{{}});",
    "{{ auto k = [] {{}}; using Twice = {}; q.single_task<Twice>(k); q.single_task<Twice>(k); }}",
]
UNNAMED = [
    "q.single_task([] {});",
    "q.single_task(Functor{});",
    "q.single_task(Typed<Loose>{});",
    "q.single_task(Typed<int>{});",
    "q.single_task(LooseFunctor<l0>{});",
    "q.parallel_for(sycl::nd_range<1>(4, 2), Item{});",
    "ex::nd_launch(q, ex::launch_config{sycl::nd_range<1>(4, 2)}, Item{});",
    "ex::nd_launch(q, sycl::nd_range<1>(4, 2), built(1), Arguments{});",
    "ex::parallel_for(q, sycl::range<1>(4), built(2), Arguments{});",
    "ex::nd_launch(q, sycl::nd_range<1>(4, 2), ex::kernel_function<fill>, (int *)0);",
]
NEIGHBOURS = [
    "namespace M {}",
    "int M;",
    "using M = int;",
    "void M();",
    "template <class> class M;",
    "enum class M {};",
]
SCOPES = [
    ("", ""),
    ("", ""),
    ("namespace n {", "}"),
    ("namespace m {", "}"),
    ("namespace n::in {", "}"),
    ("namespace {", "}"),
    ("namespace own::sycl { using namespace ::sycl;", "}"),
]


def launch(rng: random.Random, in_template: bool) -> str:
    if rng.random() < 0.25:
        return rng.choice(UNNAMED)
    name = rng.choice(INVALID if rng.random() < 0.07 else VALID)
    if in_template and rng.random() < 0.7:
        name = rng.choice(["W<T>", "W<T, ::A>", "W<T *>", "N<sizeof(T)>", "W<T, class K>"])
    return rng.choice(FORMS).format(name)


def function(rng: random.Random, name: str) -> str:
    kind = rng.choice(["plain", "plain", "inline", "member", "template", "class template"])
    launches = "\n  ".join(launch(rng, "template" in kind) for _ in range(rng.randint(1, 2)))
    body = f"(sycl::queue &q) {{\n  struct Local {{}}; class Declared;\n  {launches}\n}}"
    types = rng.sample(["int", "float", "char"], rng.randint(1, 2))
    if kind == "template":
        calls = " ".join(f"{name}<{each}>(q);" for each in types)
        return (
            f"template <class T> void {name}{body}\nvoid use_{name}(sycl::queue &q) {{ {calls} }}"
        )
    if kind == "class template":
        uses = " ".join(f"template struct {name}<{each}>;" for each in types)
        return f"template <class T> struct {name} {{ void run{body} }};\n{uses}"
    if kind == "member":
        return f"struct {name} {{ void run{body} }};"
    return f"{'inline ' if kind == 'inline' else ''}void {name}{body}"


def generate(rng: random.Random) -> str:
    parts = [(function(rng, f"f{i}_"), rng.choice(SCOPES)) for i in range(rng.randint(1, 3))]
    if rng.random() < 0.5:
        parts.insert(rng.randint(0, len(parts)), (rng.choice(NEIGHBOURS), rng.choice(SCOPES)))
    return PRELUDE + "".join(f"{start}\n{text}\n{end}\n" for text, (start, end) in parts)


def compare(options: argparse.Namespace, seed: int) -> tuple[bool, bool]:
    """Whether icpx rejects the program, and whether hdrcheck agrees."""
    rng = random.Random(seed)
    include = options.dpcpp / "include"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = [options.hdrcheck, "k.cpp", "--format=json", "--no-cache", "--no-discover", "-j1"]
        write_files(folder, {"system/library.hpp": LIBRARY})
        while True:
            text = generate(rng)
            (folder / "k.cpp").write_text(text)
            ours = json.loads(
                run([*command, "--", f"-isystem{include}", "-isystemsystem"], folder).stdout
            )
            # A program that is not even valid C++ says nothing about kernel names.
            if not any("does not parse" in each["reason"] for each in ours["unchecked"]):
                break
        theirs = run(
            [options.dpcpp / "bin/icpx", "-fsycl", "-w", "-isystemsystem", "-c", "k.cpp"], folder
        )
    errors = [each["message"] for each in ours["findings"] if each["severity"] == "error"]
    agrees = ours["summary"]["complete"] and bool(errors) == bool(theirs.returncode)
    if not agrees:
        said = [line for line in theirs.stderr.splitlines() if "error" in line]
        print(
            f"seed {seed}:\n{text.removeprefix(PRELUDE)}icpx: {said}\nhdrcheck: {errors}",
            flush=True,
        )
    return bool(theirs.returncode), agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hdrcheck", type=program)
    parser.add_argument(
        "dpcpp", type=lambda name: Path(name).resolve(), help="the DPC++ installation"
    )
    parser.add_argument("--count", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1, help="of the first program")
    options = parser.parse_args()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(
            pool.map(
                lambda seed: compare(options, seed),
                range(options.seed, options.seed + options.count),
            )
        )
    rejected = sum(rejects for rejects, _ in results)
    disagreements = sum(not agrees for _, agrees in results)
    print(f"{len(results)} programs, {rejected} rejected by icpx, {disagreements} disagreements")
    return 1 if disagreements or rejected in (0, len(results)) else 0


if __name__ == "__main__":
    sys.exit(main())
