#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# R600X_SKIP finds the pass and the shader behind a wrong picture, which a debug flag supplies.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/check.sh"

draw() {
   R600X_DEBUG=cpunsafe R600X_SKIP=$1 PIGLIT_DEFAULT_SIZE=32x32 r600x run --gpu turks -- \
      "$(echo /usr/lib/*/piglit/bin/shader_runner)" \
      "$root/tests/shaders/tcs-patch-output-copy-across-barrier.shader_test" -auto -fbo
}

expect 1 draw list
contains stderr '^r600x: running vliw_coalesce on shader [0-9a-f]{8}$'
mapfile -t shaders < <(sed -n 's/^r600x: running gtt_copy_prop on shader //p' stderr | sort -u)

expect 0 draw all
expect 1 draw llvm,vliw_pack
lacks stderr 'skipping gtt'
expect 0 draw gtt_copy_prop

# Of the shaders, in the order of their numbers, exactly one is to blame.
for shader in "${shaders[@]}"; do
   ! draw "gtt_copy_prop@$shader-$shader" >/dev/null 2>&1 || echo "$shader"
done >culprits
same <(wc -l <culprits) <(echo 1)

expect 1 draw gtt_copy_prop@half
contains stderr 'takes a range'
