#!/usr/bin/env python3
"""Times hdrcheck against P, the usual header test: one clang -fsyntax-only for each header."""

import argparse
import contextlib
import json
import os
import resource
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness import program, run, write_files
from trees import large_tree

# Debian's packages; then the language, the path below usr/include and the flags.
LIBRARIES = {
    "libevent-dev": "c .",
    "libgit2-dev": "c git2",
    "libglib2.0-dev": "c glib-2.0 -Iglib-2.0 -I../lib/x86_64-linux-gnu/glib-2.0/include",
    "libgl-dev": "c GL",
    "libyaml-cpp-dev": "c++ yaml-cpp",
    "libfmt-dev": "c++ fmt",
    "nlohmann-json3-dev": "c++ nlohmann",
    "libspdlog-dev libfmt-dev": "c++ spdlog -DSPDLOG_COMPILED_LIB -DSPDLOG_FMT_EXTERNAL",
}
LEAF = "include/sycl/ext/oneapi/experimental/cuda/builtins.hpp"
SHARDS = 4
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
    cpu: float = 0
    main_mib: float = 0
    worker_mib: float = 0
    chain: int = 0


def cpu_so_far() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def peak_mib(pid: str) -> float:
    with contextlib.suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("VmHWM"):
                return int(line.split()[1]) / 1024
    return 0


def measure(options: argparse.Namespace, folder: Path, *arguments: str) -> Cost:
    cost = Cost()
    report = options.scratch / "report.json"
    report.unlink(missing_ok=True)
    start, start_cpu = time.monotonic(), cpu_so_far()
    command = [options.hdrcheck, f"-j{options.jobs}", f"--format=json={report}", *arguments]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            cost.main_mib = max(cost.main_mib, peak_mib(str(process.pid)))
            with contextlib.suppress(OSError):
                children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
                cost.worker_mib = max([cost.worker_mib, *map(peak_mib, children.split())])
            time.sleep(min(0.1, (time.monotonic() - start) / 100))
    cost.seconds, cost.cpu = time.monotonic() - start, cpu_so_far() - start_cpu
    if report.exists():
        cost.chain = json.loads(report.read_text())["summary"]["longest_chain"]
    elif process.returncode:
        raise SystemExit(f"{shlex.join(command)} did not run to its end")
    return cost


def show(title: str, cost: Cost, ratio: str) -> None:
    memory = f"{cost.main_mib:.0f}, {cost.worker_mib:.0f}" if cost.main_mib else ""
    cells = [title, f"{cost.seconds:.1f}", f"{cost.cpu:.1f}", ratio, memory, str(cost.chain or "")]
    print("|", " | ".join(cells), "|", flush=True)


def compile_each(
    options: argparse.Namespace, folder: Path, path: str, *commands: Sequence[str]
) -> Cost:
    """Runs each command on each header below the path."""
    files = [f for f in (folder / path).rglob("*") if f.suffix in (".h", ".hpp", ".cuh")]
    # Not on standard input, which only the first of a GPU compiler's passes would get.
    sources = {f"{index}.txt": f'#include "{file}"\n' for index, file in enumerate(files)}
    write_files(options.scratch / "sources", sources)
    jobs = [
        [*command, "-fsyntax-only", "-w", str(options.scratch / "sources" / name)]
        for command in commands
        for name in sources
    ]
    start, start_cpu = time.monotonic(), cpu_so_far()
    with ThreadPoolExecutor(options.jobs) as pool:
        list(pool.map(lambda job: run(job, folder), jobs))
    return Cost(time.monotonic() - start, cpu_so_far() - start_cpu)


def library(options: argparse.Namespace, folder: Path, title: str, how: str) -> tuple[float, float]:
    """Returns the CPU times of hdrcheck and of P. GPU code has a host and a device parse in P."""
    language, path, *flags = shlex.split(how)
    cuda = ["-xcuda", "-nocudalib", "--cuda-gpu-arch=sm_80"]
    passes = {
        "sycl": [[str(options.dpcpp / "bin/icpx"), "-xc++", "-fsycl"]],
        "cuda": [[options.clang, *cuda, f"--cuda-{side}-only"] for side in ("host", "device")],
    }.get(language, [[options.clang, f"-x{language}"]])
    peer = compile_each(options, folder, path, *([*each, "-I.", *flags] for each in passes))
    sycl = ["-fsycl", f"-isystem{options.dpcpp}/include"] if language == "sycl" else []
    cost = measure(options, folder, path, "--no-cache", "--", *flags, *sycl)
    show(title, cost, f"{cost.cpu / peer.cpu:.1f} P")
    return cost.cpu, peer.cpu


def libraries(options: argparse.Namespace, folder: Path) -> None:
    times = []
    for packages, how in LIBRARIES.items():
        name = packages.split()[0]
        (folder / name).mkdir()
        run(["apt-get", "download", *packages.split()], folder / name).check_returncode()
        for package in (folder / name).glob("*.deb"):
            run(["dpkg", "-x", package, "."], folder / name).check_returncode()
        times.append(library(options, folder / name / "usr/include", name, how))
    ours, peers = map(sum, zip(*times, strict=True))
    print(f"| these together | | {ours:.1f} | {ours / peers:.1f} P | | |", flush=True)


def dpcpp(options: argparse.Namespace, folder: Path) -> None:
    shutil.copytree(options.dpcpp / "include", folder / "include")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "include"], [*author, "commit", "-m", "base"]):
        run(["git", *command], folder)
    path, cache = "include/sycl", f"--cache-dir={options.scratch}/cache"
    peer = compile_each(options, folder, path, [options.clang, "-xc++", "-std=c++17", "-Iinclude"])
    show("DPC++: P", peer, "")
    icpx = [str(options.dpcpp / "bin/icpx"), "-xc++", "-fsycl", "-Iinclude"]
    own = compile_each(options, folder, path, icpx)
    show("its own test, `icpx -fsycl -fsyntax-only`", own, f"{own.cpu / peer.cpu:.1f} P")
    cold = measure(options, folder, path, cache)
    show("empty cache", cold, f"{cold.cpu / own.cpu:.2f} of its own test")
    warm = measure(options, folder, path, cache)
    show("nothing changed", warm, f"P / {peer.seconds / warm.seconds:.0f} in wall time")
    for number, arguments in enumerate((["--changed-since=HEAD"], [])):
        with (folder / LEAF).open("a") as header:
            header.write(f"struct added_by_the_benchmark{number};\n")
        edited = measure(options, folder, path, cache, *arguments)
        title = f"one leaf header edited{', `--changed-since`' * len(arguments)}"
        show(title, edited, f"P / {peer.cpu / edited.cpu:.1f}")
    files = [f"{options.scratch}/{index}.shard" for index in range(1, SHARDS + 1)]
    shards = [
        measure(options, folder, path, "--no-cache", f"--shard={index}/{SHARDS}={file}")
        for index, file in enumerate(files, 1)
    ]
    slowest = max(shards, key=lambda cost: cost.cpu)
    merge = measure(options, folder, path, "--no-cache", *(f"--merge={file}" for file in files))
    show(f"the slowest of {SHARDS} shards", slowest, f"{slowest.cpu / cold.cpu:.0%} of the whole")
    show("their merge", merge, f"{merge.cpu / cold.cpu:.0%} of the whole")


def source(options: argparse.Namespace, folder: Path) -> None:
    write_files(folder, {"k.cpp": SOURCE})
    start = cpu_so_far()
    run([options.dpcpp / "bin/icpx", "-fsycl", "-fsyntax-only", "k.cpp"], folder).check_returncode()
    peer = cpu_so_far() - start
    cost = measure(options, folder, "k.cpp", "--no-cache", "--", f"-isystem{options.dpcpp}/include")
    show("one SYCL source", cost, f"{cost.cpu / peer:.1f} times icpx")


def compare(title: str, small: Cost, large: Cost) -> None:
    memory = max(large.main_mib / small.main_mib, large.worker_mib / small.worker_mib)
    show(title, large, f"{large.cpu / small.cpu:.1f} times the time, {memory:.1f} the memory")


def scale(options: argparse.Namespace, folder: Path) -> None:
    costs = []
    for count in (500, 5000):
        write_files(folder / str(count), large_tree(count))
        costs.append(measure(options, folder / str(count), "include", "--no-cache"))
    compare("5,000 generated headers against 500", *costs)
    costs = []
    for count in (20, 200):
        branch = "#ifdef LIB_{0}\nint extra{0}(void);\n#endif\n"
        text = "#pragma once\n#include <stddef.h>\nsize_t f{0}(void);\n"
        files = {f"include/{i}.h": (text + branch * (i < count)).format(i) for i in range(300)}
        write_files(folder / str(count), files)
        declared = [f"--feature=LIB_{i}" for i in range(count)]
        costs.append(measure(options, folder / str(count), "include", "--no-cache", *declared))
    compare("200 declared macros against 20, in 300 headers", *costs)


def main() -> None:
    parts = {"libraries": libraries, "dpcpp": dpcpp, "source": source, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hdrcheck", type=program)
    parser.add_argument("clang", type=program, help="the clang that matches hdrcheck's libclang")
    parser.add_argument(
        "dpcpp", type=lambda name: Path(name).resolve(), help="the DPC++ installation"
    )
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument(
        "--library",
        metavar="'LANGUAGE PATH FLAG...'",
        help="time only this one, in the working folder; c, c++, sycl or cuda",
    )
    options = parser.parse_args()
    print("| Run | Wall s | CPU s | Ratio | MiB: main, worker | Chain |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        options.scratch = Path(scratch)
        if options.library:
            library(options, Path.cwd(), Path.cwd().name, options.library)
        for name in [] if options.library else options.only or parts:
            (options.scratch / name).mkdir()
            parts[name](options, options.scratch / name)


if __name__ == "__main__":
    main()
