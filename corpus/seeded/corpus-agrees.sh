# shellcheck shell=bash
# REQUIRES: slow
# RUN: %bash
set -euxo pipefail

# Each tree of the corpus gives the same findings plainly, shared, cold, warm and at another -j.
trees=0
for test in "$ROOT"/corpus/*/*.test; do
  if grep -q REQUIRES "$test" || ! grep -q '^#--- include/' "$test"; then continue; fi
  split-file "$test" "tree$((++trees))"
  pushd "tree$trees"
  sleep 0.02
  findings() { { hdrcheck include --format json "$@" -- -isystem "$MOCK_SYCL" -isystem sdk || true; } | jq -e '.findings, .unchecked'; }
  findings --no-share --no-cache -j1 >plain.json
  findings -j3 | cmp - plain.json
  findings | cmp - plain.json
  popd
done
test "$trees" -gt 30
