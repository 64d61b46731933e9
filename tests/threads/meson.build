# SPDX-License-Identifier: MIT

shared_contexts = executable('test_shared_contexts', 'test_shared_contexts.c',
                             dependencies : [dep_check, dep_tools, dependency('threads')],
                             build_by_default : false)

# ThreadSanitizer opens files before there is an environment, so the simulator starts as a Turks.
foreach chip : get_option('sanitize_threads') ? ['turks'] : ['rv770', 'turks', 'tahiti']
  test(
    'shared contexts on ' + chip,
    r600x,
    args : ['run', '--gpu', chip, '--', shared_contexts],
    # Mesa's own calls of memcpy and free are under locks that ThreadSanitizer cannot see.
    env : {'MESA_SHADER_CACHE_DISABLE' : 'true', 'TSAN_OPTIONS' : 'ignore_interceptors_accesses=1'},
    suite : 'threads',
    timeout : 120,
  )
endforeach
