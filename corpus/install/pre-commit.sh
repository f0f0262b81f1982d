# shellcheck shell=bash
# REQUIRES: pre-commit, slow
# RUN: %bash
set -euxo pipefail

export PRE_COMMIT_HOME=$PWD/home
git init -q hooks
cp "$ROOT/.pre-commit-hooks.yaml" hooks
git -C hooks add -A
git -C hooks commit -qm hooks
git init -q project
cd project
put .hdrcheck.yaml 'paths: [include]'
put include/a.h '#pragma once'
git add -A
pre-commit try-repo ../hooks hdrcheck | grep Passed
echo 'int strong;' >>include/a.h
git add -A
exits 1 pre-commit try-repo ../hooks hdrcheck >../out.txt
grep -F '[multiple-definition]' ../out.txt
