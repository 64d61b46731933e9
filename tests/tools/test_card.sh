#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Choosing among a machine's GPUs, and r600x self-check.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/check.sh"

cp "$(dirname "$(command -v compare_png)")/libfake_devices.so" .
with_devices() {
   FAKE_DEVICES=$* LD_PRELOAD=./libfake_devices.so r600x run -- env
}

touch intel polaris verde
expect 0 with_devices 8086:0412:intel 1002:67df:polaris 1002:683d:verde
contains stderr 'Radeon at polaris \(device 67df\) is not supported'
contains stderr 'using the verde card at verde'
contains stdout '^DRI_PRIME=pci-0000_02_00_0$'
contains stdout '^MESA_LOADER_DRIVER_OVERRIDE=r600x$'
lacks stdout 'libr600x_|R600X_SIM|SDL_VIDEODRIVER'

expect 0 with_devices 1002:67df:polaris 1002:6759:-
contains stderr 'no render node'
contains stderr 'using a simulated turks'
rejects 'cannot open the TURKS card at absent' with_devices 1002:6759:absent

expect 0 r600x self-check --gpu turks -o report
contains report '^Reached step 15 of 15: 15 passed, 0 failed$'
same stdout report
expect 0 r600x self-check --gpu rv610
contains r600x-self-check.txt '^11-geometry +ok$'
contains r600x-self-check.txt '^14-compute +not offered'

# A device that draws nothing fails every step, and the report shows each one's code.
expect 1 r600x self-check --gpu rv770 --noop -o report
contains report '^01-constant +FAILED: wrong result$'
contains report 'EXPORT_DONE pixel'
contains report ': 0 passed'

# A step that ends the process ends the check.
R600X_SIM_CHECKER=./absent.so expect 1 r600x self-check --gpu turks -o report
contains report '^Reached step 1 of 15'
