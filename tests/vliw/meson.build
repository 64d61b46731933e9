# SPDX-License-Identifier: MIT

dep_vliw_test = declare_dependency(
  include_directories : inc_r600x,
  link_with : [mesa.get_variable('libr600x'), mesa.get_variable('libr600'),
               mesa.get_variable('libgallium')],
  # The library asks for its offline compiler, which would bring in every family.
  link_args : ['-Wl,--gc-sections', '-Wl,--defsym=r600x_compile_text=0'],
  dependencies : [dep_check, mesa.get_variable('dep_llvm')],
)

vliw_fixture = static_library('vliw_fixture', 'fixture.c', dependencies : dep_vliw_test,
                              build_by_default : false)

foreach name : ['group', 'optimize', 'preshader', 'registers']
  test(name,
       executable('test_' + name, 'test_@0@.c'.format(name), link_with : vliw_fixture,
                  dependencies : dep_vliw_test, build_by_default : false),
       suite : 'vliw')
endforeach
