# SPDX-License-Identifier: MIT

kernel_sources = custom_target(
  'kernel_sources',
  output : ['r600_cs.c', 'evergreen_cs.c', 'si_cs.c', 'helpers.c'],
  command : [files('extract.sh'), '@OUTDIR@'],
  depend_files : 'extract.sh',
)

dep_kernel_env = declare_dependency(
  include_directories : [include_directories('.'), inc_sim, mesa.get_variable('inc_r600x_mesa')],
  dependencies : dependency('libdrm').partial_dependency(compile_args : true),
)

kernel_checkers = static_library(
  'kernel_checkers',
  kernel_sources,
  c_args : ['-std=gnu11', '-O1', '-w', '-I' + meson.current_build_dir() / 'include'],
  dependencies : dep_kernel_env,
  gnu_symbol_visibility : 'hidden',
  pic : true,
  build_by_default : false,
)

kernel_checker = shared_library(
  'kernel_checker',
  'kernel_checker.c',
  link_with : kernel_checkers,
  dependencies : dep_kernel_env,
  gnu_symbol_visibility : 'hidden',
  build_by_default : false,
)
