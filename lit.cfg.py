"""Runs the corpus: scripts/test, or lit corpus --param build=FOLDER."""

import atexit
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import lit.formats

config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

root = Path(__file__).resolve().parent
build = Path(lit_config.params.get("build", root / "build")).resolve()
llvm = Path(build.joinpath("llvm-root").read_text().strip())
tools = Path(os.environ.get("HDRCHECK_TOOLS", Path.home() / ".local/share/hdrcheck-tools"))
dpcpp = tools / "dpcpp"

config.name = "hdrcheck"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test", ".sh", ".py"]
config.excludes = ["Inputs"]
config.test_source_root = str(root)
# Outside the checkout, so that no test finds its .git or its .hdrcheck.yaml.
config.test_exec_root = os.path.realpath(tempfile.mkdtemp(prefix="hdrcheck-tests-"))
if "keep" not in lit_config.params:
    atexit.register(shutil.rmtree, config.test_exec_root, ignore_errors=True)

file_check = Path(shutil.which("FileCheck") or llvm / "bin/FileCheck")
search_path = [build, root / "corpus/Inputs/bin", file_check.parent, "/usr/bin", "/bin"]
config.environment.update(
    PATH=os.pathsep.join(map(str, search_path)),
    ROOT=str(root),
    BUILD=str(build),
    CLANG=str(llvm / "bin/clang"),
    DPCPP=str(dpcpp),
    MOCK_SYCL=str(root / "corpus/Inputs/sycl"),
    PYTHONPATH=str(root / "scripts"),
    PYTHONDONTWRITEBYTECODE="1",
    G_SLICE="always-malloc",
    # Any other status could pass for a finding or for bad input.
    ASAN_OPTIONS="exitcode=99",
    UBSAN_OPTIONS="exitcode=99",
    GIT_CONFIG_GLOBAL=str(root / "corpus/Inputs/gitconfig"),
    GIT_CONFIG_NOSYSTEM="1",
)


def find_cuda() -> Path | None:
    nvcc = shutil.which("nvcc")
    beside = [Path(nvcc).resolve().parent.parent] if nvcc else []
    folders = [*beside, Path("/usr/local/cuda"), tools / "cuda/targets/x86_64-linux"]
    return next((f for f in folders if (f / "include/cuda_runtime.h").exists()), None)


def has_module(name: str) -> bool:
    command = ["/usr/bin/python3", "-c", f"import {name}"]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


cuda = find_cuda()
if cuda:
    config.environment["CUDA_PATH"] = str(cuda)
nvcc = next(
    (f / "bin/nvcc" for f in (cuda, tools / "cuda") if f and (f / "bin/nvcc").exists()), None
)
config.environment["NVCC"] = str(nvcc)
actionlint = tools / "linters/bin/actionlint"
config.environment["ACTIONLINT"] = str(actionlint)
sarif_schema = os.environ.get("HDRCHECK_SARIF_SCHEMA", str(tools / "sarif-schema.json"))
config.environment["SARIF_SCHEMA"] = sarif_schema

optional = {
    "dpcpp": (dpcpp / "bin/icpx").exists(),
    "cuda": cuda is not None,
    "nvcc": nvcc is not None,
    "hip": Path("/usr/include/hip/hip_runtime.h").exists(),
    "opencl": Path("/usr/include/CL/cl.h").exists(),
    "level-zero": Path("/usr/include/level_zero/ze_api.h").exists(),
    "openssl": Path("/usr/include/openssl/ssl.h").exists(),
    "cross-targets": all(
        any(Path("/usr").glob(pattern))
        for pattern in (
            "i686-linux-gnu/include/c++",
            "aarch64-linux-gnu/include/c++",
            "include/x86_64-linux-musl",
            "lib/gcc/x86_64-w64-mingw32/*/include/c++",
            "include/c++/v1",
        )
    ),
    "chromium": shutil.which("chromium") is not None,
    "pre-commit": shutil.which("pre-commit", path="/usr/bin") is not None,
    "actionlint": actionlint.exists(),
    "jsonschema": has_module("jsonschema"),
}
missing = [name for name, found in optional.items() if not found]
if missing and "require-all" in lit_config.params:
    lit_config.fatal(f"not installed: {', '.join(missing)}; run scripts/setup --all")
optional["sarif-schema"] = Path(sarif_schema).exists()
config.available_features.update(name for name, found in optional.items() if found)

options = re.findall(
    r"^HDRCHECK_(\w+):BOOL=ON", (build / "CMakeCache.txt").read_text(), re.MULTILINE
)
config.available_features.update(
    {"SANITIZE": "sanitizers", "FUZZ": "fuzzers"}.get(o, o) for o in options
)
# Tests on real headers, and those that build hdrcheck again, take minutes.
if "quick" not in lit_config.params:
    config.available_features.add("slow")
# This one would take a quarter of CI's time by itself.
if "whole-dpcpp" in lit_config.params:
    config.available_features.add("whole-dpcpp")

clear = "rm -rf %t %t.cache && export XDG_CACHE_HOME=%t.cache"
enter = f"{clear} && mkdir -p %t && cd %t"
config.substitutions += [
    ("%unpack", f"{clear} && split-file --leading-lines %s %t && cd %t"),
    ("%bash", f"{enter} && bash %s"),
    ("%python", f"{enter} && /usr/bin/python3"),
    ("%check", "FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:"),
    ("%mock", '-- -isystem "$MOCK_SYCL"'),
]

if "update" in lit_config.params:
    config.environment["UPDATE_GOLDEN"] = "1"
