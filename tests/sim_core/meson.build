# SPDX-License-Identifier: MIT

lib_core_bench = static_library(
  'core_bench',
  ['assembler.c', 'bench.c'],
  dependencies : dep_sim,
  build_by_default : false,
)

foreach name : ['execution', 'rules']
  test(
    'core_' + name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      link_with : lib_core_bench,
      dependencies : [dep_check, dep_sim],
      build_by_default : false,
    ),
    suite : 'sim_core',
  )
endforeach

test(
  'kernel_checker',
  executable(
    'test_kernel_checker',
    'test_kernel_checker.c',
    link_with : kernel_checker,
    dependencies : [dep_check, dep_sim_chip],
    build_by_default : false,
  ),
  suite : 'sim_core',
)

llc = find_program('llc-19')
test_llc = executable(
  'test_llc',
  'test_llc.c',
  dependencies : [dep_check, dep_sim],
  build_by_default : false,
)
foreach chip : ['rv670', 'rv770', 'cypress', 'cayman']
  outputs = []
  foreach filetype : ['obj', 'asm']
    outputs += custom_target(
      input : 'llc_input.ll',
      output : 'llc_@0@.@1@'.format(chip, filetype),
      command : [llc, '-march=r600', '-mcpu=' + chip, '-filetype=' + filetype, '@INPUT@',
                 '-o', '@OUTPUT@'],
    )
  endforeach
  test('core_llc_' + chip, test_llc, args : [chip, outputs], suite : 'sim_core')
endforeach

test('chips', find_program('test_chips.sh'), args : [r600x, r600x], suite : 'commands', timeout : 300)
