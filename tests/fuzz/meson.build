# SPDX-License-Identifier: MIT

dep_fuzz = declare_dependency(
  link_with : static_library('mutate', 'mutate.c', dependencies : dep_mesa, pic : true,
                             gnu_symbol_visibility : 'hidden', build_by_default : false),
  dependencies : dep_mesa,
)

test(
  'fuzz_files',
  executable('fuzz_files', 'fuzz_files.c', dependencies : [dep_check, dep_fuzz, dep_tools],
             link_args : '-Wl,--wrap=exit', build_by_default : false),
  args : ['1000', files('../shaders/vs-inputs-passed-through.shader_test')],
  suite : 'fuzz',
)

test(
  'fuzz_cache',
  executable(
    'fuzz_cache',
    ['fuzz_cache.c', '../../src/gallium/drivers/r600x/r600x_cache.c'],
    include_directories : [inc_r600x, inc_glsl_to_tgsi],
    link_args : '-Wl,--wrap=disk_cache_get,--wrap=disk_cache_put,--wrap=disk_cache_put_key',
    dependencies : [dep_check, dep_fuzz, mesa.get_variable('dep_llvm'),
                    mesa.get_variable('idep_nir_headers')],
    build_by_default : false,
  ),
  args : '5000',
  suite : 'fuzz',
)

test(
  'fuzz_simulator',
  find_program('fuzz_simulator.sh'),
  args : [
    r600x,
    shared_library('fuzz_submissions', 'fuzz_submissions.c', include_directories : inc_sim,
                   dependencies : [dep_fuzz, dependency('libdrm')],
                   gnu_symbol_visibility : 'hidden', build_by_default : false),
    '10',
    'turks',
  ],
  suite : 'fuzz',
  timeout : 300,
)
