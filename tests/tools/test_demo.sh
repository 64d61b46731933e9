#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The demo gives one picture on every driver.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/check.sh"

draw() {
   expect 0 r600x demo --size 240x135 -o "$@"
}

draw softpipe.png --driver softpipe
draw stock.png --gpu turks --driver stock
draw r600x.png --gpu turks
contains stdout '^Renderer: .*r600x'
contains stdout '^FS shader: [0-9]+ dw'

expect 0 compare_png r600x.png stock.png
expect 0 compare_png r600x.png softpipe.png
expect 0 compare_png stock.png softpipe.png

# The comparison can fail: a device that executes nothing draws nothing.
draw blank.png --gpu turks --noop
expect 1 compare_png r600x.png blank.png

rejects 'WIDTHxHEIGHT' r600x demo --size 0x5
rejects 'cannot write missing/a.png' r600x demo --driver softpipe --size 8x8 -o missing/a.png
