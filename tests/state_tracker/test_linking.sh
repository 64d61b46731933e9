#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The programs in shaders/ draw right, and this is what is left of their varyings.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/../tools/check.sh"
shaders=$root/tests/state_tracker/shaders

# inputs CHIP NAME LINE...: the generic inputs that the fragment shader declares.
inputs() {
   expect 0 r600x compile --gpu "$1" --emit tgsi "$shaders/$2.shader_test"
   sed -n '/^FRAG/,/END/s/^DCL IN\[[0-9]*\]\(.*\), GENERIC\[\([0-9]*\)\],/\2\1/p' stdout >got
   printf '%s\n' "${@:3}" >wanted
   same got wanted
}

inputs turks propagated '0.xy PERSPECTIVE'
# R700 interpolates for nothing, so it keeps the multiply-adds in the vertex shader.
inputs rv770 propagated '0 PERSPECTIVE' '1.xy PERSPECTIVE'
inputs turks interpolation '0.xy PERSPECTIVE' '1.x CONSTANT' '2 PERSPECTIVE' '3 PERSPECTIVE' \
   '4.x LINEAR'
inputs turks geometry '0.xy PERSPECTIVE'
inputs turks captured '0.x PERSPECTIVE' '1.z PERSPECTIVE'
inputs turks separate '3.yw PERSPECTIVE'

expect 0 r600x piglit "$shaders" --gpu rv770
for target in --gpu=turks --driver=softpipe --driver=softpipe-tgsi; do
   expect 0 r600x piglit "$shaders" "$target" -o "results$target"
   contains stdout '^6 passed, 0 failed'
done
