# SPDX-License-Identifier: MIT

files_r600x += files(
  'gcn_alu.c',
  'gcn_array.c',
  'gcn_compile.c',
  'gcn_describe.c',
  'gcn_descriptor.c',
  'gcn_draw.c',
  'gcn_export.c',
  'gcn_fragment.c',
  'gcn_geometry.c',
  'gcn_hazard.c',
  'gcn_memory.c',
  'gcn_offline.c',
  'gcn_pressure.c',
  'gcn_screen.c',
  'gcn_shader.c',
  'gcn_system.c',
  'gcn_tess.c',
  'gcn_texture.c',
  'gcn_vertex.c',
)
