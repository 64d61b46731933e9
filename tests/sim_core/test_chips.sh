#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The simulator as a program sees it: every chip, its reports, and a run that it stops.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/../tools/check.sh"

# A test whose pixels count from 0 to $1.
counting_test() {
   cat <<END
[require]
GLSL >= 1.10
SIZE 4 4
[vertex shader passthrough]
[fragment shader]
uniform float end;
void main()
{
   float count = 0.0;
   while (count != end)
      count += 1.0;
   gl_FragColor = vec4(0.0, count / end, 0.0, 1.0);
}
[test]
uniform float end $1
draw rect -1 -1 2 2
probe all rgba 0.0 1.0 0.0 1.0
END
}

counting_test 10 >10.shader_test
mapfile -t chips < <(sed -n 's/^CHIPSET(.*, *\(.*\))$/\1/p' \
   "$root"/subprojects/mesa-*/include/pci_ids/r600_pci_ids.h | sort -u)
expect 0 test ${#chips[@]} -ge 25
chips+=(tahiti pitcairn verde oland hainan)
for chip in "${chips[@]}"; do
   for driver in r600x stock; do
      expect 0 r600x piglit --gpu "$chip" --driver $driver 10.shader_test
      contains stdout '^1 passed, 0 failed$'
   done
done

counting_test -1 >endless.shader_test
expect 1 r600x piglit --gpu turks --verbose endless.shader_test
contains stdout 'violation \[gpu-reset\] on turks, PS at 0x'
contains stdout 'exited with status 86'
read -r _ shader_runner _ < <(grep '^Command:' stdout)

# Each turn of the loop is counted, and costs the same.
groups=()
for end in 10 20 30; do
   counting_test $end >cost.shader_test
   expect 0 r600x run --gpu turks -- env R600X_SIM_DEBUG=cost "$shader_runner" cost.shader_test -auto -fbo
   contains stderr 'cost PS [0-9a-f]{16}: 1 waves, 16 lanes, [0-9]+ alu_groups, 0 fetches, [0-9]+ cf'
   groups+=("$(sed -n 's/.*cost all total.* \([0-9]*\) alu_groups.*/\1/p' stderr)")
done
expect 0 test $((groups[1] - groups[0])) -ge 10
expect 0 test $((groups[1] - groups[0])) -eq $((groups[2] - groups[1]))

expect 0 r600x run --gpu turks -- env R600X_SIM_DEBUG=trace "$shader_runner" 10.shader_test -auto -fbo
contains stderr 'PS at 0x[0-9a-f]+, dword [0-9]+: LOOP_END in lanes 0xf+$'
contains stderr 'R[0-9]+\.[xyzw] = 0x40e00000 \(7\)'
