#!/usr/bin/env bash
# Runs clang-format, clang-tidy and shellcheck on the named files and folders,
# or on the whole tree. Needs a configured build.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
database=$root/build/lint
passed=${XDG_CACHE_HOME:-$HOME/.cache}/r600x-lint

# clang-tidy is slow, so a pass is remembered under the hash of all that it read:
# its configuration, the file, and the project's headers that the file includes.
tidy() {
   local key
   key=$({
      cat .clang-tidy
      headers_of "$1" | xargs cat
   } | sha256sum)
   key=$passed/${key%% *}
   [ -e "$key" ] && return
   if ! grep -qF "\"file\": \"../$1\"" "$database/compile_commands.json"; then
      echo "$1: no meson.build lists this file"
      return 1
   fi
   clang-tidy-19 --quiet -p "$database" "$1" 2> >(grep -v ' generated\.$' >&2) || return 1
   touch "$key"
}

headers_of() {
   local folders
   mapfile -t folders < <(find shader-db src tests -type d -printf '-I%p\n')
   cc -MM -MG "${folders[@]}" "$1" 2>/dev/null | grep -oE '\b(shader-db|src|tests)/[^ ]+' |
      while read -r file; do [ ! -e "$file" ] || echo "$file"; done
}

if [ "${1-}" = --tidy ]; then
   tidy "$2"
   exit
fi

[ $# -gt 0 ] || set -- "$root"/{r600x,.ci,scripts,shader-db,src,tests}
mapfile -t paths < <(realpath --relative-to="$root" -- "$@")
cd "$root"
list() { find "${paths[@]}" -type f \( "$@" \) -print0; }

# Only our own entries: clang-tidy parses the whole database for every file.
mkdir -p "$database" "$passed"
awk 'BEGIN { RS = "\n  },?"; print "[" }
     /"file": "\.\.\/(shader-db|src|tests)\// {
        match($0, /"file": "[^"]*"/)
        if (seen[substr($0, RSTART, RLENGTH)]++) next
        sub(/^\[/, ""); printf "%s%s}", n++ ? "," : "", $0
     }
     END { print "]" }' build/compile_commands.json >"$database/commands.$$"
mv "$database/commands.$$" "$database/compile_commands.json"

status=0
list -name '*.[ch]' | xargs -0r clang-format-19 --dry-run --Werror || status=1
list -name '*.sh' -o -path r600x -o -path .ci/run | xargs -0r shellcheck -x || status=1
list -name '*.c' | xargs -0r -n1 -P"${JOBS:-$(nproc)}" scripts/lint.sh --tidy || status=1
exit $status
