# SPDX-License-Identifier: MIT

llvm_mc = find_program('llvm-mc-19')

lib_gcn_bench = static_library(
  'gcn_bench',
  'bench.c',
  c_args : '-DLLVM_MC="@0@"'.format(llvm_mc.full_path()),
  dependencies : dep_sim,
  build_by_default : false,
)

foreach name : ['encodings', 'execution', 'rules']
  test(
    'gcn_' + name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      link_with : lib_gcn_bench,
      dependencies : [dep_check, dep_sim],
      build_by_default : false,
    ),
    suite : 'sim_gcn',
  )
endforeach
