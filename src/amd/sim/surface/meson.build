# SPDX-License-Identifier: MIT

files_sim += files(
  'sim_backend.c',
  'sim_blend.c',
  'sim_color.c',
  'sim_cube.c',
  'sim_decode_backend.c',
  'sim_decode_evergreen.c',
  'sim_decode_fetch.c',
  'sim_decode_format.c',
  'sim_decode_r600.c',
  'sim_depth.c',
  'sim_dma.c',
  'sim_filter.c',
  'sim_format.c',
  'sim_layout.c',
  'sim_lod.c',
  'sim_rat.c',
  'sim_surface.c',
  'sim_texture.c',
  'sim_texture_fetch.c',
  'sim_vertex_fetch.c',
)
