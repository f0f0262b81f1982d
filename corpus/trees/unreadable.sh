# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/fine.h '#pragma once'
echo 'int f(void);' | iconv -t UTF-16 >include/wide.h
head -c 100 /bin/sh >include/binary.h
ln -s absent include/dangling.h
mkfifo include/pipe.h
exits 2 hdrcheck include >out.txt
grep 'include/wide.h: error: not checked: .*UTF-16' out.txt
grep 'include/binary.h: error: not checked: .*binary' out.txt
grep 'include/dangling.h: error: not checked: cannot be read' out.txt
grep 'include/pipe.h: error: not checked: is not a regular file' out.txt

put locked/a.h '#pragma once'
chmod 0 locked/a.h
# Without these two capabilities, root too is bound by a file's mode.
as_user=()
[ "$(id -u)" != 0 ] || as_user=(setpriv '--bounding-set=-dac_override,-dac_read_search')
exits 2 "${as_user[@]}" hdrcheck locked >out.txt
grep 'locked/a.h: error: not checked: cannot be read: Permission denied' out.txt
