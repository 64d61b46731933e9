# SPDX-License-Identifier: MIT

files_sim += files(
  'sim_si_compute.c',
  'sim_si_decode.c',
  'sim_si_depth.c',
  'sim_si_gs.c',
  'sim_si_layout.c',
  'sim_si_packets.c',
  'sim_si_pixel.c',
  'sim_si_registers.c',
  'sim_si_space.c',
  'sim_si_tess.c',
  'sim_si_vertex.c',
  'sim_si_waves.c',
)
