#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# fuzz_simulator.sh R600X LIBRARY COUNT CHIP...: damages each submission of each step of the
# self-check COUNT times. LIBRARY is libfuzz_submissions.so.
set -u
program=$(realpath "$1") library=$(realpath "$2") status=0

for chip in "${@:4}"; do
   for step in "${program%/*}"/runtime/self-check/*; do
      # shellcheck disable=SC2016
      FUZZ_COUNT=$3 MESA_SHADER_CACHE_DISABLE=true "$program" run --gpu "$chip" -- bash -c \
         'LD_LIBRARY_PATH+=:${1%/*} LD_PRELOAD=${1##*/}:$LD_PRELOAD exec "$2" self-check-worker "$3"' \
         - "$library" "$program" "$step" >/dev/null
      [[ $? == @(0|77) ]] || { echo "FAILED: ${step##*/} on $chip" && status=1; }
   done
done
exit $status
