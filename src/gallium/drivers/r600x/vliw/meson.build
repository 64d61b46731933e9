# SPDX-License-Identifier: MIT

files_r600x += files(
  'vliw_build.c',
  'vliw_chip.c',
  'vliw_isa.c',
)
