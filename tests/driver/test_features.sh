#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Every chip offers the versions and extensions that it offers under the stock driver.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/../tools/check.sh"

for chip in r600 rv6{10,20,30,35,70} rs{780,880} rv7{10,30,40,70} cedar redwood juniper cypress \
   hemlock palm sumo sumo2 barts turks caicos cayman aruba; do
   for driver in stock r600x; do
      expect 0 r600x run --gpu "$chip" --driver $driver -- r600x piglit-probe
      # Mesa withholds this one from a driver that uses its library for doubles.
      tr ' ' '\n' <stdout | grep -vx GL_NV_copy_depth_to_color >"$driver-$chip"
   done
   same "stock-$chip" "r600x-$chip"

   # The probe's lines are the compatibility, core and ES contexts.
   case $chip in
   r600) desktop='0 210 120' es='300 300' ;;
   r[sv]*) desktop='1 330 330' es='300 300' ;;
   *) desktop='1 450 450' es='310 310' ;;
   esac
   contains stdout "^context $desktop "
   contains stdout "^context 2 $es GL_"
done
