# SPDX-License-Identifier: MIT

files_sim += files(
  'sim_gcn_buffer.c',
  'sim_gcn_decode.c',
  'sim_gcn_descriptor.c',
  'sim_gcn_export.c',
  'sim_gcn_hazard.c',
  'sim_gcn_image.c',
  'sim_gcn_lanes.c',
  'sim_gcn_print.c',
  'sim_gcn_program.c',
  'sim_gcn_scalar.c',
  'sim_gcn_shader.c',
  'sim_gcn_share.c',
  'sim_gcn_wave.c',
  'sim_gcn_wide.c',
)
