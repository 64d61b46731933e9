/* SPDX-License-Identifier: MIT */

/* The order of the passes that make a program from bytes, and what they share. */

#include "sim_program.h"

#include "sim_memory.h"

void
sim_at(const struct sim_program *program, unsigned dword, const char *instruction)
{
   program->dev->site = (struct sim_site){
      .stage = program->key.fetch_shader ? "fetch shader" : sim_stage_name(program->key.stage),
      .program = program->address,
      .dword = dword,
      .instruction = instruction,
   };
}

unsigned
sim_selects_read(const uint8_t select[4])
{
   return (1 << select[0] | 1 << select[1] | 1 << select[2] | 1 << select[3]) & 0xf;
}

unsigned
sim_selects_written(const uint8_t select[4])
{
   unsigned mask = 0;
   for (unsigned chan = 0; chan < 4; chan++)
      mask |= (select[chan] != SIM_SELECT_MASKED) << chan;
   return mask;
}

static void
log_counts(const struct sim_program *program)
{
   unsigned groups = 0, slots = 0, fetches = 0, loops = 0;

   sim_foreach_cf (cf, program) {
      loops += cf->op == SIM_CF_LOOP_START;
      fetches += cf->op >= SIM_CF_TEX && cf->op <= SIM_CF_GDS ? cf->count : 0;
      for (unsigned i = 0; sim_cf_is_alu(cf) && i < cf->alu.num_groups; i++, groups++) {
         sim_foreach_alu (alu, &cf->alu.groups[i])
            slots++;
      }
   }
   sim_log("%s program: %u dw, %u gprs, %u alu_groups, %u loops, %u cf, %u stack, %u alu_slots, "
           "%u fetches",
           sim_stage_name(program->key.stage), program->num_words, program->num_gprs, groups, loops,
           program->num_cf, program->stack_size, slots, fetches);
}

struct sim_program *
sim_program_create(void *owner, struct sim_device *dev, uint64_t address,
                   struct sim_program_key key)
{
   struct sim_program *program = rzalloc(owner, struct sim_program);
   program->dev = dev;
   program->key = key;
   program->address = address;
   util_dynarray_init(&program->unwritten, program);
   util_dynarray_init(&program->steps, program);
   util_dynarray_init(&program->constants, program);

   uint64_t size;
   sim_at(program, 0, NULL);
   program->words = sim_map_rest(dev, address, &size, "shader program");
   program->num_words = size / 4;

   sim_decode_program(program);
   program->words = ralloc_memdup(program, program->words, program->num_words * 4);

   sim_check_flow(program);
   sim_check_io(program);
   sim_foreach_cf (cf, program) {
      if (sim_cf_is_alu(cf))
         sim_check_alu_clause(program, cf);
   }
   sim_scan_registers(program);
   sim_lower(program);
   if ((dev->debug & SIM_DEBUG_PROGRAMS) && !key.fetch_shader)
      log_counts(program);
   return program;
}
