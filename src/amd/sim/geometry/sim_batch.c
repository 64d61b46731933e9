/* SPDX-License-Identifier: MIT */

/* Gathers the vertices of whole primitives into one ES or VS wave, and shades them. */

#include "raster/sim_raster.h"
#include "si/sim_si.h"
#include "sim_geometry.h"
#include "sim_regs.h"

static void
begin_batch(struct sim_batch *batch, enum sim_core_stage stage, enum sim_key_kind kind)
{
   batch->stage = stage;
   batch->kind = kind;
   batch->stream = 0;
   batch->shares_vertices = true;
   batch->num_prims = batch->num_vertices = 0;
}

void
sim_batch_begin(struct sim_geometry *geometry)
{
   struct sim_device *dev = geometry->dev;
   enum sim_key_kind kind = geometry->tessellates ? SIM_KEY_DOMAIN : SIM_KEY_INDEX;

   begin_batch(&geometry->es_batch, SIM_CORE_ES, kind);
   begin_batch(&geometry->vs_batch, SIM_CORE_VS, geometry->has_gs ? SIM_KEY_RING : kind);

   /* A vertex that is streamed out, or told its primitive, is shaded once for each primitive. */
   if (geometry->vs_batch.kind == SIM_KEY_INDEX && (sim_reg(dev, R_028A84_VGT_PRIMITIVEID_EN) & 1))
      geometry->vs_batch.shares_vertices = false;
   for (unsigned stream = 0; stream < SIM_CORE_STREAMS; stream++) {
      if (sim_stream_out_buffers(dev, stream))
         geometry->vs_batch.shares_vertices = false;
   }
}

static unsigned
lane_for_key(struct sim_batch *batch, uint64_t key, uint32_t prim_id)
{
   uint8_t *guess = &batch->lane_by_hash[(key ^ key >> 8 ^ key >> 27) % SIM_BATCH_BUCKETS];
   if (batch->shares_vertices && *guess < batch->num_vertices && batch->keys[*guess] == key)
      return *guess;

   *guess = batch->num_vertices++;
   batch->keys[*guess] = key;
   batch->prim_ids[*guess] = prim_id;
   return *guess;
}

void
sim_batch_add(struct sim_geometry *geometry, struct sim_batch *batch,
              const struct sim_keyed_prim *prim)
{
   if (batch->num_prims == SIM_BATCH_PRIMS ||
       batch->num_vertices + prim->size > geometry->dev->chip->wave_size)
      sim_batch_flush(geometry, batch);

   struct sim_batch_prim *added = &batch->prims[batch->num_prims++];
   batch->prim_size = prim->size;
   added->flags = prim->flags;
   added->id = prim->id;
   for (unsigned i = 0; i < prim->size; i++)
      added->lanes[i] = lane_for_key(batch, prim->keys[i], prim->id);
}

void
sim_batch_inputs(const struct sim_geometry *geometry, const struct sim_batch *batch,
                 union sim_channel inputs[4])
{
   uint64_t *statistics = geometry->dev->pipe->statistics;
   unsigned count = batch->num_vertices;

   switch (batch->kind) {
   case SIM_KEY_INDEX:
      statistics[SIM_STAT_VS_INVOCATIONS] += count;
      for (unsigned lane = 0; lane < count; lane++) {
         inputs[0].u[lane] = batch->keys[lane];
         inputs[1].u[lane] = lane;
         inputs[2].u[lane] = batch->shares_vertices ? 0 : batch->prim_ids[lane];
         inputs[3].u[lane] = batch->keys[lane] >> 32;
      }
      break;
   case SIM_KEY_DOMAIN:
      statistics[SIM_STAT_DS_INVOCATIONS] += count;
      for (unsigned lane = 0; lane < count; lane++) {
         const float *point =
            util_dynarray_element(&geometry->domain_points, float, 2 * (uint32_t)batch->keys[lane]);
         inputs[0].f[lane] = point[0];
         inputs[1].f[lane] = point[1];
         inputs[2].u[lane] = batch->keys[lane] >> 32;
         inputs[3].u[lane] = batch->prim_ids[lane];
      }
      break;
   case SIM_KEY_RING:
      for (unsigned lane = 0; lane < count; lane++)
         inputs[0].u[lane] = batch->keys[lane];
      break;
   }
}

static void
rasterise(struct sim_device *dev, const struct sim_batch *batch, struct sim_vertex_exports exports)
{
   struct sim_raster *raster = dev->pipe->raster;
   if (!sim_pipe_runs(dev, SIM_CORE_PS) || batch->stream != sim_rasterised_stream(dev))
      return;

   dev->pipe->statistics[SIM_STAT_CLIPPER_INPUTS] += batch->num_prims;
   sim_raster_vertices(raster, &exports, batch->num_vertices);

   for (unsigned i = 0; i < batch->num_prims; i++) {
      const struct sim_batch_prim *prim = &batch->prims[i];
      bool first = prim->flags & SIM_PRIM_FIRST;

      if (batch->prim_size == 1)
         sim_raster_point(raster, prim->lanes[0]);
      else if (batch->prim_size == 2)
         sim_raster_line(raster, prim->lanes, first);
      else if (prim->flags & SIM_PRIM_RECTANGLE)
         sim_raster_rectangle(raster, prim->lanes);
      else
         sim_raster_triangle(raster, prim->lanes, prim->flags & SIM_PRIM_INNER_EDGES, first);
   }
}

static void
run_vliw_wave(struct sim_geometry *geometry, const struct sim_batch *batch)
{
   struct sim_device *dev = geometry->dev;
   struct sim_wave *wave = sim_pipe_wave(dev, batch->stage, BITFIELD64_MASK(batch->num_vertices));

   sim_batch_inputs(geometry, batch, sim_wave_input(wave, 0));
   if (batch->stage == SIM_CORE_ES) {
      sim_gs_run(geometry, wave);
      return;
   }

   sim_stream_out_reserve(dev, batch, wave);
   sim_wave_run(wave);
   rasterise(dev, batch,
             (struct sim_vertex_exports){wave->position, wave->param, wave->position_mask,
                                         wave->param_mask});
}

void
sim_batch_flush(struct sim_geometry *geometry, struct sim_batch *batch)
{
   if (!batch->num_prims)
      return;

   if (!sim_is_gcn(geometry->dev))
      run_vliw_wave(geometry, batch);
   else if (batch->stage == SIM_CORE_ES)
      sim_si_run_geometry(geometry);
   else
      rasterise(geometry->dev, batch, sim_si_run_vertices(geometry));

   batch->num_prims = batch->num_vertices = 0;
}
