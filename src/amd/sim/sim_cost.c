/* SPDX-License-Identifier: MIT */

/* What each shader executed. The core counts by stage; the growth of those counts over a draw
 * belongs to the shaders that it bound. Shaders are listed in order of first use.
 */

#include <inttypes.h>

#include "util/hash_table.h"
#include "util/ralloc.h"
#include "util/u_dynarray.h"

#include "sim_pipe.h"

struct shader_cost {
   enum sim_core_stage stage;
   uint64_t draws;
   struct sim_cost cost;
};

struct sim_cost_table {
   struct hash_table *by_shader[SIM_CORE_STAGES];
   struct util_dynarray in_order;
   struct sim_cost charged[SIM_CORE_STAGES];
};

static const char *const stage_names[SIM_CORE_STAGES] = {
   [SIM_CORE_PS] = "PS", [SIM_CORE_VS] = "VS", [SIM_CORE_GS] = "GS", [SIM_CORE_ES] = "ES",
   [SIM_CORE_HS] = "HS", [SIM_CORE_LS] = "LS", [SIM_CORE_CS] = "CS",
};

static void
add_growth(struct sim_cost *sum, const struct sim_cost *now, const struct sim_cost *before)
{
   sum->waves += now->waves - before->waves;
   sum->lanes += now->lanes - before->lanes;
   sum->alu_groups += now->alu_groups - before->alu_groups;
   sum->fetches += now->fetches - before->fetches;
   sum->cf_instructions += now->cf_instructions - before->cf_instructions;
}

static struct shader_cost *
find_shader(struct sim_cost_table *table, enum sim_core_stage stage, const void *shader)
{
   if (!table->by_shader[stage])
      table->by_shader[stage] = _mesa_pointer_hash_table_create(table);

   struct hash_entry *found = _mesa_hash_table_search(table->by_shader[stage], shader);
   if (found)
      return found->data;

   struct shader_cost *entry = rzalloc(table, struct shader_cost);
   entry->stage = stage;
   _mesa_hash_table_insert(table->by_shader[stage], shader, entry);
   util_dynarray_append(&table->in_order, struct shader_cost *, entry);
   return entry;
}

void
sim_cost_collect(struct sim_device *dev)
{
   struct sim_pipe *pipe = dev->pipe;
   if (!pipe->costs) {
      pipe->costs = rzalloc(pipe, struct sim_cost_table);
      util_dynarray_init(&pipe->costs->in_order, pipe->costs);
   }

   for (unsigned stage = 0; stage < SIM_CORE_STAGES; stage++) {
      if (!pipe->shaders[stage])
         continue;
      struct sim_cost now = sim_core_cost(dev->core, stage);
      struct shader_cost *entry = find_shader(pipe->costs, stage, pipe->shaders[stage]);
      entry->draws++;
      add_growth(&entry->cost, &now, &pipe->costs->charged[stage]);
      pipe->costs->charged[stage] = now;
   }
}

static void
print_cost(const char *label, const struct sim_cost *cost)
{
   sim_log("cost %s: %" PRIu64 " waves, %" PRIu64 " lanes, %" PRIu64 " alu_groups, %" PRIu64
           " fetches, %" PRIu64 " cf",
           label, cost->waves, cost->lanes, cost->alu_groups, cost->fetches, cost->cf_instructions);
}

void
sim_cost_report(struct sim_device *dev)
{
   const struct sim_cost none = {0};
   struct sim_cost total = none;
   unsigned number = 0;

   if (!dev->pipe->costs)
      return;

   util_dynarray_foreach (&dev->pipe->costs->in_order, struct shader_cost *, entry) {
      char label[64];
      snprintf(label, sizeof(label), "shader %u %s in %" PRIu64 " draws", ++number,
               stage_names[(*entry)->stage], (*entry)->draws);
      print_cost(label, &(*entry)->cost);
      add_growth(&total, &(*entry)->cost, &none);
   }
   print_cost("total", &total);
}
