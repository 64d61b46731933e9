#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Copy propagation in the tessellation stages, judged by what the shaders draw.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/../tools/check.sh"

shaders=$root/tests/shaders

for mode in '' cpnotess cpnooutputs; do
   R600X_DEBUG=$mode expect 0 r600x piglit --gpu turks -o "results$mode" "$shaders"/t[ce]s-*
done

# Forwarding a read of an output moves it past another invocation's store.
R600X_DEBUG=cpunsafe expect 1 r600x piglit --gpu turks -v "$shaders"/tcs-patch-output-copy-*
contains stdout 'Observed: 191 255 191 255'

# tgsi_length MODE STAGE FILE
tgsi_length() {
   R600X_DEBUG=$1 r600x compile --gpu turks --emit stats "$3" |
      sed -n "s/^$2 shader: .* \([0-9]*\) tgsi.*/\1/p"
}

for stage in TCS TES; do
   file=$shaders/tes-indirect-2d-input-copy-chain.shader_test
   expect 0 test "$(tgsi_length '' $stage "$file")" -lt "$(tgsi_length cpnotess $stage "$file")"
done
