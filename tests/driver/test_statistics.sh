#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The statistics that the driver reports, recounted from the uploaded bytes by the
# simulator's decoder, and again from the disassembler's listing.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/../tools/check.sh"

runner=$(dpkg-query -L piglit | grep -m1 '/bin/shader_runner$')

# Each is "dwords groups loops cf stack slots fetches gprs".
fields='\([0-9]*\) dw, \([0-9]*\) gprs, \([0-9]*\) alu_groups, \([0-9]*\) loops, \([0-9]*\) cf, '
fields+='\([0-9]*\) stack, \([0-9]*\) alu_slots,.* \([0-9]*\) fetches.*'

recount() {
   local counts gprs programs=0

   R600X_DEBUG=asm R600X_SIM_DEBUG=programs expect 0 \
      r600x run --gpu "$1" -- "$runner" "$root/tests/shaders/$2.shader_test" -auto -fbo
   sed -n "s/^; .S shader: $fields/\1 \3 \4 \5 \6 \7 \8 \2/p" stderr >reported
   sed -n "s/^r600x-sim: .S program: $fields/\1 \3 \4 \5 \6 \7 \8 \2/p" stderr >decoded

   # Registers that are loaded before the shader starts count even if it ignores them.
   while read -r counts; do
      gprs=$(sed -n "s/^${counts% *} //p" reported | sort -n | tail -n 1)
      [ "${gprs:--1}" -ge "${counts##* }" ] || fail "$2 on $1: nothing was reported as $counts"
      programs=$((programs + 1))
   done <decoded
   ((programs >= 2)) || fail "$2 on $1: only $programs programs ran"

   awk '/^; .S shader: / { groups += $8; cf += $12 }
        /^ +[0-9]+ +[xyzwt]: / { groups-- }
        /^[0-9][0-9][0-9][0-9] / { cf-- }
        END { exit groups || cf }' stderr || fail "$2 on $1: the listing has other counts"
}

for chip in rv670 rv770 turks cayman; do
   for shader in vs-inputs-passed-through fs-nesting-18-ifs-and-loops fs-144-loop-carried-vectors \
      fs-derivatives-after-reconvergence fs-array-48-adjacent-indirect-access; do
      recount $chip $shader
   done
done
