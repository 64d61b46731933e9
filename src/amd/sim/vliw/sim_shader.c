/* SPDX-License-Identifier: MIT */

/*
 * The core's state between waves: decoded programs, the shader bound to each stage, and costs.
 * A decoded program is used again only while the bytes at its address are the same.
 */

#include <inttypes.h>

#include "r600/evergreend.h"
#include "util/hash_table.h"
#define XXH_INLINE_ALL
#include "util/xxhash.h"

#include "sim_memory.h"
#include "sim_stage_regs.h"
#include "sim_wave.h"

/* A stage forgets all its programs when it has decoded this many. */
#define MAX_CACHED_PROGRAMS 1024

struct program_cache {
   struct hash_table_u64 *by_address; /* owns the programs */
   unsigned decoded;
};

struct shader_cost {
   struct sim_cost cost;
   enum sim_core_stage stage;
   uint64_t hash;
};

struct sim_core {
   struct sim_device *dev;
   struct program_cache caches[SIM_CORE_STAGES][2]; /* the second for fetch shaders */
   struct sim_shader bound[SIM_CORE_STAGES];

   struct sim_cost totals[SIM_CORE_STAGES];
   struct hash_table_u64 *costs_by_hash;
   struct util_dynarray costs; /* struct shader_cost *, in order of first use */

   uint32_t gds[SIM_CORE_GDS_DWORDS];
};

struct sim_core *
sim_core_create(struct sim_device *dev)
{
   struct sim_core *core = rzalloc(dev, struct sim_core);
   core->dev = dev;
   core->costs_by_hash = _mesa_hash_table_u64_create(core);
   util_dynarray_init(&core->costs, core);
   return core;
}

void
sim_core_destroy(struct sim_core *core)
{
   ralloc_free(core);
}

uint32_t *
sim_core_gds(struct sim_core *core)
{
   return core->gds;
}

/* Equal programs share a record, wherever and whenever they were uploaded. */
static struct sim_cost *
find_cost(struct sim_core *core, const struct sim_program *program)
{
   uint64_t hash = XXH64(program->words, 4 * program->num_words, program->key.stage);
   struct shader_cost *record = _mesa_hash_table_u64_search(core->costs_by_hash, hash);
   if (!record) {
      record = ralloc(core, struct shader_cost);
      *record = (struct shader_cost){.stage = program->key.stage, .hash = hash};
      _mesa_hash_table_u64_insert(core->costs_by_hash, hash, record);
      util_dynarray_append(&core->costs, struct shader_cost *, record);
   }
   return &record->cost;
}

static bool
is_current(const struct sim_program *program, struct sim_program_key key)
{
   uint64_t size;
   const void *bytes = sim_map_rest(program->dev, program->address, &size, "shader program");
   return program->key.copy_shader == key.copy_shader &&
          program->key.dx10_clamp == key.dx10_clamp &&
          program->key.clause_temps == key.clause_temps && size / 4 >= program->num_words &&
          memcmp(bytes, program->words, 4 * program->num_words) == 0;
}

static struct sim_program *
find_program(struct sim_core *core, unsigned start_register, struct sim_program_key key)
{
   uint64_t address = (uint64_t)sim_reg(core->dev, start_register) << 8;
   struct program_cache *cache = &core->caches[key.stage][key.fetch_shader];
   if (!cache->by_address || cache->decoded == MAX_CACHED_PROGRAMS) {
      ralloc_free(cache->by_address);
      *cache = (struct program_cache){_mesa_hash_table_u64_create(core)};
   }

   struct sim_program *stale = _mesa_hash_table_u64_search(cache->by_address, address);
   if (stale && is_current(stale, key))
      return stale;

   struct sim_program *program = sim_program_create(cache->by_address, core->dev, address, key);
   if (!key.fetch_shader && (core->dev->debug & SIM_DEBUG_COST))
      program->cost = find_cost(core, program);
   _mesa_hash_table_u64_insert(cache->by_address, address, program);
   cache->decoded++;
   ralloc_free(stale);
   return program;
}

/* A bank that the draw does not use may still point at a buffer that is gone. */
static struct sim_constant_bank
map_bank(const struct sim_device *dev, const struct sim_stage_regs *regs, unsigned bank)
{
   uint64_t size = sim_field(sim_reg(dev, regs->constant_size + 4 * bank), 0, 9) * 256;
   uint64_t address = (uint64_t)sim_reg(dev, regs->constant_cache + 4 * bank) << 8;
   const struct sim_buffer *buffer = size ? sim_buffer_at(dev, address) : NULL;
   if (!buffer)
      return (struct sim_constant_bank){NULL, 0};

   uint64_t offset = address - buffer->address;
   return (struct sim_constant_bank){(const uint32_t *)(buffer->data + offset),
                                     MIN2(size, buffer->size - offset) / 4};
}

static void
load_constants(const struct sim_shader *shader, struct sim_program *program)
{
   util_dynarray_foreach (&program->constants, struct sim_constant, constant) {
      uint32_t value = sim_read_constant(shader, constant->bank, constant->dword);
      for (unsigned lane = 0; lane < SIM_BLOCK; lane++)
         program->uniforms[constant->uniform].u[lane] = (value & constant->keep) ^ constant->flip;
   }
}

static void
bind_scratch(struct sim_shader *shader, const struct sim_stage_regs *regs)
{
   struct sim_device *dev = shader->program->dev;
   uint64_t address = (uint64_t)sim_reg(dev, regs->scratch_base) << 8;
   uint64_t size = (uint64_t)sim_reg(dev, regs->scratch_size) << 8;
   shader->scratch_dwords = sim_field(sim_reg(dev, regs->scratch_item_size), 0, 15);

   const struct sim_buffer *buffer = sim_buffer_at(dev, address);
   uint64_t wave_bytes = UINT64_C(4) * shader->scratch_dwords * dev->chip->wave_size;
   if (!buffer || address + size > buffer->address + buffer->size || !wave_bytes ||
       size < wave_bytes) {
      sim_at(shader->program, 0, NULL);
      sim_violation(dev, "scratch-ring",
                    "the ring of %" PRIu64 " bytes at 0x%" PRIx64
                    " is not mapped, or has no room for a wave with items of %u dwords",
                    size, address, shader->scratch_dwords);
   }
}

static bool
calls_fetch_shader(const struct sim_program *program)
{
   sim_foreach_cf (cf, program) {
      if (cf->op == SIM_CF_CALL_FS)
         return true;
   }
   return false;
}

const struct sim_shader *
sim_shader_bind(struct sim_core *core, enum sim_core_stage stage)
{
   struct sim_device *dev = core->dev;
   const struct sim_stage_regs *regs =
      sim_is_evergreen(dev) ? &sim_evergreen_stage_regs[stage] : &sim_r600_stage_regs[stage];

   /* These fields are in the same place for every stage and family. */
   uint32_t resources = sim_reg(dev, regs->resources);
   uint32_t modes = regs->resources2 ? sim_reg(dev, regs->resources2) : 0;
   struct sim_program_key key = {
      .stage = stage,
      .copy_shader = stage == SIM_CORE_VS &&
                     G_028A40_MODE(sim_reg(dev, R_028A40_VGT_GS_MODE)) == V_028A40_GS_SCENARIO_G,
      .dx10_clamp = G_028844_DX10_CLAMP(resources),
      .clause_temps = G_008C04_NUM_CLAUSE_TEMP_GPRS(sim_reg(dev, R_008C04_SQ_GPR_RESOURCE_MGMT_1)),
   };

   struct sim_shader *shader = &core->bound[stage];
   *shader = (struct sim_shader){
      .core = core,
      .program = find_program(core, regs->start, key),
      .single_denormals = G_028848_ALLOW_SINGLE_DENORM_IN(modes),
      .double_denormals = G_028848_ALLOW_DOUBLE_DENORM_IN(modes),
   };
   shader->info = shader->program->info;
   shader->info.num_gprs = G_028844_NUM_GPRS(resources);
   sim_check_state(shader, resources);

   for (unsigned bank = 0; bank < SIM_CONST_BANKS; bank++)
      shader->banks[bank] = map_bank(dev, regs, bank);
   load_constants(shader, shader->program);

   if (calls_fetch_shader(shader->program)) {
      key.fetch_shader = true;
      shader->fetch_shader = find_program(core, regs->fetch_start, key);
      load_constants(shader, shader->fetch_shader);
   }
   if (shader->program->uses_scratch)
      bind_scratch(shader, regs);

   dev->site.stage = NULL;
   return shader;
}

const struct sim_shader_info *
sim_shader_info(const struct sim_shader *shader)
{
   return &shader->info;
}

static void
add_cost(struct sim_cost *sum, const struct sim_cost *cost)
{
   sum->waves += cost->waves;
   sum->lanes += cost->lanes;
   sum->alu_groups += cost->alu_groups;
   sum->fetches += cost->fetches;
   sum->cf_instructions += cost->cf_instructions;
}

void
sim_core_add_cost(const struct sim_shader *shader, const struct sim_cost *cost)
{
   add_cost(&shader->core->totals[shader->program->key.stage], cost);
   if (shader->program->cost)
      add_cost(shader->program->cost, cost);
}

struct sim_cost
sim_core_cost(const struct sim_core *core, enum sim_core_stage stage)
{
   return core->totals[stage];
}

static struct sim_cost
total_cost(const struct sim_core *core)
{
   struct sim_cost total = {0};
   for (unsigned stage = 0; stage < SIM_CORE_STAGES; stage++)
      add_cost(&total, &core->totals[stage]);
   return total;
}

uint64_t
sim_core_clock(const struct sim_core *core)
{
   return total_cost(core).alu_groups;
}

static void
log_cost(const char *stage, const char *shader, const struct sim_cost *cost)
{
   sim_log("cost %s %s: %" PRIu64 " waves, %" PRIu64 " lanes, %" PRIu64 " alu_groups, %" PRIu64
           " fetches, %" PRIu64 " cf",
           stage, shader, cost->waves, cost->lanes, cost->alu_groups, cost->fetches,
           cost->cf_instructions);
}

void
sim_core_log_costs(const struct sim_core *core)
{
   util_dynarray_foreach (&core->costs, struct shader_cost *, record) {
      char name[17];
      snprintf(name, sizeof(name), "%016" PRIx64, (*record)->hash);
      log_cost(sim_stage_name((*record)->stage), name, &(*record)->cost);
   }
   for (unsigned stage = 0; stage < SIM_CORE_STAGES; stage++) {
      if (core->totals[stage].waves)
         log_cost(sim_stage_name(stage), "total", &core->totals[stage]);
   }
   struct sim_cost total = total_cost(core);
   log_cost("all", "total", &total);
}
