/* SPDX-License-Identifier: MIT */

/* The rules on what lasts from one group to another within an ALU clause, and no longer: PV and
 * PS, locked constants, AR, the predicate, clause temporaries and the LDS queues.
 */

#include "sim_program.h"

struct clause {
   struct sim_program *program;
   struct sim_device *dev;
   const struct sim_cf *cf;
   const struct sim_group *previous;

   bool ar_loaded, predicate_set, exec_updated, killed;
   uint64_t temps_written; /* four channels for each register, from the top down */
   unsigned queued[2];
};

static void
check_forward(struct clause *c, const struct sim_alu *alu, unsigned slot)
{
   const struct sim_alu *producer = c->previous ? c->previous->slot[slot] : NULL;
   const char *name = (const char *[]){"PV.x", "PV.y", "PV.z", "PV.w", "PS"}[slot];
   enum sim_alu_kind kind = producer ? sim_alu_kind(producer) : SIM_KIND_NOP;

   if (kind == SIM_KIND_NOP || (kind >= SIM_KIND_ADDRESS && kind <= SIM_KIND_LDS))
      sim_violation(c->dev, "pv-ps", "the previous group of the clause leaves nothing in %s", name);
   else if (kind == SIM_KIND_REDUCTION && slot != 0)
      sim_violation(c->dev, "pv-ps", "it reads %s, but a reduction leaves its result in PV.x",
                    name);
   else if (producer->pred_sel && producer->pred_sel != alu->pred_sel)
      sim_violation(c->dev, "pv-ps", "%s was computed under another predicate select", name);
   else if (producer->dst_relative)
      sim_violation(c->dev, "pv-ps", "%s comes from a relative write", name);
   else if (kind == SIM_KIND_DOUBLE || sim_alu_kind(alu) == SIM_KIND_DOUBLE)
      sim_violation(c->dev, "pv-ps", "%s goes to or comes from a 64-bit operation", name);
}

static void
check_kcache(struct clause *c, const struct sim_alu_src *src)
{
   unsigned set = src->index / 32, constant = src->index % 32;
   if (constant >= 16u * c->cf->alu.kcache[set].lines)
      sim_fatal(c->dev, "kcache", "constant %u of set %u is not locked", constant, set);
}

static uint64_t
temp_bit(const struct clause *c, unsigned gpr, unsigned chan)
{
   unsigned from_top = SIM_CORE_GPRS - 1 - gpr;
   return from_top < c->program->key.clause_temps ? BITFIELD64_BIT(4 * from_top + chan) : 0;
}

static void
check_sources(struct clause *c, const struct sim_alu *alu)
{
   sim_foreach_src (src, alu) {
      if (src->relative && src->file != SIM_FILE_GPR)
         sim_fatal(c->dev, "unknown", "relative addressing is modelled for registers only");

      if (src->file == SIM_FILE_FORWARD) {
         check_forward(c, alu, src->chan);
      } else if (src->file == SIM_FILE_KCACHE) {
         check_kcache(c, src);
      } else if (src->file == SIM_FILE_QUEUE && !c->queued[src->index]) {
         sim_violation(c->dev, "lds-queue", "it reads an empty queue");
      } else if (src->file == SIM_FILE_GPR &&
                 (temp_bit(c, src->index, src->chan) & ~c->temps_written)) {
         sim_violation(c->dev, "clause-temps", "this clause has not written R%u.%c", src->index,
                       "xyzw"[src->chan]);
      }
   }
   if (alu->pred_sel && !c->predicate_set)
      sim_violation(c->dev, "predicates", "no earlier group of the clause sets the predicate");
}

static bool
is_relative(const struct sim_alu *alu)
{
   return alu->dst_relative || alu->src[0].relative || alu->src[1].relative || alu->src[2].relative;
}

static void
check_ar_load(struct clause *c, const struct sim_alu *alu)
{
   const struct sim_chip *chip = c->dev->chip;
   if (chip->gen == SIM_CAYMAN && alu->dst_gpr != SIM_MOVA_AR &&
       alu->dst_gpr != SIM_MOVA_CF_INDEX0 && alu->dst_gpr != SIM_MOVA_CF_INDEX1)
      sim_fatal(c->dev, "unknown", "MOVA_INT to destination %u is not modelled", alu->dst_gpr);
   if (chip->gen != SIM_R600)
      return;

   if (!sim_chip_has(chip, SIM_AR_IN_TRANS)) {
      if (alu->op != SIM_OP_MOVA_GPR_INT && !c->cf->alu.uses_waterfall)
         sim_violation(c->dev, "ar-r600", "its clause must set USES_WATERFALL");
   } else if (alu->op != SIM_OP_MOVA_GPR_INT || alu->index_mode != SIM_INDEX_LOOP) {
      sim_violation(c->dev, "ar-r600", "this chip needs MOVA_GPR_INT, in loop index mode");
   }
}

static void
check_ar(struct clause *c, const struct sim_group *group)
{
   const struct sim_alu *load = NULL;
   bool used = false;

   sim_foreach_alu (alu, group) {
      sim_at_alu(c->program, alu);
      if (sim_alu_kind(alu) == SIM_KIND_ADDRESS) {
         if (load)
            sim_violation(c->dev, "ar", "the group has two MOVAs");
         check_ar_load(c, alu);
         load = alu;
      }
      if (is_relative(alu) && alu->index_mode != SIM_INDEX_AR_X)
         sim_fatal(c->dev, "unknown", "index mode %u is not modelled", alu->index_mode);

      bool sets_index = sim_alu_kind(alu) == SIM_KIND_CF_INDEX;
      if ((is_relative(alu) || sets_index) && !c->ar_loaded)
         sim_violation(c->dev, sets_index ? "cf-index" : "ar",
                       "no earlier group of the clause has loaded AR");
      used |= is_relative(alu) || sets_index;
      if (used && load)
         sim_violation(c->dev, "ar", "a MOVA shares its group with a use of AR");
   }

   if (!load || !sim_alu_loads_ar(c->dev->chip, load))
      return;
   c->ar_loaded = true;
   if (group == &c->cf->alu.groups[c->cf->alu.num_groups - 1]) {
      sim_at_alu(c->program, load);
      sim_violation(c->dev, "ar-last", "it is in the last group of its clause");
   }
}

static void
record_effects(struct clause *c, const struct sim_alu *alu)
{
   if (alu->write && !alu->dst_relative)
      c->temps_written |= temp_bit(c, alu->dst_gpr, alu->dst_chan);

   if (sim_alu_sets_predicate(alu)) {
      if (alu->update_exec && c->exec_updated)
         sim_violation(c->dev, "predicates", "the clause updates the execution mask twice");
      c->exec_updated |= alu->update_exec;
      c->predicate_set |= alu->update_pred;
   }

   if (sim_alu_kind(alu) == SIM_KIND_KILL) {
      if (c->queued[0] || c->queued[1])
         sim_violation(c->dev, "lds-queue", "LDS results are still in the queue");
      c->killed = c->program->info.kills = true;
   } else if (c->killed && sim_alu_sets_predicate(alu)) {
      sim_violation(c->dev, "kill-clause", "it follows a KILL in the same clause");
   }

   sim_foreach_src (src, alu) {
      if (src->pop && c->queued[src->index])
         c->queued[src->index]--;
   }
   if (sim_alu_kind(alu) == SIM_KIND_LDS) {
      for (unsigned queue = 0; queue < sim_share_results(alu->lds_op); queue++)
         c->queued[queue]++;
   }
}

void
sim_check_alu_clause(struct sim_program *program, const struct sim_cf *cf)
{
   struct clause c = {.program = program, .dev = program->dev, .cf = cf};

   for (unsigned i = 0; i < cf->alu.num_groups; i++) {
      const struct sim_group *group = &cf->alu.groups[i];
      sim_check_group(program, group);
      check_ar(&c, group);
      sim_foreach_alu (alu, group) {
         sim_at_alu(program, alu);
         check_sources(&c, alu);
      }
      sim_foreach_alu (alu, group) {
         sim_at_alu(program, alu);
         record_effects(&c, alu);
      }
      c.previous = group;
   }

   if (c.queued[0] || c.queued[1]) {
      sim_at_cf(program, cf);
      sim_violation(c.dev, "lds-queue", "the clause ends with LDS results in the queue");
   }
}
