# shellcheck shell=bash
# Clang doubles the skipped ranges with each link of a chain of precompiled headers.
# RUN: %bash
set -euo pipefail

mkdir include
printf '#pragma once\n#include <string>\n' >include/link0.hpp
for i in $(seq 24); do
  printf '#pragma once\n#include "link%d.hpp"\nstd::string name%d();\n' $((i - 1)) "$i" >"include/link$i.hpp"
done
# A parse that hit a limit would be done again, and so counted twice.
holds '.summary.parses <= 26 and rules == []' include --ignore target-breakage --no-cache --max-memory 500 --timeout 20
