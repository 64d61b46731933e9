# SPDX-License-Identifier: MIT

project(
  'r600x',
  ['c', 'cpp'],
  version : '0.1.0',
  license : 'MIT',
  meson_version : '>= 1.4.0',
  default_options : [
    'buildtype=plain',
    'optimization=2',
    'b_ndebug=true',
    'c_std=c11',
    'cpp_std=c++17',
    'wrap_mode=nofallback',
  ],
)

args_sanitize = []
if get_option('sanitize')
  args_sanitize = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-O1', '-g1']
elif get_option('sanitize_threads')
  args_sanitize = ['-fsanitize=thread', '-O1', '-g1']
endif
add_project_arguments(args_sanitize, language : 'c')
add_project_link_arguments(args_sanitize, language : ['c', 'cpp'])

# These two only list sources. Patched Mesa looks them up and compiles them
# into libgallium, so they come first.
subdir('src/mesa/state_tracker')
subdir('src/gallium/drivers/r600x')

mesa = subproject(
  'mesa',
  default_options : [
    'gallium-drivers=r600,radeonsi,softpipe,r600x',
    'vulkan-drivers=',
    'video-codecs=',
    'gallium-va=disabled',
    'gallium-vdpau=disabled',
    'gallium-xa=disabled',
    'platforms=x11,wayland',
    'glx=dri',
    'egl=enabled',
    'gbm=enabled',
    'glvnd=enabled',
    'llvm=enabled',
    'draw-use-llvm=false',
    'valgrind=disabled',
    'libunwind=disabled',
    'lmsensors=disabled',
    'tools=drm-shim',
  ],
)

# Mesa's headers and util library. Its preprocessor arguments affect struct
# layout, so they travel with the headers.
dep_mesa = declare_dependency(
  compile_args : mesa.get_variable('pre_args'),
  include_directories : mesa.get_variable('inc_r600x_mesa'),
  dependencies : mesa.get_variable('idep_mesautil'),
)

subdir('src/amd/sim')
subdir('shader-db')
subdir('src/tools')
subdir('tests')
