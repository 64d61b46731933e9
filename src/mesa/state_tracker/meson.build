# SPDX-License-Identifier: MIT

files_glsl_to_tgsi = files(
  'glsl_to_tgsi.c',
  'gtt_build.c',
  'gtt_copy_prop.c',
  'gtt_dead_code.c',
  'gtt_declare_io.c',
  'gtt_declare_properties.c',
  'gtt_ir.c',
  'gtt_merge_dests.c',
  'gtt_merge_registers.c',
  'gtt_nir_calls.c',
  'gtt_nir_inline.c',
  'gtt_nir_lower.c',
  'gtt_nir_lower_alu.c',
  'gtt_nir_optimize.c',
  'gtt_nir_simplify.c',
  'gtt_nir_soft_doubles.c',
  'gtt_nir_unroll.c',
  'gtt_options.c',
  'gtt_renumber.c',
  'gtt_scopes.c',
  'gtt_tokens.c',
  'gtt_translate.c',
  'gtt_translate_alu.c',
  'gtt_translate_array.c',
  'gtt_translate_constant.c',
  'gtt_translate_io.c',
  'gtt_translate_memory.c',
  'gtt_translate_texture.c',
  'gtt_varyings.c',
  'gtt_varyings_pack.c',
  'gtt_varyings_propagate.c',
)

inc_glsl_to_tgsi = include_directories('.', '../../util')

meson.override_dependency(
  'glsl-to-tgsi',
  declare_dependency(
    sources : files_glsl_to_tgsi,
    include_directories : inc_glsl_to_tgsi,
    compile_args : ['-g', args_sanitize],
  ),
)
