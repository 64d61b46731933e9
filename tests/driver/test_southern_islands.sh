#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Southern Islands on both kernel drivers: Mesa's no-op device is amdgpu, and the simulator radeon.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/../tools/check.sh"

extensions() {
   grep -oE 'GL_[A-Za-z0-9_]+' stdout | sort -u
}

for device in 'pitcairn --noop' tahiti hainan; do
   read -ra gpu <<<"--gpu $device"
   expect 0 r600x run "${gpu[@]}" --driver stock -- r600x piglit-probe
   extensions >stock
   expect 0 r600x run "${gpu[@]}" -- r600x piglit-probe
   contains stdout '^context 0 460 460 '
   contains stdout '^context 1 460 460 .*GL_ARB_gl_spirv'
   contains stdout '^context 2 320 320 '
   for missing in $(extensions | comm -13 - stock); do
      contains "$root/docs/southern-islands.md" "\`${missing#GL_}\`"
   done
done

compile() {
   r600x compile --gpu pitcairn --noop "$@"
}

echo 'varying vec4 v; void main() { gl_FragColor = sqrt(v); }' >a.frag
printf 'FRAG\nDCL IN[0], GENERIC[0], PERSPECTIVE\nDCL OUT[0], COLOR\nSQRT OUT[0], IN[0].xxxx\nEND\n' >a.tgsi
for file in a.frag a.tgsi; do
   expect 0 compile $file --emit tgsi
   contains stdout SQRT
   expect 0 compile $file --emit llvm
   contains stdout '^define amdgpu_ps '
   expect 0 compile $file --emit asm
   contains stdout v_sqrt_f32
   same stderr /dev/null
   expect 0 compile $file --emit stats
   contains stdout '^Shader Stats: SGPRS: [0-9]+ VGPRS: [0-9]+ Code Size: [0-9]+ '
done

cat >huge.frag <<'END'
#version 130
uniform int i, j;
void main() { vec4 a[9000]; a[i] = gl_FragCoord; a[i + j] = -gl_FragCoord; gl_FragColor = a[j]; }
END
expect 1 compile huge.frag
contains stderr 'does not fit this chip: LLVM: .*stack frame size'

# The disk cache is filled by stock, then by r600x, and then serves r600x.
for driver in stock r600x r600x; do
   expect 0 r600x demo --gpu verde --driver $driver
done

# LLVM leaves out wait states in these: after it reloads a descriptor, and before a message.
expect 0 r600x piglit quick_shader --gpu tahiti -t '@vs-op-div-i64vec2-int64_t$' -o reload
contains stdout '^1 passed'
expect 0 r600x piglit quick_gl --gpu tahiti -t '@geometry@end-primitive 130$' -o message
contains stdout '^1 passed'
