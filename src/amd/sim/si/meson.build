# SPDX-License-Identifier: MIT

files_sim += files(
  'sim_si_layout.c',
)
