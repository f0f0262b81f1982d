# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put one/include/a.h '#pragma once' 'struct twin { int x; };' '#ifdef LIB_OLD' 'gone old(void);' '#endif'
put one/include/b.h '#pragma once' 'struct twin { int y; };'
for i in {1..12}; do put "one/include/c$i.h" '#pragma once' "int c$i(void);"; done
for name in k l; do put "one/src/$name.cpp" '#include <sycl/sycl.hpp>' "void $name(sycl::queue &q) { q.single_task<class fill>([] {}); }"; done
cp -r one two
sleep 0.05
check() { exits "${status:-0}" hdrcheck include src --no-cache "$@" -- -isystem "$MOCK_SYCL"; }
cd one
status=1 check --format json=../whole.json
for i in 1 2 3; do check --shard "$i/3=../$i.shard"; done

cd ../two
status=1 check --merge=../{1,2,3}.shard --format json=../merged.json
jq -se '(map(del(.summary)) | .[0] == .[1]) and .[1].summary.parses * 2 < .[0].summary.parses
  and any(.[1].findings[]; .rule == "kernel-name-conflict")' ../whole.json ../merged.json

refused() { refuses "$1" include src "${@:2}" -- -isystem "$MOCK_SYCL"; }
refused 'shard 2/3 is missing' --merge=../{1,3}.shard
refused 'is a second 1/3' --merge=../{1,1,2,3}.shard
refused 'not a file that can be read' --merge=../{1,2,4}.shard
head -c -1 ../3.shard >../cut.shard
refused 'cut.shard is damaged' --merge=../{1,2,cut}.shard
check --shard 2/2=../half.shard
refused 'is 2/2' --merge=../{1,half}.shard
refused 'other options' --merge=../{1,2,3}.shard --no-discover
echo 'int more(void);' >>include/c1.h
refused 'other files' --merge=../{1,2,3}.shard
refused '--shard takes I/N=FILE' --shard 4/3=x
refused 'a shard only writes its file' --shard 1/3=x --fix
