# SPDX-License-Identifier: MIT

test(
  'translator',
  executable(
    'test_translator',
    ['test_translator.c', 'mock_family.c', files_r600x_llvm],
    include_directories : inc_r600x,
    dependencies : [dep_check, mesa.get_variable('dep_llvm'), mesa.get_variable('idep_nir_headers')],
    link_with : mesa.get_variable('libgallium'),
    build_by_default : false,
  ),
  suite : 'llvm',
)
