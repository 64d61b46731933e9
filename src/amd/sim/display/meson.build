# SPDX-License-Identifier: MIT

shared_library(
  'r600x_display',
  files('sim_display_modes.c', 'sim_display_node.c'),
  dependencies : [
    dep_mesa.partial_dependency(compile_args : true, includes : true),
    dependency('libdrm').partial_dependency(compile_args : true),
  ],
  gnu_symbol_visibility : 'hidden',
)
