# SPDX-License-Identifier: MIT

files_r600x = files(
  'r600x_debug.c',
  'r600x_screen.c',
)

subdir('llvm')
subdir('vliw')

inc_r600x = include_directories('.')

meson.override_dependency(
  'r600x-driver',
  declare_dependency(
    sources : files_r600x,
    include_directories : [inc_r600x, inc_glsl_to_tgsi],
    compile_args : '-g',
  ),
)
