#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Short sources that would grow without bound as calls are inlined and loops unrolled.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/../tools/check.sh"

# doublings N: functions of which f<N> makes 2 to the N calls.
doublings() {
   echo 'float f0(float x) { return x * x + 0.25; }'
   for ((i = 1; i <= $1; i++)); do
      echo "float f$i(float x) { return f$((i - 1))(f$((i - 1))(x)); }"
   done
}

program() {
   printf '[require]\nGLSL >= 1.10\n[vertex shader passthrough]\n'
   printf '[fragment shader]\n%s\n' "$@"
}

calling() {
   echo "void main() { gl_FragColor = vec4(f$1(gl_FragCoord.x)); }"
}

program "$(doublings 8 && calling 8)" >small.shader_test
expect 0 r600x compile --gpu turks --emit stats small.shader_test

program "$(doublings 60 && calling 60)" >one.shader_test
program "$(doublings 60)" "float f60(float x); $(calling 60)" >two.shader_test
for shaders in one two; do
   expect 1 r600x compile --gpu turks $shaders.shader_test
   contains stderr 'the fragment shader exceeds the limit of 1.5 million operations'
done

# Each loop would unroll to 6,000 operations, and the first of them do.
program "uniform vec4 u; void main() { vec4 v = gl_FragCoord;
   $(for _ in {1..40}; do echo 'for (int i = 0; i < 240; i++) v = ((v * v + u) * v + u) * v + u;'; done)
   gl_FragColor = v; }" >loops.shader_test
expect 0 r600x compile --gpu turks --emit stats loops.shader_test
contains stdout '^FS shader: .* 2[0-9] loops'
