/* SPDX-License-Identifier: MIT */

/* Tessellation. A group of patches shares one local data share, through which the LS, the HS and
 * the stage after the tessellator talk. That stage therefore finishes before the next group starts.
 */

#include <string.h>

#include "util/ralloc.h"

#include "tessellator/p_tessellator.h"

#include "si/sim_si.h"
#include "sim_geometry.h"
#include "sim_regs.h"

static void
destroy_tessellator(void *pointer)
{
   struct sim_patches *patches = pointer;
   if (patches->tessellator)
      p_tess_destroy(patches->tessellator);
}

static void
make_tessellator(struct sim_patches *patches, uint32_t param)
{
   static const struct {
      enum mesa_prim mode;
      uint8_t outer, inner;
   } domains[] = {
      [V_028B6C_TESS_ISOLINE] = {MESA_PRIM_LINES, 2, 0},
      [V_028B6C_TESS_TRIANGLE] = {MESA_PRIM_TRIANGLES, 3, 1},
      [V_028B6C_TESS_QUAD] = {MESA_PRIM_QUADS, 4, 2},
   };
   static const enum pipe_tess_spacing spacings[] = {
      [V_028B6C_PART_INTEGER] = PIPE_TESS_SPACING_EQUAL,
      [V_028B6C_PART_FRAC_ODD] = PIPE_TESS_SPACING_FRACTIONAL_ODD,
      [V_028B6C_PART_FRAC_EVEN] = PIPE_TESS_SPACING_FRACTIONAL_EVEN,
   };
   unsigned type = FIELD(param, S_028B6C_TYPE);
   unsigned spacing = FIELD(param, S_028B6C_PARTITIONING);
   unsigned topology = FIELD(param, S_028B6C_TOPOLOGY);
   bool points = topology == V_028B6C_OUTPUT_POINT;

   if (type >= ARRAY_SIZE(domains) || spacing >= ARRAY_SIZE(spacings) ||
       spacing == V_028B6C_PART_POW2 || topology > V_028B6C_OUTPUT_TRIANGLE_CCW)
      sim_fatal(patches->dev, "unknown", "VGT_TF_PARAM 0x%x", param);

   destroy_tessellator(patches);
   patches->tessellator = p_tess_init(domains[type].mode, spacings[spacing],
                                      topology == V_028B6C_OUTPUT_TRIANGLE_CW, points);
   patches->param = param;
   patches->outer_factors = domains[type].outer;
   patches->factors = domains[type].outer + domains[type].inner;
   patches->prim_size = points ? 1 : MIN2(domains[type].outer, 3);
}

void
sim_tess_begin(struct sim_geometry *geometry)
{
   struct sim_device *dev = geometry->dev;
   if (!geometry->patches) {
      geometry->patches = rzalloc(geometry, struct sim_patches);
      geometry->patches->dev = dev;
      ralloc_set_destructor(geometry->patches, destroy_tessellator);
   }

   struct sim_patches *patches = geometry->patches;
   uint32_t config = sim_reg(dev, R_028B58_VGT_LS_HS_CONFIG);
   patches->count = 0;
   patches->per_group = FIELD(config, S_028B58_NUM_PATCHES);
   patches->input_size = FIELD(config, S_028B58_HS_NUM_INPUT_CP);
   patches->output_size = FIELD(config, S_028B58_HS_NUM_OUTPUT_CP);
   if (!patches->per_group || patches->input_size - 1 >= SIM_MAX_PATCH_VERTICES ||
       patches->output_size - 1 >= SIM_MAX_PATCH_VERTICES)
      sim_fatal(dev, "group-size", "VGT_LS_HS_CONFIG is 0x%x", config);

   uint32_t param = sim_reg(dev, R_028B6C_VGT_TF_PARAM);
   if (!patches->tessellator || param != patches->param)
      make_tessellator(patches, param);
}

static void
run_vertex_stage(struct sim_patches *patches)
{
   struct sim_device *dev = patches->dev;
   unsigned total = patches->count * patches->input_size;

   for (unsigned first = 0; first < total; first += dev->chip->wave_size) {
      unsigned count = MIN2(total - first, dev->chip->wave_size);
      struct sim_wave *wave = sim_pipe_wave(dev, SIM_CORE_LS, BITFIELD64_MASK(count));
      union sim_channel *r0 = sim_wave_input(wave, 0);

      for (unsigned lane = 0; lane < count; lane++) {
         r0[0].u[lane] = patches->keys[first + lane];
         r0[1].u[lane] = first + lane;
         r0[3].u[lane] = patches->keys[first + lane] >> 32;
      }
      sim_wave_run(wave);
   }
}

static void
write_factor(void *data, uint32_t address, uint32_t value)
{
   struct sim_patches *patches = data;
   if (address % 4 || address / 4 >= patches->count * patches->factors)
      sim_fatal(patches->dev, "bounds", "a tessellation factor goes to byte %u", address);
   patches->factor_buffer[address / 4] = value;
}

static void
run_control_stage(struct sim_patches *patches)
{
   struct sim_device *dev = patches->dev;
   unsigned threads = patches->count * patches->output_size;
   unsigned waves = sim_pipe_group(dev, SIM_CORE_HS, threads);

   for (unsigned i = 0; i < patches->count * patches->factors; i++)
      patches->factor_buffer[i] = SIM_NO_FACTOR;

   for (unsigned i = 0; i < waves; i++) {
      dev->pipe->group_waves[i]->io.write_tess_factor = write_factor;
      dev->pipe->group_waves[i]->io.data = patches;
   }
   for (unsigned thread = 0; thread < threads; thread++) {
      unsigned patch = thread / patches->output_size;
      const uint32_t inputs[4] = {patches->ids[patch], patch, thread % patches->output_size, 0};
      for (unsigned chan = 0; chan < 4; chan++)
         *sim_pipe_thread_input(dev, thread, 0, chan) = inputs[chan];
   }
   sim_wave_run_group(dev->pipe->group_waves, waves);
}

static struct pipe_tessellation_factors
read_factors(const struct sim_patches *patches, unsigned patch)
{
   const uint32_t *words = &patches->factor_buffer[patch * patches->factors];
   struct pipe_tessellation_factors factors = {0};

   for (unsigned i = 0; i < patches->factors; i++) {
      if (words[i] == SIM_NO_FACTOR)
         sim_violation(patches->dev, "tess-factors", "the HS did not write factor %u", i);

      /* Isolines have the number of segments before the number of lines. */
      if (i < patches->outer_factors)
         factors.outer_tf[patches->factors == 2 ? 1 - i : i] = uif(words[i]);
      else
         factors.inner_tf[i - patches->outer_factors] = uif(words[i]);
   }
   return factors;
}

static void
tessellate(struct sim_geometry *geometry, unsigned patch)
{
   const struct sim_patches *patches = geometry->patches;
   struct pipe_tessellation_factors factors = read_factors(patches, patch);
   struct pipe_tessellator_data mesh;
   p_tessellate(patches->tessellator, &factors, &mesh);

   uint64_t first_key =
      (uint64_t)patch << 32 | util_dynarray_num_elements(&geometry->domain_points, float) / 2;
   for (unsigned i = 0; i < mesh.num_domain_points; i++) {
      util_dynarray_append(&geometry->domain_points, float, mesh.domain_points_u[i]);
      util_dynarray_append(&geometry->domain_points, float, mesh.domain_points_v[i]);
   }

   struct sim_keyed_prim prim = {
      .size = patches->prim_size,
      .flags = SIM_PRIM_FIRST,
      .id = patches->ids[patch],
   };
   for (unsigned i = 0; i + prim.size <= mesh.num_indices; i += prim.size) {
      for (unsigned v = 0; v < prim.size; v++)
         prim.keys[v] = first_key + mesh.indices[i + v];
      sim_batch_add(geometry, sim_first_batch(geometry), &prim);
   }
}

void
sim_tess_flush(struct sim_geometry *geometry)
{
   struct sim_patches *patches = geometry->patches;
   if (!patches->count)
      return;

   if (sim_is_gcn(geometry->dev)) {
      sim_si_run_patches(patches);
   } else {
      sim_pipe_allocate_lds(geometry->dev);
      run_vertex_stage(patches);
      run_control_stage(patches);
   }
   geometry->dev->pipe->statistics[SIM_STAT_VS_INVOCATIONS] += patches->count * patches->input_size;
   geometry->dev->pipe->statistics[SIM_STAT_HS_INVOCATIONS] += patches->count;

   util_dynarray_clear(&geometry->domain_points);
   for (unsigned patch = 0; patch < patches->count; patch++)
      tessellate(geometry, patch);
   sim_batch_flush(geometry, sim_first_batch(geometry));
   patches->count = 0;
}

void
sim_tess_add(struct sim_geometry *geometry, const struct sim_keyed_prim *patch)
{
   struct sim_patches *patches = geometry->patches;
   memcpy(&patches->keys[patches->count * patch->size], patch->keys,
          patch->size * sizeof(patch->keys[0]));
   patches->ids[patches->count++] = patch->id;
   if (patches->count == patches->per_group)
      sim_tess_flush(geometry);
}
