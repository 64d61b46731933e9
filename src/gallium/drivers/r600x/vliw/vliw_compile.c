/* SPDX-License-Identifier: MIT */

/* The order of the back end's passes, and how it backs off when registers run out. */

#include "pass_skip.h"
#include "r600x_debug.h"
#include "vliw_calls.h"
#include "vliw_passes.h"
#include "vliw_uniforms.h"

/* Each attempt is thriftier with registers than the last. Shares are in percent
 * of the stage's budget.
 */
static const struct attempt {
   enum vliw_schedule_mode mode;
   uint8_t array_share;
   uint8_t live_share; /* beyond it, values are spilled */
} attempts[] = {
   {VLIW_SCHEDULE_FAST_CODE, 60, 100}, {VLIW_SCHEDULE_IN_ORDER, 60, 92},
   {VLIW_SCHEDULE_IN_ORDER, 15, 75},   {VLIW_SCHEDULE_IN_ORDER, 0, 45},
   {VLIW_SCHEDULE_IN_ORDER, 0, 0},
};

static void
after_pass(struct vliw_shader *shader, const char *name)
{
   if (shader->options->debug & R600X_DEBUG_IR) {
      fprintf(stderr, "After %s:\n", name);
      vliw_print(shader, stderr);
   }

   const char *fault = shader->options->debug & R600X_DEBUG_VALIDATE ? vliw_validate(shader) : NULL;
   if (fault && !shader->error)
      shader->error = ralloc_asprintf(shader, "invalid IR after %s: %s", name, fault);
}

#define PASS(pass, ...)                                                                            \
   do {                                                                                            \
      if (!shader->error) {                                                                        \
         pass(shader, ##__VA_ARGS__);                                                              \
         after_pass(shader, #pass);                                                                \
      }                                                                                            \
   } while (0)

/* A pass that right code does not depend on. */
#define OPTIONAL(pass, ...)                                                                        \
   do {                                                                                            \
      if (!pass_is_skipped(#pass, shader->options->shader_id))                                     \
         PASS(pass, ##__VA_ARGS__);                                                                \
   } while (0)

void
vliw_optimize(struct vliw_shader *shader)
{
   const bool full = !(shader->options->debug & R600X_DEBUG_NO_OPT);

   PASS(vliw_dce);
   PASS(vliw_mark_exact);
   OPTIONAL(vliw_opt_algebra);
   if (full && shader->num_blocks > 1) {
      OPTIONAL(vliw_opt_cases);
      OPTIONAL(vliw_opt_share);
   }
   if (full) {
      OPTIONAL(vliw_opt_affine);
      OPTIONAL(vliw_opt_trees);
      OPTIONAL(vliw_opt_share);
   }
   if (!(shader->options->debug & R600X_DEBUG_NO_BOOL))
      OPTIONAL(vliw_opt_booleans);
   if (full) {
      OPTIONAL(vliw_opt_sums);
      OPTIONAL(vliw_opt_modifiers);
   }
   PASS(vliw_dce);
}

static unsigned
array_lanes(const struct vliw_shader *shader)
{
   unsigned lanes = 0;

   util_dynarray_foreach (&shader->arrays, struct vliw_array *, array)
      lanes += (*array)->in_scratch ? 0 : (*array)->length * util_bitcount((*array)->mask);
   return lanes;
}

static void
lower(struct vliw_shader *shader, const struct attempt *attempt)
{
   unsigned max_gprs = shader->options->max_gprs;

   PASS(vliw_lower_arrays, max_gprs * attempt->array_share / 100);
   PASS(vliw_legalize);
   PASS(vliw_lower_phis);
   if (!(shader->options->debug & R600X_DEBUG_NO_COALESCE))
      OPTIONAL(vliw_coalesce);

   /* The first attempt leaves it to the scheduler, which may well find a leaner order. */
   unsigned max_lanes = (4 * max_gprs - array_lanes(shader)) * attempt->live_share / 100;
   if (attempt != attempts)
      PASS(vliw_spill, max_lanes);

   PASS(vliw_join);
}

/* Spares a huge shader a schedule whose uniforms would overflow the buffer. */
static bool
reads_too_many_uniforms(const struct vliw_shader *shader)
{
   unsigned reads = 0;

   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         vliw_foreach_src (src, instr)
            reads += src->kind == VLIW_SRC_UNIFORM;
      }
   }
   return reads > 4 * VLIW_MAX_CONSTANTS;
}

enum vliw_outcome
vliw_generate(struct vliw_shader *shader, unsigned attempt, struct vliw_binary *binary)
{
   if (!shader->error && reads_too_many_uniforms(shader))
      return VLIW_PRESHADER_TOO_LARGE;
   vliw_optimize(shader);
   lower(shader, &attempts[attempt]);
   PASS(vliw_schedule, attempts[attempt].mode);
   if (!shader->error && shader->options->preshader) {
      vliw_build_preshader(shader);
      if (!shader->preshader)
         return VLIW_PRESHADER_TOO_LARGE;
   }
   if (!shader->error && !vliw_allocate(shader))
      return VLIW_OUT_OF_REGISTERS;

   if (!shader->error && (shader->options->debug & R600X_DEBUG_VALIDATE))
      shader->error = vliw_validate_allocation(shader);
   if (!shader->error)
      vliw_emit(shader, binary);
   return VLIW_SETTLED;
}

bool
vliw_compile(struct vliw_builder *builder, const struct r600x_flow_block *blocks,
             unsigned num_blocks, const struct vliw_options *given, struct vliw_binary *binary)
{
   struct vliw_options options = *given;

   if (pass_is_skipped("vliw_join", options.shader_id))
      options.debug |= R600X_DEBUG_NO_JOIN;
   if (pass_is_skipped("vliw_pack", options.shader_id))
      options.debug |= R600X_DEBUG_NO_PACK;
   if (pass_is_skipped("vliw_preshader", options.shader_id) ||
       (options.debug & R600X_DEBUG_NO_PRESHADER))
      options.preshader = false;

   *binary = (struct vliw_binary){0};
   for (unsigned attempt = options.debug & R600X_DEBUG_SPILL ? ARRAY_SIZE(attempts) - 1 : 0;
        attempt < ARRAY_SIZE(attempts);) {
      struct vliw_shader *shader =
         vliw_shader_create(NULL, builder->chip, &options, blocks, num_blocks);

      PASS(vliw_select, builder, blocks);
      enum vliw_outcome outcome = vliw_generate(shader, attempt, binary);

      if (shader->error)
         snprintf(binary->error, sizeof(binary->error), "%s", shader->error);
      ralloc_free(shader);
      if (outcome == VLIW_SETTLED)
         return binary->code;
      if (outcome == VLIW_PRESHADER_TOO_LARGE)
         options.preshader = false;
      else
         attempt++;
   }

   snprintf(binary->error, sizeof(binary->error),
            "even with spilling it needs more than the %u registers of its stage",
            options.max_gprs);
   return false;
}
