/* SPDX-License-Identifier: MIT */

/* Runs a fetch clause: selects each instruction's operands, hands it to its unit, and writes the
 * result to the lanes that execute.
 */

#include "r600/evergreend.h"

#include "sim_wave.h"

enum fetch_type {
   FETCH_VERTEX_DATA,
   FETCH_INSTANCE_DATA,
};

typedef uint32_t (*result_lanes)[SIM_FETCH_LANES];

static const union sim_channel *
operand(const struct sim_wave_state *wave, const struct sim_fetch *fetch, unsigned index)
{
   return sim_wave_select(wave, fetch->src_gpr, fetch->src_sel[index]);
}

static void
fetch_texture(struct sim_wave_state *wave, const struct sim_fetch *fetch, uint64_t lanes)
{
   struct sim_tex_request request = fetch->texture;
   request.resource += sim_cf_index(wave, fetch->resource_index);
   request.sampler += sim_cf_index(wave, fetch->sampler_index);
   request.mask = lanes;
   for (unsigned i = 0; i < 4; i++)
      request.src[i] = operand(wave, fetch, i)->u;

   for (unsigned axis = 0; axis < 3; axis++) {
      request.gradient_h[axis] = wave->fetch_setup[SIM_SETUP_GRADIENTS_H][axis].u;
      request.gradient_v[axis] = wave->fetch_setup[SIM_SETUP_GRADIENTS_V][axis].u;
      if (fetch->setups_needed & BITFIELD_BIT(SIM_SETUP_OFFSETS))
         request.lane_offset[axis] = wave->fetch_setup[SIM_SETUP_OFFSETS][axis].u;
   }
   sim_texture_fetch(wave->dev, &request, (result_lanes)wave->fetch_result);
}

/* A returning RAT operation leaves its value in a buffer, some time later. */
static void
check_rat_returns(struct sim_wave_state *wave, const struct sim_vtx_request *request)
{
   static const unsigned first_resource[SIM_NUM_BANKS] = {
      [SIM_BANK_PS] = EG_FETCH_CONSTANTS_OFFSET_PS, [SIM_BANK_VS] = EG_FETCH_CONSTANTS_OFFSET_VS,
      [SIM_BANK_GS] = EG_FETCH_CONSTANTS_OFFSET_GS, [SIM_BANK_HS] = EG_FETCH_CONSTANTS_OFFSET_HS,
      [SIM_BANK_LS] = EG_FETCH_CONSTANTS_OFFSET_LS, [SIM_BANK_CS] = EG_FETCH_CONSTANTS_OFFSET_CS,
      [SIM_BANK_FS] = EG_FETCH_CONSTANTS_OFFSET_FS,
   };
   unsigned resource = first_resource[request->bank] + request->resource;
   uint32_t address = sim_reg(wave->dev, R_030000_RESOURCE0_WORD0 + 32 * resource);

   u_foreach_bit (rat, wave->rats_returning | wave->rats_unmarked) {
      if (sim_reg(wave->dev, R_028B9C_CB_IMMED0_BASE + 4 * rat) == address >> 8)
         sim_violation(wave->dev, "rat-ack", "it reads what RAT %u returns, unacknowledged", rat);
   }
}

/* Returns what the select ONE stands for in the fetch's format. */
static uint32_t
fetch_vertex(struct sim_wave_state *wave, const struct sim_fetch *fetch, uint64_t lanes)
{
   struct sim_vtx_request request = fetch->vertex.request;
   request.resource += sim_cf_index(wave, fetch->resource_index);
   request.mask = lanes;
   request.index = operand(wave, fetch, 0)->u;
   if (wave->rats_returning | wave->rats_unmarked)
      check_rat_returns(wave, &request);

   uint32_t base = 0;
   if (fetch->vertex.fetch_type == FETCH_VERTEX_DATA)
      base = sim_reg(wave->dev, R_03CFF0_SQ_VTX_BASE_VTX_LOC);
   else if (fetch->vertex.fetch_type == FETCH_INSTANCE_DATA)
      base = sim_reg(wave->dev, R_03CFF4_SQ_VTX_START_INST_LOC);
   if (base) {
      for (unsigned lane = 0; lane < wave->width; lane++)
         wave->temp[0].u[lane] = request.index[lane] + base;
      request.index = wave->temp[0].u;
   }
   return sim_vertex_fetch(wave->dev, &request, (result_lanes)wave->fetch_result);
}

static void
fetch_buffer_info(struct sim_wave_state *wave, const struct sim_fetch *fetch)
{
   const struct sim_vtx_request *request = &fetch->vertex.request;
   uint32_t info[4];
   sim_buffer_resinfo(wave->dev, request->bank,
                      request->resource + sim_cf_index(wave, fetch->resource_index), info);
   for (unsigned chan = 0; chan < 4; chan++)
      sim_fill(wave, &wave->fetch_result[chan], info[chan]);
}

static void
write_tess_factors(struct sim_wave_state *wave, const struct sim_fetch *fetch, uint64_t lanes)
{
   const struct sim_wave_io *io = &wave->base.io;
   const union sim_channel *address = operand(wave, fetch, 0), *value = operand(wave, fetch, 1);
   u_foreach_bit64 (lane, lanes)
      io->write_tess_factor(io->data, address->u[lane], value->u[lane]);
}

static void
write_result(struct sim_wave_state *wave, const struct sim_fetch *fetch, uint32_t one,
             uint64_t lanes)
{
   for (unsigned chan = 0; chan < 4; chan++) {
      unsigned select = fetch->dst_sel[chan];
      if (select == SIM_SELECT_MASKED)
         continue;

      union sim_channel *value = select < 4 ? &wave->fetch_result[select] : &wave->temp[0];
      if (select >= 4)
         sim_fill(wave, value, select == SIM_SELECT_ONE ? one : 0);
      sim_copy(wave, &wave->base.gpr[fetch->dst_gpr][chan], value, lanes);
   }
}

static void
run_fetch(struct sim_wave_state *wave, const struct sim_fetch *fetch, uint64_t lanes)
{
   uint32_t one = fui(1);
   switch (fetch->kind) {
   case SIM_FETCH_TEXTURE:
      fetch_texture(wave, fetch, lanes);
      break;
   case SIM_FETCH_SETUP:
      for (unsigned axis = 0; axis < 3; axis++)
         wave->fetch_setup[fetch->setup][axis] = *operand(wave, fetch, axis);
      break;
   case SIM_FETCH_VERTEX:
      one = fetch_vertex(wave, fetch, lanes);
      break;
   case SIM_FETCH_BUFFER_INFO:
      fetch_buffer_info(wave, fetch);
      break;
   case SIM_FETCH_SCRATCH:
      sim_scratch_read(wave, &fetch->scratch.ref, operand(wave, fetch, 0),
                       sim_selects_read(fetch->dst_sel), lanes);
      break;
   case SIM_FETCH_GDS:
      sim_run_gds(wave, fetch, lanes);
      break;
   case SIM_FETCH_TESS_FACTOR:
      write_tess_factors(wave, fetch, lanes);
      break;
   }
   write_result(wave, fetch, one, lanes);
}

void
sim_run_fetch_clause(struct sim_wave_state *wave, const struct sim_cf *cf, uint64_t lanes)
{
   wave->cost.fetches += cf->count;
   if (!lanes)
      return;

   for (const struct sim_fetch *fetch = cf->fetches; fetch < cf->fetches + cf->count; fetch++) {
      uint64_t fetch_lanes = fetch->whole_quad ? sim_whole_quads(lanes) & wave->present : lanes;
      sim_at(wave->program, fetch->dword, fetch->name);
      run_fetch(wave, fetch, fetch_lanes);
   }
}
