#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Stands in for piglit's shader_runner. Each test does what its file's name says.
echo "$*" >>launches
report() {
   if [ $# = 1 ]; then
      echo "PIGLIT: {\"result\": \"$1\" }"
   else
      echo "PIGLIT: {\"subtest\": {\"$2\" : \"$1\"}}"
   fi
}

poisoned=false
for file; do
   [[ $file != -* ]] || continue
   ! $poisoned || exit 86
   status=pass
   case ${file##*/} in
   *crash*) kill -SEGV $$ ;;
   *hang*) while :; do :; done ;;
   *costly*) until read -ra stat </proc/$$/stat && ((stat[13] + stat[14] > 210)); do :; done ;;
   *dawdling*) sleep 1 ;;
   *late*) poisoned=true ;;
   *quit*) report skip && exit ;;
   *silent*) exit ;;
   *shy*) [ "${!#}" != -report-subtests ] || status=fail ;;
   *wrong*) echo 'Probe color at (0,0)' && status=fail ;;
   *stock-only*) [ "$MESA_LOADER_DRIVER_OVERRIDE" = r600 ] || status=fail ;;
   esac
   if [ "${!#}" = -report-subtests ]; then report $status "$file"; else report $status; fi
done
! $poisoned || exit 86
