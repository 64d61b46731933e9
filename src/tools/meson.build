# SPDX-License-Identifier: MIT

files_tools = files(
  'batch.c',
  'bench/calls.c',
  'bench/command.c',
  'bench/link.c',
  'bench/scaling.c',
  'cli.c',
  'compile.c',
  'demo/command.c',
  'demo/scene.c',
  'files.c',
  'gl.c',
  'piglit/command.c',
  'piglit/expectations.c',
  'piglit/probe.c',
  'piglit/profile.c',
  'piglit/results.c',
  'piglit/runner.c',
  'piglit/verdict.c',
  'picture.c',
  'pool.c',
  'program.c',
  'run.c',
  'self_check/command.c',
  'self_check/worker.c',
  'shader_file.c',
  'target.c',
  'variables.c',
)

multiarch = run_command(meson.get_compiler('c'), '-print-multiarch', check : false).stdout().strip()

dep_tools_base = declare_dependency(
  compile_args : [
    '-D_GNU_SOURCE',
    '-DR600X_VERSION="@0@"'.format(meson.project_version()),
    '-DPIGLIT_DEFAULT_ROOT="@0@"'.format('/usr/lib' / multiarch / 'piglit'),
  ],
  include_directories : [include_directories('.'), inc_shader_db, inc_r600x],
  dependencies : [
    dep_mesa,
    mesa.get_variable('idep_parson'),
    dependency('egl'),
    dependency('expat'),
    dependency('libdrm'),
    dependency('libpng'),
    dependency('opengl'),
    dependency('zlib'),
  ],
)

dep_tools = declare_dependency(
  link_with : static_library('tools', files_tools, files_shader_db, dependencies : dep_tools_base),
  dependencies : dep_tools_base,
)

r600x = executable('r600x', 'main.c', dependencies : dep_tools, link_args : '-Wl,--gc-sections')

# libglvnd derives this name from the vendor's.
shared_library(
  'GLX_r600x_frames',
  files('frames/frames.c', 'frames/frames_egl.c', 'frames/frames_glx.c', 'picture.c'),
  dependencies : [
    dep_mesa.partial_dependency(compile_args : true, includes : true),
    dependency('libpng'),
  ],
  gnu_symbol_visibility : 'hidden',
  version : '0.0.0',
)
