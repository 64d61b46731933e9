/* SPDX-License-Identifier: MIT */

/* A draw: finds which stages are on, reads the indices, and drains each stage in turn. */

#include "util/ralloc.h"

#include "raster/sim_raster.h"
#include "sim_geometry.h"
#include "sim_regs.h"

struct index_source {
   const struct sim_draw *draw;
   uint32_t offset, min, max;
   uint32_t instance;
};

struct sim_geometry *
sim_geometry_create(struct sim_device *dev)
{
   struct sim_geometry *geometry = rzalloc(dev, struct sim_geometry);
   geometry->dev = dev;
   util_dynarray_init(&geometry->domain_points, geometry);
   for (unsigned lane = 0; lane < SIM_LANES; lane++) {
      for (unsigned stream = 0; stream < SIM_CORE_STREAMS; stream++)
         util_dynarray_init(&geometry->emitted[lane][stream], geometry);
   }
   return geometry;
}

static uint32_t
raw_index(const struct sim_draw *draw, uint32_t i)
{
   if (!draw->indices)
      return i;
   if (i >= draw->num_indices)
      return 0;
   return draw->index_size == 4 ? ((const uint32_t *)draw->indices)[i]
                                : ((const uint16_t *)draw->indices)[i];
}

static uint64_t
index_key(const void *data, uint32_t vertex)
{
   const struct index_source *source = data;
   uint32_t index = raw_index(source->draw, vertex) + source->offset;
   return (uint64_t)source->instance << 32 | CLAMP(index, source->min, source->max);
}

static void
take_primitive(struct sim_geometry *geometry, const struct sim_keyed_prim *prim)
{
   if (geometry->tessellates)
      sim_tess_add(geometry, prim);
   else
      sim_batch_add(geometry, sim_first_batch(geometry), prim);
}

static void
assemble_instance(struct sim_assembler *assembler, const struct sim_draw *draw)
{
   struct sim_device *dev = assembler->geometry->dev;
   uint64_t *statistics = dev->pipe->statistics;
   uint32_t first = 0;

   assembler->next_id = 0;
   if (draw->indices && (sim_reg(dev, R_028A94_VGT_MULTI_PRIM_IB_RESET_EN) & 1)) {
      uint32_t restart = sim_reg(dev, R_02840C_VGT_MULTI_PRIM_IB_RESET_INDX);
      for (uint32_t i = 0; i < draw->count; i++) {
         if (raw_index(draw, i) == restart) {
            sim_assemble(assembler, first, i - first);
            statistics[SIM_STAT_INPUT_VERTICES] += i - first;
            first = i + 1;
         }
      }
   }
   sim_assemble(assembler, first, draw->count - first);
   statistics[SIM_STAT_INPUT_VERTICES] += draw->count - first;
   statistics[SIM_STAT_INPUT_PRIMITIVES] += assembler->next_id;
}

/* VGT_SHADER_STAGES_EN says the same in several fields, and all must agree. */
static void
check_stage_enables(const struct sim_geometry *geometry, unsigned type)
{
   struct sim_device *dev = geometry->dev;
   bool tess = geometry->tessellates;
   uint32_t expected = S_028B54_LS_EN(tess) | S_028B54_HS_EN(tess);

   if (tess && sim_is_gcn(dev))
      expected |= SI_DYNAMIC_HS;
   if (geometry->has_gs) {
      expected |= S_028B54_GS_EN(1) | S_028B54_VS_EN(V_028B54_VS_STAGE_COPY_SHADER) |
                  S_028B54_ES_EN(tess ? V_028B54_ES_STAGE_DS : V_028B54_ES_STAGE_REAL);
   } else if (tess) {
      expected |= S_028B54_VS_EN(V_028B54_VS_STAGE_DS);
   }

   uint32_t enables = sim_reg(dev, R_028B54_VGT_SHADER_STAGES_EN);
   if (sim_is_evergreen(dev) && enables != expected)
      sim_fatal(dev, "stage-enables", "VGT_SHADER_STAGES_EN is 0x%x, not 0x%x", enables, expected);
   if (tess != (type == V_008958_DI_PT_PATCH))
      sim_fatal(dev, "stage-enables", "patches and tessellation go only together");
}

static void
bind_stages(struct sim_geometry *geometry, unsigned type)
{
   struct sim_device *dev = geometry->dev;
   unsigned stages = BITFIELD_BIT(SIM_CORE_VS);

   geometry->provoking_last =
      FIELD(sim_reg(dev, R_028814_PA_SU_SC_MODE_CNTL), S_028814_PROVOKING_VTX_LAST);
   geometry->has_gs =
      FIELD(sim_reg(dev, R_028A40_VGT_GS_MODE), S_028A40_MODE) == V_028A40_GS_SCENARIO_G;
   geometry->tessellates =
      sim_is_evergreen(dev) && FIELD(sim_reg(dev, R_028B54_VGT_SHADER_STAGES_EN), S_028B54_HS_EN);
   check_stage_enables(geometry, type);

   if (geometry->has_gs)
      stages |= BITFIELD_BIT(SIM_CORE_ES) | BITFIELD_BIT(SIM_CORE_GS);
   if (geometry->tessellates)
      stages |= BITFIELD_BIT(SIM_CORE_LS) | BITFIELD_BIT(SIM_CORE_HS);
   if (!sim_raster_discards(dev))
      stages |= BITFIELD_BIT(SIM_CORE_PS);
   sim_pipe_begin(dev, stages);
}

void
sim_draw(struct sim_device *dev, const struct sim_draw *draw)
{
   struct sim_geometry *geometry = dev->pipe->geometry;
   unsigned type = FIELD(sim_reg(dev, R_008958_VGT_PRIMITIVE_TYPE), S_008958_PRIM_TYPE);

   sim_debug(dev, SIM_DEBUG_DRAWS, "draw: primitive type 0x%x, %u %s, %u instances", type,
             draw->count, draw->indices ? "indices" : "vertices", draw->instances);
   if (!draw->count || !draw->instances)
      return;

   bind_stages(geometry, type);
   sim_raster_begin(dev->pipe->raster);
   sim_batch_begin(geometry);
   if (geometry->tessellates)
      sim_tess_begin(geometry);

   struct index_source source = {
      .draw = draw,
      .offset = sim_reg(dev, R_028408_VGT_INDX_OFFSET),
      .min = sim_reg(dev, R_028404_VGT_MIN_VTX_INDX),
      .max = sim_reg(dev, R_028400_VGT_MAX_VTX_INDX),
   };
   struct sim_assembler assembler = {
      .geometry = geometry,
      .type = type,
      .patch_size = FIELD(sim_reg(dev, R_028B58_VGT_LS_HS_CONFIG), S_028B58_HS_NUM_INPUT_CP),
      .key = index_key,
      .data = &source,
      .sink = take_primitive,
      .feeds_gs = geometry->has_gs,
   };
   for (; source.instance < draw->instances; source.instance++)
      assemble_instance(&assembler, draw);

   if (geometry->tessellates)
      sim_tess_flush(geometry);
   sim_batch_flush(geometry, sim_first_batch(geometry));
   sim_raster_end(dev->pipe->raster);
   sim_pipe_end(dev);
}
