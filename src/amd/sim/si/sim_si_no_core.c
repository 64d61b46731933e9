/* SPDX-License-Identifier: MIT */

/* Lets the simulator link without a GFX6 shader core: the first draw or dispatch ends the run. */

#include "sim_si_private.h"

struct sim_gcn *
sim_gcn_create(struct sim_device *dev)
{
   return (struct sim_gcn *)dev;
}
const struct sim_gcn_shader *
sim_gcn_bind(struct sim_gcn *gcn, enum sim_core_stage stage)
{
   sim_fatal((struct sim_device *)gcn, "unknown", "there is no GFX6 shader core");
}
const struct sim_gcn_shader_info *
sim_gcn_shader_info(const struct sim_gcn_shader *shader)
{
   return NULL;
}
struct sim_gcn_wave *
sim_gcn_wave_create(struct sim_gcn *gcn)
{
   return NULL;
}
void
sim_gcn_begin(struct sim_gcn_wave *wave, const struct sim_gcn_shader *shader, uint64_t lanes)
{
}
void
sim_gcn_push_sgpr(struct sim_gcn_wave *wave, uint32_t value)
{
}
union sim_channel *
sim_gcn_input_vgpr(struct sim_gcn_wave *wave, unsigned vgpr)
{
   return NULL;
}
void
sim_gcn_run(struct sim_gcn_wave *wave)
{
}
void
sim_gcn_run_group(struct sim_gcn_wave *const *waves, unsigned count)
{
}
void
sim_gcn_log_costs(const struct sim_gcn *gcn)
{
}
