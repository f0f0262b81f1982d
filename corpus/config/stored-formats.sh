# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# Files that release 0.1 read or wrote. They must open whole in every later release: add new
# folders beside this one, and do not edit it.
cp -r "$ROOT/corpus/config/Inputs/version-1/." .
holds 'rules == [] and .coverage.accepted == 4 and .summary.complete'
echo '{"hdrcheck-baseline":1}' >none.jsonl
holds '(rules | length) == 4' --baseline none.jsonl
