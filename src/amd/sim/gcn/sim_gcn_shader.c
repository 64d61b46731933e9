/* SPDX-License-Identifier: MIT */

/* The core's state between waves: decoded programs, the shader bound to each stage, and costs.
 * A decoded program is used again only while the bytes at its address are the same.
 */

#include <inttypes.h>

#include "amdgfxregs.h"
#include "util/hash_table.h"
#include "util/ralloc.h"
#define XXH_INLINE_ALL
#include "util/xxhash.h"

#include "sim_gcn_wave.h"
#include "sim_memory.h"

/* A stage forgets all its programs when it has decoded this many. */
#define MAX_CACHED_PROGRAMS 1024

#define SCRATCH_GRANULE 1024
#define VCC_SGPRS       2

/* PGM_HI follows PGM_LO, and RSRC2 follows RSRC1. The fields read here are the same in all. */
static const struct stage_regs {
   unsigned start, resources, user_data, scratch;
} stage_regs[SIM_CORE_STAGES] = {
#define GRAPHICS(start)                                                                            \
   {start, start + R_00B028_SPI_SHADER_PGM_RSRC1_PS - R_00B020_SPI_SHADER_PGM_LO_PS,               \
    start + R_00B030_SPI_SHADER_USER_DATA_PS_0 - R_00B020_SPI_SHADER_PGM_LO_PS,                    \
    R_0286E8_SPI_TMPRING_SIZE}
   [SIM_CORE_PS] = GRAPHICS(R_00B020_SPI_SHADER_PGM_LO_PS),
   [SIM_CORE_VS] = GRAPHICS(R_00B120_SPI_SHADER_PGM_LO_VS),
   [SIM_CORE_GS] = GRAPHICS(R_00B220_SPI_SHADER_PGM_LO_GS),
   [SIM_CORE_ES] = GRAPHICS(R_00B320_SPI_SHADER_PGM_LO_ES),
   [SIM_CORE_HS] = GRAPHICS(R_00B420_SPI_SHADER_PGM_LO_HS),
   [SIM_CORE_LS] = GRAPHICS(R_00B520_SPI_SHADER_PGM_LO_LS),
   [SIM_CORE_CS] = {R_00B830_COMPUTE_PGM_LO, R_00B848_COMPUTE_PGM_RSRC1,
                    R_00B900_COMPUTE_USER_DATA_0, R_00B860_COMPUTE_TMPRING_SIZE},
};

struct shader_cost {
   struct list_head link;
   struct sim_gcn_cost cost;
   enum sim_core_stage stage;
   uint64_t hash;
};

struct sim_gcn *
sim_gcn_create(struct sim_device *dev)
{
   struct sim_gcn *gcn = rzalloc(dev, struct sim_gcn);
   gcn->dev = dev;
   gcn->costs_by_hash = _mesa_hash_table_u64_create(gcn);
   list_inithead(&gcn->costs);
   return gcn;
}

/* Equal programs share a record, wherever and whenever they were uploaded. */
static struct sim_gcn_cost *
find_cost(struct sim_gcn *gcn, const struct gcn_program *program)
{
   const uint64_t hash = XXH64(program->words, 4 * program->num_words, program->stage);
   struct shader_cost *record = _mesa_hash_table_u64_search(gcn->costs_by_hash, hash);

   if (!record) {
      record = ralloc(gcn, struct shader_cost);
      *record = (struct shader_cost){.stage = program->stage, .hash = hash};
      _mesa_hash_table_u64_insert(gcn->costs_by_hash, hash, record);
      list_addtail(&record->link, &gcn->costs);
   }
   return &record->cost;
}

static bool
is_current(struct sim_device *dev, const struct gcn_program *program)
{
   uint64_t size;
   const void *bytes = sim_map_rest(dev, program->address, &size, "shader program");
   return size / 4 >= program->num_words && !memcmp(bytes, program->words, 4 * program->num_words);
}

static const struct gcn_program *
find_program(struct sim_gcn *gcn, enum sim_core_stage stage, uint64_t address)
{
   struct gcn_program_cache *cache = &gcn->caches[stage];
   if (!cache->by_address || cache->decoded == MAX_CACHED_PROGRAMS) {
      ralloc_free(cache->by_address);
      *cache = (struct gcn_program_cache){_mesa_hash_table_u64_create(gcn)};
   }

   struct gcn_program *stale = _mesa_hash_table_u64_search(cache->by_address, address);
   if (stale && is_current(gcn->dev, stale))
      return stale;

   struct gcn_program *program = gcn_program_create(cache->by_address, gcn->dev, address, stage);
   if (gcn->dev->debug & SIM_DEBUG_COST)
      program->cost = find_cost(gcn, program);
   _mesa_hash_table_u64_insert(cache->by_address, address, program);
   cache->decoded++;
   ralloc_free(stale);
   return program;
}

/* VCC lives in the last two of the wave's SGPRs. */
static void
check_registers(struct sim_device *dev, const struct sim_gcn_shader *shader)
{
   const struct gcn_program *program = shader->program;
   const struct sim_gcn_shader_info *info = &shader->info;
   const unsigned sgprs =
      MAX2(program->num_sgprs, info->num_user_sgprs) + (program->uses_vcc ? VCC_SGPRS : 0);

   if (program->num_vgprs > info->num_vgprs) {
      gcn_at(dev, program, program->top_vgpr);
      sim_fatal(dev, "gpr-count", "it needs %u VGPRs, but the state declares %u",
                program->num_vgprs, info->num_vgprs);
   }
   gcn_at(dev, program, program->top_sgpr);
   if (sgprs > info->num_sgprs) {
      sim_fatal(dev, "gpr-count", "it needs %u SGPRs, VCC included, but the state declares %u",
                sgprs, info->num_sgprs);
   }

   gcn_at(dev, program, NULL);
   if (info->num_user_sgprs > ARRAY_SIZE(shader->user_data))
      sim_fatal(dev, "gpr-count", "the state asks for %u user SGPRs", info->num_user_sgprs);
}

static void
check_pixel_inputs(struct sim_device *dev)
{
   const uint32_t enabled = sim_reg(dev, R_0286CC_SPI_PS_INPUT_ENA);
   const uint32_t perspective = BITFIELD_RANGE(0, 4), linear = BITFIELD_RANGE(4, 3);

   if (!(enabled & (G_0286CC_POS_W_FLOAT_ENA(enabled) ? perspective : perspective | linear))) {
      sim_violation(dev, "barycentrics",
                    "SPI_PS_INPUT_ENA is 0x%x: it needs a pair, and a perspective one for POS_W",
                    enabled);
   }
}

const struct sim_gcn_shader *
sim_gcn_bind(struct sim_gcn *gcn, enum sim_core_stage stage)
{
   struct sim_device *dev = gcn->dev;
   const struct stage_regs *regs = &stage_regs[stage];
   const uint64_t start =
      (uint64_t)(sim_reg(dev, regs->start + 4) & 0xff) << 32 | sim_reg(dev, regs->start);
   const uint32_t first = sim_reg(dev, regs->resources), second = sim_reg(dev, regs->resources + 4);
   const struct gcn_program *program = find_program(gcn, stage, start << 8);
   struct sim_gcn_shader *shader = &gcn->bound[stage];

   *shader = (struct sim_gcn_shader){
      .gcn = gcn,
      .program = program,
      .info.num_vgprs = 4 * (G_00B028_VGPRS(first) + 1),
      .info.num_sgprs = 8 * (G_00B028_SGPRS(first) + 1),
      .info.num_user_sgprs = G_00B02C_USER_SGPR(second),
      .info.writes_memory = program->writes_memory,
      .info.needs_quads = program->needs_quads,
      .mode = G_00B028_FLOAT_MODE(first) | (G_00B028_DX10_CLAMP(first) ? GCN_MODE_DX10_CLAMP : 0) |
              (G_00B028_IEEE_MODE(first) ? GCN_MODE_IEEE : 0),
      .has_scratch = G_00B02C_SCRATCH_EN(second),
      .scratch_waves = G_0286E8_WAVES(sim_reg(dev, regs->scratch)),
      .scratch_bytes = G_0286E8_WAVESIZE(sim_reg(dev, regs->scratch)) * SCRATCH_GRANULE,
   };
   memcpy(shader->user_data, &dev->regs[regs->user_data / 4], sizeof(shader->user_data));

   check_registers(dev, shader);
   if (stage == SIM_CORE_PS)
      check_pixel_inputs(dev);
   if (shader->has_scratch && shader->scratch_bytes && !shader->scratch_waves)
      sim_fatal(dev, "scratch-ring", "the ring holds no wave");

   dev->site.stage = NULL;
   return shader;
}

const struct sim_gcn_shader_info *
sim_gcn_shader_info(const struct sim_gcn_shader *shader)
{
   return &shader->info;
}

static void
add_cost(struct sim_gcn_cost *sum, const struct sim_gcn_cost *cost)
{
   sum->waves += cost->waves;
   sum->lanes += cost->lanes;
   sum->valu += cost->valu;
   sum->salu += cost->salu;
   sum->smem += cost->smem;
   sum->vmem += cost->vmem;
   sum->lds += cost->lds;
   sum->exports += cost->exports;
}

void
gcn_add_cost(const struct gcn_wave *wave)
{
   struct sim_gcn *gcn = wave->shader->gcn;

   gcn->clock += wave->executed;
   add_cost(&gcn->totals[wave->program->stage], &wave->cost);
   if (wave->program->cost)
      add_cost(wave->program->cost, &wave->cost);
}

struct sim_gcn_cost
sim_gcn_cost(const struct sim_gcn *gcn, enum sim_core_stage stage)
{
   return gcn->totals[stage];
}

static void
log_cost(const char *stage, const char *shader, const struct sim_gcn_cost *cost)
{
   sim_log("cost %s %s: %" PRIu64 " waves, %" PRIu64 " lanes, %" PRIu64 " valu, %" PRIu64
           " salu, %" PRIu64 " smem, %" PRIu64 " vmem, %" PRIu64 " lds, %" PRIu64 " exports",
           stage, shader, cost->waves, cost->lanes, cost->valu, cost->salu, cost->smem, cost->vmem,
           cost->lds, cost->exports);
}

void
sim_gcn_log_costs(const struct sim_gcn *gcn)
{
   struct sim_gcn_cost total = {0};

   list_for_each_entry (struct shader_cost, record, &gcn->costs, link) {
      char name[17];
      snprintf(name, sizeof(name), "%016" PRIx64, record->hash);
      log_cost(sim_stage_name(record->stage), name, &record->cost);
   }
   for (unsigned stage = 0; stage < SIM_CORE_STAGES; stage++) {
      add_cost(&total, &gcn->totals[stage]);
      if (gcn->totals[stage].waves)
         log_cost(sim_stage_name(stage), "total", &gcn->totals[stage]);
   }
   log_cost("all", "total", &total);
}
