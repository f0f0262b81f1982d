# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

git init -q repo
cd repo
check() { holds "$1" include src --changed-since main -- -isystem "$MOCK_SYCL"; }
put include/old.hpp '#pragma once' 'int old_fault;' 'struct twin {};'
put include/base.hpp '#pragma once' 'struct base {};'
put include/user.hpp '#pragma once' '#include "base.hpp"' 'base make();'
put src/a.cpp '#include <sycl/sycl.hpp>' 'void a(sycl::queue &q) { q.single_task<class K>([] {}); }'
git add -A
git commit -qm base
git checkout -qb topic
check 'rules == [] and .summary.headers == 0 and .summary.complete'

put 'include/new é.hpp' '#pragma once' 'struct twin {};'
check 'rules == ["redefinition"] and .summary.headers == 1'
git clean -qf

put src/b.cpp '#include <sycl/sycl.hpp>' 'void b(sycl::queue &q) { q.single_task<class K>([] {}); }'
git add src
git commit -qm kernel
check 'rules == ["kernel-name-conflict"]'
git reset -q --hard main

git rm -q include/base.hpp
check 'rules == ["not-self-contained"] and .findings[0].location.file == "include/user.hpp"'
git reset -q --hard

echo 'discover: true' >.hdrcheck.yaml
check 'rules == ["multiple-definition"] and .summary.headers == 3'
rm .hdrcheck.yaml

refuses "git knows no commit 'absent'; fetch it first" include --changed-since absent
refuses 'git knows no commit' include --changed-since --output=written
git commit -q --allow-empty -m ahead
git clone -q --depth 1 --no-single-branch "file://$PWD" ../shallow
cd ../shallow
refuses 'git fetch --unshallow' include --changed-since origin/main
rm -rf .git
refuses 'not a git repository' include --changed-since main
