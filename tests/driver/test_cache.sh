#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Whatever happens to the disk cache costs a recompile and nothing else.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/../tools/check.sh"
export MESA_SHADER_CACHE_DISABLE=false MESA_SHADER_CACHE_SHOW_STATS=true

# draws [PREFIX...]: the results are right, and the code is what it is without a cache.
draws() {
   expect 0 "$@" r600x run --gpu turks -- link_and_draw
   grep ' shader: ' stdout >statistics
   same statistics uncached
}

# r600's own cache, which r600x discards, reports no hits and no misses.
is_warm() {
   draws
   contains stdout 'hits = [1-9][0-9]*, misses = 0$'
}

recovers() {
   draws
   contains stdout 'misses = [1-9]'
}

overwrite() {
   printf 'damage' | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

entries() {
   find cache -type f -path '*/[0-9a-f][0-9a-f]/*'
}

# After the driver's name comes the kind of an entry, which is 0 for all but Mesa's programs.
is_machine_code() {
   local name
   name=$(grep -aboP -m1 'r600x [ -~]*' "$1" | head -n 1)
   local offset=${name%%:*} text=${name#*:}
   (($(od -An -tu4 -N4 -j $((offset + ${#text} + 10)) "$1") == 0))
}

MESA_SHADER_CACHE_DISABLE=true expect 0 r600x run --gpu turks -- link_and_draw
grep ' shader: ' stdout >uncached
contains uncached '^TES shader'
[ ! -e cache ] || fail 'a disabled cache was written'

# Two processes fill it at once.
r600x run --gpu turks -- link_and_draw >other 2>&1 &
draws
wait $! || fail 'the other process failed'
is_warm

# Another chip and other debug flags have entries of their own.
expect 0 r600x run --gpu cayman -- link_and_draw
lacks stdout 'misses = 0.*hits = [1-9]|hits = [1-9].*misses = 0'
R600X_DEBUG=nopack expect 0 r600x run --gpu turks -- link_and_draw
grep ' shader: ' stdout | cmp -s - uncached && fail 'a debug flag was ignored'
is_warm

database=$(find cache -name mesa_cache.db -size +1 | head -n 1)
overwrite "$database" 1000
recovers
truncate -s 2000 "$database"
recovers

# Root writes to anything unless it gives that up.
chmod -R a-w cache
if ((EUID)); then draws; else draws setpriv --bounding-set -dac_override --inh-caps -dac_override; fi
chmod -R u+w cache

find cache -name mesa_cache.db -exec ln -sf /dev/full {} \;
recovers

# With a file for each entry, every one can be spoiled.
rm -r cache
export MESA_DISK_CACHE_MULTI_FILE=true
draws
is_warm
cp -r cache sound
spoil() {
   rm -r cache
   cp -r sound cache
   for entry in $(entries); do
      if is_machine_code "$entry"; then "$@" "$entry"; fi
   done
   diff -rq sound cache >/dev/null && fail 'no entry was spoiled'
   draws
}
damage() {
   overwrite "$1" $(($(stat -c %s "$1") - 20))
}
spoil damage
spoil truncate -s -10
spoil truncate -s 0
for entry in $(cd sound && find . -type f -path '*/[0-9a-f][0-9a-f]/*'); do
   is_machine_code "sound/$entry" && foreign=sound/$entry
done
spoil cp "$foreign"
