# SPDX-License-Identifier: MIT

dep_surface_card = declare_dependency(
  link_with : static_library('surface_card', 'card.c', dependencies : [dep_check, dep_sim],
                             build_by_default : false),
  dependencies : [dep_check, dep_sim],
)

foreach name : ['backend', 'buffers', 'format', 'layout', 'si_backend', 'si_packets', 'texture']
  # The layout test answers libdrm's questions to the kernel itself, so it exports its symbols.
  libdrm = name == 'layout' ? dependency('libdrm_radeon') : []
  test(name, executable('test_' + name, 'test_@0@.c'.format(name),
                        dependencies : [dep_surface_card, libdrm],
                        export_dynamic : name == 'layout', build_by_default : false),
       suite : 'surface')
endforeach
