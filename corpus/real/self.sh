# shellcheck shell=bash
# REQUIRES: slow
# RUN: %bash
set -euxo pipefail

cd "$ROOT"
holds 'rules == [] and .summary.complete and .summary.headers > 50' -p "$BUILD"
