#!/usr/bin/env bash
# Brings the patched Mesa tree and the build up to date. Arguments are ninja targets,
# or --runtime for all that the r600x program needs.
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
if [ "${1-}" != --runtime ]; then
   exec ninja -C build "$@" >&2
fi

# What the r600x program loads, linked into one folder beside it.
mesa=subprojects/mesa-25.0.7/src
libraries=(
   "$mesa/amd/drm-shim/libradeon_noop_drm_shim.so"
   "$mesa/egl/libEGL_mesa.so.0.0.0"
   "$mesa/gallium/targets/dri/libgallium-25.0.7.so"
   "$mesa/gbm/backends/dri/dri_gbm.so"
   "$mesa/gbm/libgbm.so.1.0.0"
)
! grep -q r600x_sim src/amd/sim/meson.build || libraries+=(src/amd/sim/libr600x_sim.so)
touch build/.started
ninja -C build src/tools/r600x "${libraries[@]}" >&2

runtime=build/src/tools/runtime
mkdir -p $runtime/drirc.d
for library in "${libraries[@]}"; do
   name=${library##*/}
   ln -sfrT "build/$library" "$runtime/${name%.0.0}"
done
ln -sfr "build/$mesa/egl/50_mesa.json" $runtime
ln -sfr "$mesa/util/00-mesa-defaults.conf" $runtime/drirc.d
ln -sfrT tests/piglit $runtime/expectations
ln -sfrT shader-db/shaders $runtime/shaders
mv build/.started build/.up-to-date
