# SPDX-License-Identifier: MIT

hunt = executable(
  'hunt',
  files(
    'hunt.c',
    'hunt_evaluate.c',
    'hunt_generate.c',
    'hunt_operators.c',
    'hunt_reduce.c',
    'hunt_write_body.c',
    'hunt_write_test.c',
  ),
  dependencies : dep_check,
  build_by_default : false,
)
