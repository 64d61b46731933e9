#!/usr/bin/env bash
# Brings the patched Mesa tree and the build up to date. Arguments are ninja targets,
# or --runtime for all that the r600x program needs. Every step can be interrupted.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
cd "$root"
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 PATH=/usr/bin:$PATH
mesa=subprojects/$(sed -n 's/^directory = //p' subprojects/mesa.wrap)

# Shows a command's output only if it fails.
quietly() {
   "$@" >build/.step.log 2>&1 || {
      tail -n 30 build/.step.log >&2
      return 1
   }
}

# Meson ignores edited patches. Extract afresh and copy only the files that
# differ, so that an edit rebuilds no more than it must.
patch_mesa() {
   local stamp fresh=build/fresh/subprojects
   stamp=$(cat subprojects/mesa.wrap subprojects/packagefiles/mesa/* | sha256sum)
   [ "$stamp" != "$(cat "$mesa/.stamp" 2>/dev/null)" ] || return 0

   scripts/setup.sh tarball
   echo "r600x: unpacking and patching Mesa" >&2
   rm -rf build/fresh
   mkdir -p $fresh subprojects/packagecache
   touch build/fresh/meson.build
   ln -s "$root"/subprojects/{mesa.wrap,packagefiles,packagecache} $fresh
   quietly meson subprojects download --sourcedir build/fresh
   rsync -rlpc --delete "build/fresh/$mesa/" "$mesa/"
   rm -rf build/fresh
   echo "$stamp" >"$mesa/.stamp"
}

# Meson reads a subproject's default options only once, so changed ones are passed again.
configure() {
   local options
   mapfile -t options < <(sed -n "/^mesa = subproject/,/^)/s/^ *'\(.*=.*\)',$/-Dmesa:\1/p" meson.build)

   if [ ! -e build/build.ninja ]; then
      echo "r600x: configuring; the first build takes about ten minutes on two cores" >&2
      rm -rf build/meson-private
      quietly meson setup build --native-file scripts/native.ini
   elif [ "${options[*]}" != "$(cat build/.options 2>/dev/null)" ]; then
      quietly meson configure build "${options[@]}"
   fi
   echo "${options[*]}" >build/.options
   quietly ninja -C build build.ninja
}

# Passes on errors and the warnings of our own files, and thins out the progress lines.
tidy_ninja_output() {
   local line show=true reported=$SECONDS
   while IFS= read -r line; do
      if [[ $line =~ ^\[[0-9]+/[0-9]+\] ]]; then
         [[ $line == *\ subprojects/* && $line != *.._src_* ]] && show=false || show=true
         if [ -t 2 ]; then
            printf 'r600x: building %s\033[K\r' "${BASH_REMATCH[0]}"
         elif ((SECONDS - reported >= 20)); then
            echo "r600x: building ${BASH_REMATCH[0]}"
            reported=$SECONDS
         fi
      elif [[ $line == *FAILED:* || $line == ninja:\ *error* ]]; then
         show=true
         echo "$line"
      elif $show && [[ $line != ninja:* && $line != ccache\ * ]]; then
         echo "$line"
      fi
   done >&2
   [ ! -t 2 ] || printf '\033[K' >&2
}

# What the r600x program loads is linked into one folder beside it.
build_runtime() {
   local library name runtime=build/src/tools/runtime
   local libraries=(
      "$mesa/src/amd/drm-shim/libamdgpu_noop_drm_shim.so"
      "$mesa/src/amd/drm-shim/libradeon_noop_drm_shim.so"
      "$mesa/src/egl/libEGL_mesa.so.0.0.0"
      "$mesa/src/gallium/targets/dri/libgallium-${mesa##*-}.so"
      "$mesa/src/gbm/backends/dri/dri_gbm.so"
      "$mesa/src/gbm/libgbm.so.1.0.0"
      "$mesa/src/glx/libGLX_mesa.so.0.0.0"
      src/amd/sim/display/libr600x_display.so
      src/amd/sim/libr600x_sim.so
      src/tools/libGLX_r600x_frames.so.0.0.0
   )

   touch build/.started
   ninja -C build src/tools/r600x "${libraries[@]}" | tidy_ninja_output

   mkdir -p $runtime/drirc.d
   for library in "${libraries[@]}"; do
      name=${library##*/}
      ln -sfT "../../../$library" "$runtime/${name%.0.0}"
   done
   ln -sfr "build/$mesa/src/egl/50_mesa.json" $runtime
   ln -sfr src/tools/frames/frames.json $runtime
   ln -sfr "$mesa/src/util/00-mesa-defaults.conf" $runtime/drirc.d
   ln -sfT ../../../../tests/piglit $runtime/expectations
   ln -sfT ../../../../shader-db/shaders $runtime/shaders
   ln -sfT ../../../../src/tools/demo/shaders $runtime/demo
   ln -sfT ../../../../src/tools/self_check/steps $runtime/self-check
   mv build/.started build/.up-to-date
}

mkdir -p build
exec 9>>build/.lock
flock -n 9 || {
   echo "r600x: waiting for another build" >&2
   flock 9
}

scripts/setup.sh build
patch_mesa
configure
if [ "${1-}" = --runtime ]; then
   build_runtime
else
   ninja -C build "$@" >&2
fi
