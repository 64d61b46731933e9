#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The virtual display, saving frames, the window systems, and Mesa's workarounds.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/check.sh"

# A still picture.
scene=(-b effect2d:duration=100:kernel=1)
size_of() {
   od -An -tu4 --endian=big -j16 -N8 "$1" | xargs
}

expect 0 r600x run --gpu turks --display 160x120 --frames drm --frame-step 2 --frame-limit 5 -- \
   glmark2-drm "${scene[@]}"
contains stdout 'GL_RENDERER: +r600x on AMD TURKS'
lacks stderr 'DRM_SHIM|Failed'
same <(ls drm) <(printf '%s\n' 000002.png 000004.png)
same <(size_of drm/000004.png) <(echo 160 120)

# Xvfb has no DRI3, so only softpipe can draw on it. The Radeon drivers must fail, not fall back.
on_x11() {
   xvfb-run -a r600x run --frame-limit 1 "$@" -s 160x120 "${scene[@]}"
}
LD_DEBUG=files LD_DEBUG_OUTPUT=libraries expect 0 on_x11 --driver softpipe-tgsi --frames glx -- glmark2
contains <(cat libraries.*) 'calling init: .*/runtime/libGLX_mesa'
expect 0 compare_png drm/000002.png glx/000001.png
expect 1 on_x11 --gpu turks -- glmark2
lacks stdout GL_RENDERER

# Mesa hides images from this game on r600.
offers_images() {
   r600x run --gpu "$1" -- env MESA_DRICONF_EXECUTABLE_OVERRIDE="$2" r600x piglit-probe |
      grep -q ' GL_ARB_shader_image_load_store '
}
expect 0 offers_images turks another
expect 1 offers_images turks TombRaider

# It gives this one another vendor on radeonsi.
MESA_DRICONF_EXECUTABLE_OVERRIDE=SpaceEngine.exe expect 0 r600x run --gpu verde --display 16x16 \
   --frame-limit 1 -- glmark2-drm "${scene[@]}"
contains stdout 'GL_VENDOR: +X.Org'

touch file
rejects 'cannot write to file' r600x run --gpu turks --frames file -- true
rejects 'frame-step' r600x run --gpu turks --frames drm --frame-step 0 -- true
rejects 'WIDTHxHEIGHT' r600x run --gpu turks --display wide -- true
