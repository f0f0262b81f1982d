#!/usr/bin/env python3
"""Times hdrcheck against P, the usual header test: one clang++ -fsyntax-only for each header."""

import argparse
import contextlib
import os
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness import program, run, write_files
from trees import large_tree

EDITED = {
    "a header that no other includes": "include/sycl/ext/oneapi/experimental/cuda/builtins.hpp",
    "one that 14 others include": "include/sycl/ext/oneapi/experimental/prefetch.hpp",
}
SOURCE = """#include <sycl/sycl.hpp>
template <class> class fill;
template <class T> void run(sycl::queue &q, T *p) {
  q.parallel_for<fill<T>>(sycl::range<1>(64), [=](sycl::id<1> i) { p[i] = T(); });
}
int main() {
  sycl::queue q;
  run(q, sycl::malloc_shared<int>(64, q));
  run(q, sycl::malloc_shared<float>(64, q));
  q.submit([&](sycl::handler &h) { h.single_task<class last>([] {}); });
}
"""


@dataclass
class Cost:
    seconds: float = 0
    main_mib: float = 0
    worker_mib: float = 0


def peak_mib(pid: str) -> float:
    with contextlib.suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("VmHWM"):
                return int(line.split()[1]) / 1024
    return 0


def measure(options: argparse.Namespace, folder: Path, *arguments: str) -> Cost:
    cost = Cost()
    start = time.monotonic()
    command = [options.hdrcheck, f"-j{options.jobs}", f"--cache-dir={folder}/.cache", *arguments]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        while process.poll() is None:
            cost.main_mib = max(cost.main_mib, peak_mib(str(process.pid)))
            with contextlib.suppress(OSError):
                workers = (
                    Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
                )
                cost.worker_mib = max([cost.worker_mib, *map(peak_mib, workers)])
            time.sleep(min(0.1, (time.monotonic() - start) / 100))
        cost.seconds = time.monotonic() - start
        if process.returncode < 0 or (process.stderr and process.stderr.read()):
            raise SystemExit(f"{' '.join(command)} did not run to its end")
    return cost


def show(title: str, cost: Cost, ratio: str) -> None:
    print(
        f"| {title} | {cost.seconds:.2f} s | {ratio} | {cost.main_mib:.0f} MiB | {cost.worker_mib:.0f} MiB |",
        flush=True,
    )


def time_baseline(options: argparse.Namespace, folder: Path) -> float:
    include = folder / "include"
    names = [
        path.relative_to(include)
        for path in (include / "sycl").rglob("*")
        if path.suffix in (".h", ".hpp")
    ]
    command = [options.clang, "-xc++", "-std=c++17", "-fsyntax-only", "-Iinclude", "-"]
    start = time.monotonic()
    with ThreadPoolExecutor(options.jobs) as pool:
        list(pool.map(lambda name: run(command, folder, f"#include <{name}>\n"), names))
    seconds = time.monotonic() - start
    print(f"| P: {len(names)} headers | {seconds:.2f} s | | | |", flush=True)
    return seconds


def headers(options: argparse.Namespace, folder: Path) -> None:
    shutil.copytree(options.dpcpp / "include", folder / "include")
    for command in (
        ["init"],
        ["add", "include"],
        ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "base"],
    ):
        run(["git", *command], folder)
    (folder / ".git/info/exclude").write_text(".cache\n")
    baseline = time_baseline(options, folder)
    for arguments in (
        "--only not-self-contained --no-discover --no-cache",
        "--no-discover --no-cache",
    ):
        cost = measure(options, folder, "include/sycl", *arguments.split())
        show(f"`{arguments}`", cost, f"{cost.seconds / baseline:.2f} P")
    cold = measure(options, folder, "include/sycl")
    show("no options, empty cache", cold, f"{cold.seconds / baseline:.2f} P")
    warm = measure(options, folder, "include/sycl")
    show("again, nothing changed", warm, f"P / {baseline / warm.seconds:.0f}")
    for title, name in EDITED.items():
        run(["git", "checkout", "include"], folder).check_returncode()
        with (folder / name).open("a") as header:
            header.write("struct added_by_the_benchmark;\n")
        changed = measure(options, folder, "include/sycl", "--changed-since=HEAD")
        show(f"`--changed-since`, {title}", changed, f"cold / {cold.seconds / changed.seconds:.1f}")


def source(options: argparse.Namespace, folder: Path) -> None:
    write_files(folder, {"k.cpp": SOURCE})
    include = f"-isystem{options.dpcpp}/include"
    compiles, checks = [], []
    for _ in range(5):
        start = time.monotonic()
        run(
            [options.clang, "-fsyntax-only", "-Xclang", "-fsycl-is-host", include, "k.cpp"], folder
        ).check_returncode()
        compiles.append(time.monotonic() - start)
        checks.append(measure(options, folder, "k.cpp", "--no-cache", "--", include))
    best = min(checks, key=lambda cost: cost.seconds)
    show("one SYCL source, best of 5", best, f"{best.seconds / min(compiles):.2f} times clang")


def scale(options: argparse.Namespace, folder: Path) -> None:
    costs = []
    for count in (500, 5000):
        write_files(folder / str(count), large_tree(count))
        costs.append(measure(options, folder / str(count), "include", "--no-cache"))
    small, large = costs
    show("500 generated headers", small, "")
    memory = max(large.main_mib / small.main_mib, large.worker_mib / small.worker_mib)
    show(
        "5,000 generated headers",
        large,
        f"{large.seconds / small.seconds:.1f} times the time, {memory:.1f} times the memory",
    )


def main() -> None:
    parts = {"headers": headers, "source": source, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hdrcheck", type=program)
    parser.add_argument("clang", type=program, help="the clang that matches hdrcheck's libclang")
    parser.add_argument(
        "dpcpp", type=lambda name: Path(name).resolve(), help="the DPC++ installation"
    )
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    print("| Run | Wall time | Ratio | Main process | Largest worker |\n|---|---|---|---|---|")
    for name, part in parts.items():
        if options.only in (None, name):
            with tempfile.TemporaryDirectory() as folder:
                part(options, Path(folder))


if __name__ == "__main__":
    main()
