/* SPDX-License-Identifier: MIT */

/* The rules on what enters and leaves a shader: fetch clauses, exports and memory writes. Also
 * notes in program->info what the pipeline needs to know of them.
 */

#include "sim_program.h"

#define STAGE(name) BITFIELD_BIT(SIM_CORE_##name)

struct exports {
   const struct sim_cf *last[SIM_EXPORT_TYPES];
   uint32_t positions;
};

static void
require_stage(const struct sim_program *program, unsigned stages)
{
   if (!(stages & BITFIELD_BIT(program->key.stage)) || program->key.fetch_shader)
      sim_fatal(program->dev, "stage", "it has no meaning in this stage");
}

static bool
fits_clause(const struct sim_chip *chip, const struct sim_fetch *fetch, enum sim_cf_op clause)
{
   switch (fetch->kind) {
   case SIM_FETCH_TEXTURE:
   case SIM_FETCH_SETUP:
      return clause == SIM_CF_TEX;
   case SIM_FETCH_GDS:
   case SIM_FETCH_TESS_FACTOR:
      return clause == SIM_CF_GDS;
   default:
      return clause == SIM_CF_VTX || (clause == SIM_CF_TEX && chip->gen >= SIM_EVERGREEN);
   }
}

static bool
takes_derivatives(const struct sim_fetch *fetch)
{
   enum sim_tex_op op = fetch->texture.op;
   return fetch->kind == SIM_FETCH_TEXTURE &&
          ((op >= SIM_TEX_GET_LOD && op <= SIM_TEX_SAMPLE) || op == SIM_TEX_SAMPLE_LB);
}

static void
check_fetch(struct sim_program *program, const struct sim_fetch *fetch)
{
   program->info.needs_quads |= takes_derivatives(fetch);
   program->info.writes_memory |= fetch->kind == SIM_FETCH_GDS;
   program->uses_scratch |= fetch->kind == SIM_FETCH_SCRATCH;

   if (fetch->kind == SIM_FETCH_TESS_FACTOR)
      require_stage(program, STAGE(HS));
   if (fetch->kind == SIM_FETCH_SCRATCH && !fetch->scratch.uncached)
      sim_violation(program->dev, "scratch-ack", "a cached read may miss earlier writes");
}

static void
check_fetch_clause(struct sim_program *program, const struct sim_cf *cf)
{
   struct sim_device *dev = program->dev;
   unsigned limit = dev->chip->gen == SIM_R600 ? 8 : 16;
   if (cf->count > limit)
      sim_violation(dev, "fetch-clause", "it has %u instructions; the limit is %u", cf->count,
                    limit);

   uint8_t written[SIM_CORE_GPRS] = {0};
   unsigned setups = 0;
   for (const struct sim_fetch *fetch = cf->fetches; fetch < cf->fetches + cf->count; fetch++) {
      sim_at(program, fetch->dword, fetch->name);
      if (!fits_clause(dev->chip, fetch, cf->op))
         sim_violation(dev, "fetch-clause", "it cannot be in a %s clause", cf->name);
      if (written[fetch->src_gpr] & sim_selects_read(fetch->src_sel))
         sim_violation(dev, "fetch-dependency", "it reads R%u, which its clause is fetching",
                       fetch->src_gpr);
      if (fetch->setups_needed & ~setups)
         sim_violation(dev, "fetch-setup", "its clause has not set its gradients or offsets");
      check_fetch(program, fetch);

      written[fetch->dst_gpr] |= sim_selects_written(fetch->dst_sel);
      if (fetch->kind == SIM_FETCH_SETUP)
         setups |= BITFIELD_BIT(fetch->setup);
   }
}

static void
note_export(struct sim_program *program, struct exports *exports, unsigned type, unsigned index)
{
   unsigned position = index - SIM_EXPORT_POSITION_BASE;
   if (type == SIM_EXPORT_PIXEL && index == SIM_EXPORT_DEPTH_BASE)
      program->info.exports_depth = true;
   else if (type == SIM_EXPORT_PIXEL && index < SIM_CORE_COLORS)
      program->info.color_mask |= BITFIELD_BIT(index);
   else if (type == SIM_EXPORT_POSITION && position < SIM_CORE_POSITIONS)
      exports->positions |= BITFIELD_BIT(position);
   else if (type == SIM_EXPORT_PARAM && index < SIM_CORE_PARAMS)
      program->info.param_mask |= BITFIELD_BIT(index);
   else
      sim_fatal(program->dev, "exports", "there is no export %u of type %u", index, type);
}

static void
check_export(struct sim_program *program, const struct sim_cf *cf, struct exports *exports)
{
   const struct sim_cf_write *write = &cf->write;
   require_stage(program, write->type == SIM_EXPORT_PIXEL ? STAGE(PS) : STAGE(VS));
   for (unsigned i = 0; i < write->burst; i++)
      note_export(program, exports, write->type, write->array_base + i);

   const struct sim_cf *last = exports->last[write->type];
   if (last && last->op == SIM_CF_EXPORT_DONE)
      sim_violation(program->dev, "exports", "it follows the EXPORT_DONE of its type");
   exports->last[write->type] = cf;

   /* A copy shader exports nothing for streams that are not rasterised. */
   if (cf->op == SIM_CF_EXPORT_DONE && cf->depth && !program->key.copy_shader)
      sim_violation(program->dev, "exports", "it is inside a branch or a loop");
}

static void
require_done(const struct sim_program *program, const struct sim_cf *last, const char *type)
{
   sim_at_cf(program, last ? last : &program->cf[program->num_cf - 1]);
   if (!last || last->op != SIM_CF_EXPORT_DONE)
      sim_violation(program->dev, "exports", "there is no EXPORT_DONE of a %s", type);
}

static void
check_exports_complete(const struct sim_program *program, const struct exports *exports)
{
   if (program->key.stage == SIM_CORE_PS)
      require_done(program, exports->last[SIM_EXPORT_PIXEL], "pixel");
   if (program->key.stage != SIM_CORE_VS || program->key.fetch_shader)
      return;

   require_done(program, exports->last[SIM_EXPORT_PARAM], "parameter");
   require_done(program, exports->last[SIM_EXPORT_POSITION], "position");
   if (!(exports->positions & 1))
      sim_violation(program->dev, "position-missing", "position 60 is not exported");
}

/* R600 hangs on a GS that emits nothing, so each starts with a CUT that every lane reaches. */
static void
check_leading_cut(const struct sim_program *program)
{
   sim_foreach_cf (cf, program) {
      sim_at_cf(program, cf);
      if (cf->op == SIM_CF_CUT && cf->depth == 0)
         return;
      if (cf->op == SIM_CF_EMIT || cf->op == SIM_CF_EMIT_CUT)
         break;
   }
   sim_violation(program->dev, "gs-cut", "a geometry shader must begin with a CUT_VERTEX");
}

static void
check_instruction(struct sim_program *program, const struct sim_cf *cf, struct exports *exports)
{
   switch (cf->op) {
   case SIM_CF_TEX:
   case SIM_CF_VTX:
   case SIM_CF_GDS:
      check_fetch_clause(program, cf);
      break;
   case SIM_CF_EXPORT:
   case SIM_CF_EXPORT_DONE:
      check_export(program, cf, exports);
      break;
   case SIM_CF_CALL_FS:
      require_stage(program, STAGE(VS) | STAGE(ES) | STAGE(LS));
      break;
   case SIM_CF_EMIT:
   case SIM_CF_EMIT_CUT:
   case SIM_CF_CUT:
      require_stage(program, STAGE(GS));
      break;
   case SIM_CF_KILL:
      require_stage(program, STAGE(PS));
      program->info.kills = true;
      break;
   case SIM_CF_MEM_STREAM:
      require_stage(program, STAGE(VS));
      break;
   case SIM_CF_MEM_RING:
      require_stage(program, STAGE(ES) | STAGE(GS));
      break;
   case SIM_CF_MEM_SCRATCH:
      program->uses_scratch = true;
      if ((cf->write.type & SIM_MEM_ACK) && !cf->write.mark)
         sim_violation(program->dev, "scratch-mark", "WAIT_ACK waits only for writes with MARK");
      break;
   case SIM_CF_MEM_RAT:
      program->info.writes_memory = true;
      break;
   default:
      break;
   }
}

void
sim_check_io(struct sim_program *program)
{
   struct exports exports = {{NULL}};
   sim_foreach_cf (cf, program) {
      sim_at_cf(program, cf);
      check_instruction(program, cf, &exports);

      bool uses_registers = sim_cf_is_alu(cf) || sim_cf_is_fetch(cf) || cf->op >= SIM_CF_EXPORT;
      if (uses_registers && !cf->barrier) {
         sim_at_cf(program, cf);
         sim_violation(program->dev, "barrier-bit", "it may overtake the instructions before it");
      }
   }

   check_exports_complete(program, &exports);
   if (program->key.stage == SIM_CORE_GS && program->dev->chip->gen == SIM_R600)
      check_leading_cut(program);
}
