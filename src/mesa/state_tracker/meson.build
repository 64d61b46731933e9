# SPDX-License-Identifier: MIT

files_glsl_to_tgsi = files(
  'glsl_to_tgsi.c',
)

inc_glsl_to_tgsi = include_directories('.')

meson.override_dependency(
  'glsl-to-tgsi',
  declare_dependency(
    sources : files_glsl_to_tgsi,
    include_directories : inc_glsl_to_tgsi,
    compile_args : '-g',
  ),
)
