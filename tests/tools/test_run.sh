#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The command line, and r600x run.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/check.sh"

expect 0 r600x --help
contains stdout 'shader-db report'
contains stdout '^ +spill +Spill'
contains stdout '^ +cost +At exit'
expect 0 r600x piglit --help
contains stdout '--gpu CHIP'
rejects "unknown command 'draw'" r600x draw
rejects 'follow the command' r600x --gpu turks run true
rejects 'unknown option --gpus' r600x run --gpus=turks true
rejects '--gpu needs a value' r600x run --gpu
rejects "chip 'geforce'.* rv770 .* turks" r600x run --gpu geforce -- true
rejects "'llvmpipe' for --driver" r600x run --driver llvmpipe -- true
rejects 'name a command' r600x run

expect 127 r600x run --gpu turks -- no-such-program
contains stderr no-such-program
expect 7 r600x run --gpu TURKS sh -c 'cat; exit 7' <<<'passed on'
same stdout <(echo 'passed on')
same stderr /dev/null
expect 0 r600x run -- true
contains stderr 'using (a simulated turks|the .* card)'

# Waivers for the stock driver must not leak into a nested run.
expect 0 r600x run --gpu cedar --driver stock -- r600x run --gpu cayman -- env
contains stdout '^LD_PRELOAD=libr600x_display.so:libr600x_sim.so$'
contains stdout '^R600X_SIM_GPU=cayman$'
lacks stdout R600X_SIM_WAIVE

# A driver that does not load is an error, not software rendering.
expect 0 r600x run --gpu turks -- r600x piglit-probe
rejects 'did not load' r600x run --gpu turks -- env MESA_LOADER_DRIVER_OVERRIDE=none r600x piglit-probe
rejects 'but the renderer is' r600x run --gpu turks -- env MESA_LOADER_DRIVER_OVERRIDE=r600 r600x piglit-probe
