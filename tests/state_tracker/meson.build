# SPDX-License-Identifier: MIT

dep_pass_test = declare_dependency(
  include_directories : inc_glsl_to_tgsi,
  link_with : [mesa.get_variable('libglsl_to_tgsi'), mesa.get_variable('libgallium')],
  link_args : '-Wl,--gc-sections',
  dependencies : [dep_check, mesa.get_variable('idep_nir')],
)

pass_fixture = static_library('passes', 'passes.c', dependencies : dep_pass_test,
                              build_by_default : false)

foreach name : ['copy_prop', 'copy_prop_stages', 'dead_code', 'merge_dests', 'registers']
  test(name,
       executable('test_' + name, 'test_@0@.c'.format(name), link_with : pass_fixture,
                  dependencies : dep_pass_test, build_by_default : false),
       suite : 'state_tracker')
endforeach

foreach name : ['limits', 'linking']
  test(name, find_program('test_@0@.sh'.format(name)), args : [r600x, r600x],
       suite : 'state_tracker', timeout : 120)
endforeach
