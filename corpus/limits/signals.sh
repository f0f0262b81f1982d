# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# Else a background job would ignore SIGINT.
set -m
export TMPDIR=$PWD/tmp
mkdir tmp out
mkfifo pipe
printf '#pragma once\n// %0120000d\n' 0 >core.h
put include/fault.h '#pragma once' '#include "core.h"' 'int strong;'
put include/stuck.h '#pragma once' '#ifdef LIB_SLOW' '#include "../pipe"' '#endif'
mv core.h include

eventually() {
  for _ in {1..600}; do
    "$@" && return
    sleep 0.05
  done
  return 1
}
is_gone() { [[ $(ps -o stat= -p "$1" || true) != [^Z]* ]]; }
is_stuck() {
  for worker in $(pgrep -P "$main" -x hdrcheck-worker); do
    grep -qE 'wait_for_partner|fifo_open|pipe_' "/proc/$worker/wchan" && return
  done
  return 1
}
no_scratch() { test -z "$(ls -A tmp)"; }
start() {
  hdrcheck include --no-cache --format json=out/report.json "$@" &
  main=$!
  eventually is_stuck
}

for signal in INT TERM KILL; do
  start --write-baseline out/base.jsonl
  children=$(pgrep -P "$main")
  kill "-$signal" "$main"
  status=0
  wait "$main" || status=$?
  test "$status" = $((128 + $(kill -l "$signal")))
  for child in $children; do eventually is_gone "$child"; done
  eventually no_scratch
  # What was found so far is reported, and no baseline is written from it.
  if [[ $signal != KILL ]]; then
    jq -e '.summary.complete == false and [.findings[].rule] == ["multiple-definition"]' out/report.json
    rm out/report.json
  fi
  test -z "$(ls -A out)"
done

start
kill -KILL "$worker"
status=0
wait "$main" || status=$?
test "$status" = 2
jq -e '.unchecked == [{file: "include/stuck.h", reason: "with LIB_SLOW defined, its worker was killed"}] and (.findings | length) == 1' out/report.json
