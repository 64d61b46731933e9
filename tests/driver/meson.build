# SPDX-License-Identifier: MIT

dep_pipeline = declare_dependency(
  link_with : static_library('pipeline', 'pipeline.c', dependencies : [dep_check, dep_tools],
                             build_by_default : false),
  dependencies : [dep_check, dep_tools],
)

# Each program runs on simulated chips that differ in what it tests, with these arguments.
foreach name, runs : {
  'limits' : [['rv610', '6', '20'], ['turks', '30', '48'], ['cayman', '100', '260']],
  'position' : [['rv770'], ['turks'], ['cayman']],
  'pressure' : [['rv610'], ['rv770'], ['cedar'], ['cayman'], ['rv670', 'forced'],
                ['rv770', 'forced'], ['turks', 'forced'], ['cayman', 'forced']],
  'smooth' : [['tahiti']],
  'variants' : [['rv670'], ['turks']],
}
  program = executable('test_' + name, 'test_@0@.c'.format(name), dependencies : dep_pipeline,
                       build_by_default : false)
  foreach run : runs
    arguments = []
    foreach i : range(1, run.length())
      arguments += run[i]
    endforeach
    test(
      ' '.join([name, 'on'] + run),
      r600x,
      args : ['run', '--gpu', run[0], '--', program, arguments],
      env : {
        'MESA_SHADER_CACHE_DISABLE' : 'true',
        'R600X_DEBUG' : 'forced' in run ? 'spill,validate' : '',
      },
      suite : 'driver',
      timeout : 120,
    )
  endforeach
endforeach

foreach name : ['copy_prop', 'features', 'statistics', 'southern_islands']
  test('driver ' + name, find_program('test_@0@.sh'.format(name)), args : [r600x, r600x],
       suite : 'driver', timeout : 120)
endforeach

test(
  'driver cache',
  find_program('test_cache.sh'),
  args : [r600x, executable('link_and_draw', 'link_and_draw.c', dependencies : dep_pipeline,
                            build_by_default : false)],
  suite : 'driver',
  timeout : 120,
)
