# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# Every rule has its file, its explanation, and a folder with faults and with legal look-alikes.
hdrcheck --list-rules >rules.txt
test "$(wc -l <rules.txt)" = "$(find "$ROOT/rules" -maxdepth 1 -name '*.c' ! -name rule.c ! -name finding.c | wc -l)"
while read -r rule _; do
  test -f "$ROOT/rules/$rule.c"
  test "$(hdrcheck --explain "$rule" | wc -w)" -gt 40
  test -f "$ROOT/corpus/$rule/legal.test"
  grep -E 'CHECK: .*(error|warning|note):' "$ROOT/corpus/$rule"/*.test >/dev/null
done <rules.txt
