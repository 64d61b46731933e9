#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# r600x shader-db and r600x bench.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/check.sh"

run() {
   r600x shader-db run --gpu turks --driver stock "$@"
}
shaders() {
   grep -h ' shader: ' "$@" | sort
}

expect 0 run -o whole
for stage in VS TCS TES GS FS CS; do
   contains whole "^shaders/.*\.shader_test - $stage shader: [0-9]+ dw, "
done
expect 0 run --shard 1/2 -o first
expect 0 run --shard 2/2 -j1 -o second
same <(shaders whole) <(shaders first second)
cat first second >joined
expect 0 r600x shader-db report whole joined --check
contains stdout ' 0 gained, 0 lost'
expect 1 r600x shader-db report whole first --check
contains stdout '^Lost'

# A worker that dies or hangs costs one program. Stock links the third and gives it no code.
mkdir tree
cp "$root/tests/shaders/vs-inputs-passed-through.shader_test" tree/z.shader_test
cp "$root/tests/shaders/fs-144-loop-carried-vectors.shader_test" tree/large.shader_test
echo 'not a shader' >tree/junk.shader_test
{
   printf '[require]\nGLSL >= 1.10\n[fragment shader]\nuniform float u;\nfloat f0(float x) { return x * u; }\n'
   for i in {1..24}; do
      echo "float f$i(float x) { return f$((i - 1))(f$((i - 1))(x)); }"
   done
   echo 'void main() { gl_FragColor = vec4(f24(u)); }'
} >tree/endless.shader_test
expect 1 run tree -j1 --timeout 2
contains stdout '^ERROR: tree/endless.shader_test: the compiler timed out'
contains stdout '^ERROR: tree/junk.shader_test: not a .shader_test'
contains stdout '^ERROR: tree/large.shader_test: the fragment shader linked but got no code'
contains stdout '^tree/z.shader_test - FS shader'

# Upstream's format has no heading. Names stay text in every output.
write_run() {
   printf '%s - FS shader: %s alu_groups\n' '=1+1,"<script>' "$1" 'b - c' 10
   echo 'Thread 0 took 0.25 seconds and compiled 2 shaders (not including SIMD16)'
}
write_run 10 >before
write_run 15 | sed 's/$/\r/' >after
expect 1 r600x shader-db report before after --check
contains stdout 'alu_groups +20 +25 +\+25.00%'
contains stderr 'alu_groups grew from 20 to 25'
expect 0 r600x shader-db report after before --check --format csv
contains stdout "^\"'=1\+1,\"\"<script>\",\"FS\",\".\",\"both\",15,10$"
expect 0 r600x shader-db report before after -o report.json
contains report.json '"path": "=1\+1,\\"<script>"'
expect 0 r600x shader-db report before after -o report.html
contains report.html '&#60;script&#62;'
lacks report.html '<script|https?:'

write_loops() {
   printf '%s - FS shader: %s alu_groups, %s loops\n' a "$1" "$2" b 10 1
   echo 'Thread 0 took 0.25 seconds'
}
expect 0 r600x shader-db report --same-loops <(write_loops 90 0) <(write_loops 5 1)
contains stdout '^1 shaders compared, 0 gained, 0 lost'

# Southern Islands has a format of its own, in which more waves are better.
write_gcn_run() {
   printf 'a - Shader Stats: VGPRS: %s Code Size: 80 Max Waves: %s (%s, W64)\n' "$1" "$2" PS 4 10 GS 4 10 GS
   echo 'Thread 0 took 0.25 seconds'
}
write_gcn_run 24 10 >gcn-before
write_gcn_run 32 8 >gcn-after
expect 1 r600x shader-db report gcn-before gcn-after --check
contains stdout 'VGPRS +32 +40 '
contains stderr 'Max Waves fell from 30 to 28'
rejects 'different families' r600x shader-db report before gcn-before

head -n 5 whole >lines
head -c 130 whole >bytes
sed 's/ on turks/ on cayman/' whole >cayman
sed 's/alu_groups/instructions/' before >other
rejects 'lines is truncated' r600x shader-db report whole lines
rejects 'truncated' r600x shader-db report whole bytes
rejects 'different families' r600x shader-db report whole cayman
rejects 'different families' r600x shader-db report before other
rejects 'no shader in common' r600x shader-db report whole before
rejects 'no shader statistics' r600x shader-db report whole tree/z.shader_test
rejects ':2: expected PATH' r600x shader-db report whole <(sed '2s/ - / ~ /' whole)
rejects 'NUL byte' r600x shader-db report whole <(sed '2s/ /\x00/' whole)
rejects 'K/N' run --shard 3/2
rejects 'cannot read nowhere' run nowhere

expect 0 r600x bench --gpu turks --rounds 1 --largest 1000 tree/z.shader_test
for row in 'link, total' 'another context' 'uniform update and draw' '1000 operations'; do
   contains stdout "$row +[0-9.]+ +[0-9.]+ .s +[0-9.]+$"
done
