/* SPDX-License-Identifier: MIT */

/* Takes a shader through the translator and the back end, with its stage's hooks. */

#include "abi_context.h"

#include "util/ralloc.h"

typedef void (*init_stage_fn)(struct abi_context *ctx);

static void
generate(struct abi_context *ctx, const struct abi_source *source, const struct r600x_tgsi *body)
{
   struct r600x_llvm *ll = ctx->ll;
   struct vliw_binary *binary = &ctx->program->binary;

   if (ll->error[0] || !r600x_llvm_translate(ll, body, &ctx->hooks, &ctx->alu.base, source->debug))
      return;
   if (source->llvm_out)
      r600x_llvm_print(ll, source->llvm_out);

   abi_budget_gprs(ctx);
   if (vliw_compile(ctx->vliw, ll->blocks, ll->num_blocks, &ctx->options, binary))
      abi_check_limits(ctx);
   else
      r600x_llvm_fail(ll, "%s", binary->error);
}

/* The instructions come from `body`, and all else from the source. */
static bool
compile_program(const struct abi_source *source, const struct r600x_tgsi *body,
                init_stage_fn init_stage, struct abi_program *program, struct abi_shader *shader)
{
   struct r600x_llvm *ll = r600x_llvm_begin();
   struct abi_context ctx = {
      .ll = ll,
      .vliw = vliw_builder_create(ll->mem_ctx, source->chip, ll->module, ll->builder),
      .chip = source->chip,
      .tgsi = source->tgsi,
      .interface = source->interface,
      .stream_output = source->stream_output,
      .key = source->key,
      .program = program,
      .options.debug = source->debug,
      .options.shader_id = source->tgsi->id,
      .options.preshader = source->tgsi->stage != PIPE_SHADER_COMPUTE,
   };

   abi_alu_init(&ctx.alu, ll, ctx.vliw, ctx.chip);
   abi_init_common(&ctx);
   abi_init_textures(&ctx);
   if (ctx.chip->level >= EVERGREEN)
      abi_init_memory(&ctx);
   init_stage(&ctx);
   generate(&ctx, source, body);

   snprintf(shader->error, sizeof(shader->error), "%s", ll->error);
   r600x_llvm_end(ll);
   return !shader->error[0];
}

/* A copy shader is all epilogue. */
static bool
compile_copy(const struct abi_source *source, struct abi_shader *shader)
{
   shader->copy.streams = shader->main.streams;

   void *mem_ctx = ralloc_context(NULL);
   bool ok =
      compile_program(source, r600x_tgsi_empty(mem_ctx), abi_init_copy, &shader->copy, shader);

   ralloc_free(mem_ctx);
   return ok;
}

bool
abi_compile(const struct abi_source *source, struct abi_shader *shader)
{
   static const struct {
      init_stage_fn init;
      enum amd_gfx_level since;
   } stages[] = {
      [PIPE_SHADER_VERTEX] = {abi_init_vertex, R600},
      [PIPE_SHADER_TESS_CTRL] = {abi_init_control, EVERGREEN},
      [PIPE_SHADER_TESS_EVAL] = {abi_init_evaluation, EVERGREEN},
      [PIPE_SHADER_GEOMETRY] = {abi_init_geometry, R600},
      [PIPE_SHADER_FRAGMENT] = {abi_init_fragment, R600},
      [PIPE_SHADER_COMPUTE] = {abi_init_compute, EVERGREEN},
   };
   enum pipe_shader_type stage = source->tgsi->stage;
   const char *error = source->interface->error;

   memset(shader, 0, sizeof(*shader));
   if (!error && (stage >= ARRAY_SIZE(stages) || source->chip->level < stages[stage].since))
      error = "the chip does not have this stage";
   if (error) {
      snprintf(shader->error, sizeof(shader->error), "%s", error);
      return false;
   }

   shader->tgsi_instructions = source->tgsi->num_instructions;
   return compile_program(source, source->tgsi, stages[stage].init, &shader->main, shader) &&
          (stage != PIPE_SHADER_GEOMETRY || compile_copy(source, shader));
}
