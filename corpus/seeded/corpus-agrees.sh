# shellcheck shell=bash
# REQUIRES: slow
# RUN: %bash
set -euxo pipefail

findings() {
  local status=0
  hdrcheck include --format json=report.json "$@" -- -isystem "$MOCK_SYCL" -isystem sdk >/dev/null || status=$?
  jq -e --argjson status "$status" '$status, .findings, .unchecked' report.json
  rm report.json
}

# Each tree of the corpus gives the same findings and status plainly, shared, cold, warm and at another -j.
trees=0
for test in "$ROOT"/corpus/*/*.test; do
  if grep -q REQUIRES "$test" || ! grep -q '^#--- include/' "$test"; then continue; fi
  split-file "$test" "tree$((++trees))"
  pushd "tree$trees"
  sleep 0.02
  findings --no-share --no-cache -j1 >plain.json
  findings -j3 | cmp - plain.json
  findings | cmp - plain.json
  popd
done
test "$trees" -gt 30
