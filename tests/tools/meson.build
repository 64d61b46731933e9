# SPDX-License-Identifier: MIT

foreach name : ['comparison', 'pool', 'shader_file']
  test(
    name,
    executable('test_' + name, 'test_@0@.c'.format(name),
               dependencies : [dep_check, dep_tools], build_by_default : false),
    suite : 'tools',
  )
endforeach

compare_png = executable('compare_png', 'compare_png.c',
                         dependencies : [dep_check, dependency('libpng')],
                         build_by_default : false)

fake_devices = shared_library(
  'fake_devices',
  'fake_devices.c',
  dependencies : dependency('libdrm').partial_dependency(compile_args : true),
  build_by_default : false,
)

# These drive the r600x program, and need its runtime folder.
foreach name : ['bisect', 'card', 'compile', 'demo', 'frames', 'install', 'piglit', 'run', 'shader_db']
  test(
    name,
    find_program('test_@0@.sh'.format(name)),
    args : [r600x, compare_png],
    depends : fake_devices,
    suite : 'commands',
    timeout : 300,
  )
endforeach

test(
  'link_many',
  r600x,
  args : [
    'run', '--gpu', 'turks', '--',
    executable('test_link_many', 'test_link_many.c', dependencies : [dep_check, dep_tools],
               build_by_default : false),
    '2000',
  ],
  env : {'MESA_SHADER_CACHE_DISABLE' : 'true', 'R600X_DEBUG' : 'sync'},
  suite : 'commands',
  timeout : 300,
)
