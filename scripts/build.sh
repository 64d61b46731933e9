#!/usr/bin/env bash
# Brings the patched Mesa tree and the build up to date. Arguments are ninja targets.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
cd "$root"
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 PATH=/usr/bin:$PATH
mkdir -p build
exec 9>build/.lock
flock 9

# Meson ignores edited patches. Extract afresh and copy only the files that
# differ, so that an edit rebuilds no more than it must.
tree=subprojects/mesa-25.0.7
stamp=$(cat subprojects/mesa.wrap subprojects/packagefiles/mesa/* | sha256sum)
if [ "$stamp" != "$(cat $tree/.stamp 2>/dev/null)" ]; then
   fresh=build/fresh/subprojects
   rm -rf build/fresh
   mkdir -p $fresh
   touch build/fresh/meson.build
   ln -s "$root"/subprojects/{mesa.wrap,packagefiles,packagecache} $fresh
   meson subprojects download --sourcedir build/fresh >&2
   rsync -rlpc --delete "build/fresh/$tree/" $tree/
   rm -rf build/fresh
   echo "$stamp" >$tree/.stamp
fi

[ -e build/build.ninja ] || meson setup build --native-file scripts/native.ini >&2
ninja -C build "$@" >&2
