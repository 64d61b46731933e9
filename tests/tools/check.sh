# SPDX-License-Identifier: MIT
# shellcheck shell=bash
# Sourced by the tests of commands, which then run in a scratch folder with the
# program under test as `r600x`. A failed check is reported, and the test goes on.
set -u
root=$(cd "$(dirname "$0")/../.." && pwd)
PATH=$(dirname "$(realpath "$1")"):$(dirname "$(realpath "$2")"):$PATH
scratch=$(mktemp -d)
failures=0
export root MESA_SHADER_CACHE_DIR=$scratch/cache
trap 'status=$?; rm -rf "$scratch"; exit $((status || failures))' EXIT
unset DISPLAY WAYLAND_DISPLAY
cd "$scratch" || exit

fail() {
   failures=$((failures + 1))
   echo "FAILED at line ${BASH_LINENO[-2]}: $*"
   tail -n 15 stdout stderr
}

# expect STATUS COMMAND...: runs the command into the files stdout and stderr.
expect() {
   local wanted=$1
   shift
   "$@" >stdout 2>stderr
   local got=$?
   [ "$got" = "$wanted" ] || fail "$* exited with $got, not $wanted"
}

# contains FILE REGEX
contains() {
   grep -qE -- "$2" "$1" || fail "$1 lacks /$2/"
}

lacks() {
   ! grep -qE -- "$2" "$1" || fail "$1 has /$2/"
}

same() {
   diff "$1" "$2" || fail "$1 and $2 differ"
}

# rejects REGEX COMMAND...: the command stops with this message.
rejects() {
   expect 2 "${@:2}"
   contains stderr "^r600x: .*$1"
}
