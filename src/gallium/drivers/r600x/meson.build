# SPDX-License-Identifier: MIT

files_r600x = files(
  'r600x_cache.c',
  'r600x_common.c',
  'r600x_constants.c',
  'r600x_debug.c',
  'r600x_draw.c',
  'r600x_offline.c',
  'r600x_print.c',
  'r600x_screen.c',
  'r600x_shader.c',
  'r600x_state.c',
  'r600x_upload.c',
  'r600x_variant.c',
  'r600x_vertices.c',
)

subdir('gcn')
subdir('llvm')
subdir('vliw')

inc_r600x = include_directories('.', '../../../util')

args_annotate = []
if get_option('sanitize_threads')
  args_annotate = ['-include', meson.project_source_root() / 'tests/threads/annotations.h']
endif

meson.override_dependency(
  'r600x-driver',
  declare_dependency(
    sources : files_r600x,
    include_directories : [inc_r600x, inc_glsl_to_tgsi],
    compile_args : ['-g', args_sanitize, args_annotate],
    # Only the r600x program calls this, through dlsym.
    link_args : ['-Wl,-u,r600x_compile_text', args_sanitize],
  ),
)
