#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# An installation stands alone, and leaves nothing behind when removed.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/check.sh"

prefix="$PWD/a prefix"
expect 0 "$root/scripts/install.sh" --prefix "$prefix"
expect 0 find "$prefix" -type l -not -path '*/bin/r600x'
same stdout /dev/null
contains "$prefix/share/man/man1/r600x.1" 'shader-db report'
contains "$prefix/share/man/man1/r600x.1" 'Spill every value'

LD_DEBUG=files expect 0 "$prefix/bin/r600x" demo --gpu turks --size 16x16
contains stdout '^Renderer: .*r600x'
contains stderr "calling init: $prefix/lib/r600x/runtime/libgallium"
expect 1 grep -F "$root/" stderr

expect 0 "$root/scripts/install.sh" --prefix "$prefix" --uninstall
expect 0 find "$prefix" -not -type d
same stdout /dev/null
