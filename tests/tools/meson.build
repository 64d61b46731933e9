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

# These drive the r600x program, and need its runtime folder.
foreach name : ['compile', 'demo', 'install', 'piglit', 'run', 'shader_db']
  test(
    name,
    find_program('test_@0@.sh'.format(name)),
    args : [r600x, compare_png],
    suite : 'commands',
    timeout : 300,
  )
endforeach
