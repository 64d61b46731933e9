# SPDX-License-Identifier: MIT

inc_sim = include_directories('.')

# The chip table alone, for tools that take a chip's name.
dep_sim_chip = declare_dependency(
  sources : files('sim_chip.c'),
  include_directories : inc_sim,
  dependencies : dep_mesa,
)

files_sim = files(
  'sim_chip.c',
  'sim_device.c',
  'sim_memory.c',
  'sim_report.c',
  'sim_waivers.c',
)

# Each adds its sources to files_sim.
subdir('surface')
subdir('vliw')

# Contraction is off so that results do not depend on the host's instruction set.
args_sim = ['-O3', '-fno-math-errno', '-fno-trapping-math', '-ffp-contract=off']
deps_sim = [dep_mesa, meson.get_compiler('c').find_library('m', required : false)]

libsim = static_library(
  'sim',
  files_sim,
  c_args : args_sim,
  include_directories : inc_sim,
  dependencies : deps_sim,
  gnu_symbol_visibility : 'hidden',
  pic : true,
)

# The card without its kernel interface, for unit tests.
dep_sim = declare_dependency(
  link_with : libsim,
  include_directories : inc_sim,
  dependencies : deps_sim,
)
