# shellcheck shell=bash
# REQUIRES: fuzzers
# RUN: %bash
set -euxo pipefail

# The seeds, and each input that a fuzzer once found a fault with.
for folder in "$ROOT"/corpus/fuzz/Inputs/*; do
  HDRCHECK_FUZZ_READER=${folder##*/} hdrcheck-fuzz "$folder"/*
done
