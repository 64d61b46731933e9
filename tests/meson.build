# SPDX-License-Identifier: MIT

# Each area has a folder whose meson.build registers its programs:
#
#   test('copy_prop', executable('test_copy_prop', 'test_copy_prop.c',
#                                dependencies : dep_check, build_by_default : false),
#        suite : 'state_tracker')
#
# `r600x test` builds and runs them all.

dep_check = declare_dependency(
  link_with : static_library('check', 'check.c', dependencies : dep_mesa),
  include_directories : include_directories('.'),
  dependencies : [dep_mesa, meson.get_compiler('c').find_library('m')],
)

# One subdir() for each area, in alphabetical order.
subdir('driver')
subdir('fuzz')
subdir('hunt')
subdir('kernel_checker')
subdir('llvm')
subdir('sim_core')
subdir('sim_gcn')
subdir('state_tracker')
subdir('surface')
subdir('threads')
subdir('tools')
subdir('vliw')
