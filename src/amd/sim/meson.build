# SPDX-License-Identifier: MIT

inc_sim = include_directories('.')

# The chip table alone, for tools that take a chip's name.
dep_sim_chip = declare_dependency(
  sources : files('sim_chip.c'),
  include_directories : inc_sim,
  dependencies : dep_mesa,
)

files_sim = files(
  'command/sim_events.c',
  'command/sim_execute.c',
  'command/sim_idle.c',
  'command/sim_packet.c',
  'command/sim_relocate.c',
  'command/sim_transfer.c',
  'geometry/sim_assemble.c',
  'geometry/sim_batch.c',
  'geometry/sim_compute.c',
  'geometry/sim_draw.c',
  'geometry/sim_gs.c',
  'geometry/sim_stream_out.c',
  'geometry/sim_tess.c',
  'geometry/sim_tessellator.cpp',
  'raster/sim_clip.c',
  'raster/sim_interpolate.c',
  'raster/sim_pixel.c',
  'raster/sim_raster_state.c',
  'raster/sim_scan.c',
  'raster/sim_setup.c',
  'raster/sim_vertex.c',
  'sim_chip.c',
  'sim_device.c',
  'sim_memory.c',
  'sim_pipe.c',
  'sim_report.c',
  'sim_waivers.c',
)

# Each adds its sources to files_sim.
subdir('gcn')
subdir('si')
subdir('surface')
subdir('vliw')

# Contraction is off so that results do not depend on the host's instruction set.
args_sim = ['-O3', '-fno-math-errno', '-fno-trapping-math', '-ffp-contract=off', args_sanitize]
deps_sim = [
  dep_mesa,
  mesa.get_variable('idep_amdgfxregs_h'),
  meson.get_compiler('c').find_library('m', required : false),
]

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

libr600x_sim = shared_library(
  'r600x_sim',
  files(
    'kernel/sim_gem.c',
    'kernel/sim_info.c',
    'kernel/sim_shim.c',
    'kernel/sim_submit.c',
    'kernel/sim_vm.c',
  ),
  dependencies : [dep_sim, mesa.get_variable('dep_drm_shim')],
  link_args : '-Wl,--gc-sections',
  gnu_symbol_visibility : 'hidden',
)

subdir('display')
