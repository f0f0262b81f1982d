# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/fault.h '#pragma once' 'int strong;'
# The file is unchecked for the cause, twice, and the rest is still reported.
costs_one_file() {
  sleep 0.05
  for _ in 1 2; do
    holds "rules == [\"multiple-definition\"] and [.unchecked[].file] == [\"include/bad.hpp\"]
      and (.unchecked[0].reason | test(\"$1\")) and .summary.parses + .summary.preprocessed > 0" include "${@:2}"
  done
}

{
  echo '#define A0 1 +'
  for i in {1..40}; do echo "#define A$i A$((i - 1)) A$((i - 1))"; done
  echo '#if A40 1'
  echo '#endif'
} >include/bad.hpp
costs_one_file 'time limit of 2 s' --timeout 2
exits 2 hdrcheck include --timeout 1

{
  echo '#define T(x) x x x x x x x x x x'
  echo 'int list[] = {T(T(T(T(T(T(T(T(T(T(1 +))))))))))};'
} >include/bad.hpp
costs_one_file 'memory limit of 400 MB' --max-memory 400

mkfifo pipe
put include/bad.hpp '#include "../pipe"'
costs_one_file 'time limit' --timeout 2

{
  printf 'int deep = '
  printf -- '-!%.0s' {1..300000}
  echo '1;'
} >include/bad.hpp
costs_one_file 'crashed'

# Clang stops these by itself, at a limit of its own or of ours.
put include/bad.hpp '#include "/dev/zero"' '#error "end"'
holds '(rules | index("multiple-definition")) and ((rules | length) == 2 or (.unchecked | length) == 1)' include --timeout 5 --max-memory 400
put include/bad.hpp 'template <int N> struct endless : endless<N + 1> {};' 'endless<0> start;'
holds '(rules | index("not-self-contained")) or [.unchecked[].file] == ["include/bad.hpp"]' include
