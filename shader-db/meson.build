# SPDX-License-Identifier: MIT

# Commands of the r600x program, which src/tools builds.
files_shader_db = files(
  'comparison.c',
  'report.c',
  'report_data.c',
  'report_html.c',
  'report_text.c',
  'run.c',
  'statistics.c',
)

inc_shader_db = include_directories('.')
