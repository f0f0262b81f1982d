# shellcheck shell=bash
# RUN: %bash
# The manual shows the table of conventions as it is.
set -euxo pipefail

"$ROOT/scripts/conventions-page" | diff - "$ROOT/docs/conventions.md"
