#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# r600x compile.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/check.sh"

compile() {
   r600x compile --gpu turks "$@"
}

echo 'varying vec4 v; void main() { gl_Position = gl_Vertex; v = gl_Vertex.wzyx; }' >a.vert
echo 'varying vec4 v; void main() { gl_FragColor = sqrt(v); }' >a.frag
printf 'FRAG\nDCL IN[0], GENERIC[0], PERSPECTIVE\nDCL OUT[0], COLOR\nSQRT OUT[0], IN[0].xxxx\nEND\n' >a.tgsi
printf '[require]\nGLSL >= 1.10\n\n[vertex shader]\n%s\n[fragment shader]\n%s\n' \
   "$(<a.vert)" "$(<a.frag)" >a.shader_test

for file in a.frag a.tgsi a.shader_test; do
   expect 0 compile $file --emit tgsi
   contains stdout 'SQRT'
   expect 0 compile $file --emit llvm
   contains stdout '^define '
   expect 0 compile $file
   contains stdout 'SQRT_IEEE'
   same stderr /dev/null
   expect 0 compile $file --emit stats
   contains stdout '^FS shader: [0-9]+ dw, [0-9]+ gprs, [0-9]+ alu_groups'
done

# Two stages make one program, and a file from Windows gives the same code.
mv stdout clean
expect 0 compile --emit stats a.vert a.frag
same stdout clean
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' a.shader_test; } >windows.shader_test
iconv -t UTF-16 a.shader_test >wide.shader_test
for file in windows.shader_test wide.shader_test; do
   expect 0 compile --emit stats $file
   same stdout clean
done

sed 's/sqrt(v)/undeclared/' a.shader_test >bad.shader_test
expect 1 compile bad.shader_test
contains stderr '^bad.shader_test:7:[0-9]+: error: .undeclared'
sed 's/SQRT/NONSENSE/' a.tgsi >bad.tgsi
expect 1 compile bad.tgsi
contains stderr 'bad.tgsi: '
expect 1 r600x compile --gpu rv770 "$root/shader-db/shaders/compute/gravity.shader_test"
contains stderr 'requires GLSL 4.30'

cp a.frag a.glsl
rejects 'stage as the suffix' compile a.glsl
rejects 'cannot read missing.frag' compile missing.frag
rejects "'spirv' for --emit" compile a.frag --emit spirv
