/* SPDX-License-Identifier: MIT */

/* Takes one variant through the translator and LLVM's code generator, with its
 * stage's hooks, and checks the result against the chip's limits.
 */

#include "gcn_context.h"

#include "ac_rtld.h"
#include "util/u_call_once.h"

#include "gcn.h"
#include "r600x_debug.h"

#define PASSES "early-cse"

#define LDS_GRANULE  256
#define SGPR_GRANULE 8
#define VGPR_GRANULE 4
#define VCC_SGPRS    2
/* What the WAVESIZE field of the scratch ring can count, less radeonsi's padding. */
#define MAX_SCRATCH_PER_WAVE (8190 * 1024)

struct job {
   struct ac_llvm_compiler *compiler;
   const struct gcn_listing *listing;
   const struct r600x_tgsi *tgsi;
   char *error;
};

static void
init_llvm(void)
{
   LLVMInitializeAMDGPUTargetInfo();
   LLVMInitializeAMDGPUTarget();
   LLVMInitializeAMDGPUTargetMC();
   LLVMInitializeAMDGPUAsmPrinter();
   LLVMInitializeAMDGPUAsmParser();
   ac_llvm_run_atexit_for_destructors();
   /* The code generator reads the same table. Made before the queues, it outlives them. */
   r600x_llvm_init();
}

void
gcn_init_llvm(void)
{
   static util_once_flag once = UTIL_ONCE_FLAG_INIT;

   util_call_once(&once, init_llvm);
}

static void
begin_function(struct gcn_context *ctx, const struct job *job)
{
   static const enum ac_llvm_calling_convention conventions[] = {
      [MESA_SHADER_VERTEX] = AC_LLVM_AMDGPU_VS,    [MESA_SHADER_TESS_CTRL] = AC_LLVM_AMDGPU_HS,
      [MESA_SHADER_TESS_EVAL] = AC_LLVM_AMDGPU_VS, [MESA_SHADER_GEOMETRY] = AC_LLVM_AMDGPU_GS,
      [MESA_SHADER_FRAGMENT] = AC_LLVM_AMDGPU_PS,  [MESA_SHADER_COMPUTE] = AC_LLVM_AMDGPU_CS,
   };
   struct si_shader *shader = ctx->shader;
   const struct si_screen *screen = shader->selector->screen;
   const gl_shader_stage stage =
      shader->is_gs_copy_shader ? MESA_SHADER_VERTEX : shader->selector->stage;
   const struct ac_shader_args *args = &ctx->args.ac;
   struct ac_llvm_context *ac = &ctx->ac;
   LLVMTypeRef returns[AC_MAX_ARGS];

   /* The two flags decide the export with which a wave ends once all its pixels are killed. */
   const bool exports_depth =
      stage == MESA_SHADER_FRAGMENT &&
      (ctx->info->writes_z || ctx->info->writes_stencil || ctx->info->writes_samplemask);
   ac_llvm_context_init(ac, job->compiler, &screen->info, AC_FLOAT_MODE_DEFAULT, GCN_WAVE_SIZE,
                        GCN_WAVE_SIZE, ctx->info->colors_written || !exports_depth, exports_depth);

   si_init_shader_args(shader, &ctx->args, &ctx->info->base);
   for (unsigned i = 0; i < args->return_count; i++)
      returns[i] = i < args->num_sgprs_returned ? ac->i32 : ac->f32;

   LLVMTypeRef result = args->return_count
                           ? LLVMStructTypeInContext(ac->context, returns, args->return_count, true)
                           : ac->voidt;
   LLVMValueRef function =
      ac_build_main(args, ac, conventions[stage], "main", result, ac->module).value;

   ac_llvm_set_workgroup_size(function, si_get_max_workgroup_size(shader));
   ac_llvm_add_target_dep_function_attr(function, "amdgpu-32bit-address-high-bits",
                                        screen->info.address32_hi);
   /* LLVM cannot disassemble these chips, but it can list the code as it writes it. */
   if (job->listing->code || screen->debug_flags & DBG_ALL_SHADERS)
      LLVMAddTargetDependentFunctionAttr(function, "target-features", "+DumpCode");

   const struct r600x_llvm_target target = {
      .machine = job->compiler->tm,
      .passes = PASSES,
      .loads_constants_in_place = true,
      .intrinsics = {[R600X_LLVM_SQRT] = "llvm.amdgcn.sqrt",
                     [R600X_LLVM_RCP] = "llvm.amdgcn.rcp",
                     [R600X_LLVM_EXP2] = "llvm.amdgcn.exp2",
                     [R600X_LLVM_LOG2] = "llvm.amdgcn.log"},
      /* The same position must give the same bits in every program. */
      .keeps_grouping = stage <= MESA_SHADER_GEOMETRY,
   };
   ctx->ll = r600x_llvm_begin_in(ac->builder, &target);
}

static void
end_function(struct gcn_context *ctx)
{
   r600x_llvm_end(ctx->ll);
   LLVMDisposeModule(ctx->ac.module);
   LLVMContextDispose(ctx->ac.context);
   ac_llvm_context_dispose(&ctx->ac);
}

static void
read_binary(struct gcn_context *ctx, FILE *listing)
{
   struct si_shader *shader = ctx->shader;
   const struct ac_rtld_open_info parts = {
      .info = ctx->ac.info,
      .shader_type = shader->selector->stage,
      .wave_size = GCN_WAVE_SIZE,
      .num_parts = 1,
      .elf_ptrs = &shader->binary.code_buffer,
      .elf_sizes = &shader->binary.code_size,
   };
   struct ac_rtld_binary binary;
   const char *text;
   size_t length;

   if (!ac_rtld_open(&binary, parts)) {
      r600x_llvm_fail(ctx->ll, "LLVM made an object that cannot be linked");
      return;
   }
   if (!ac_rtld_read_config(ctx->ac.info, &binary, &shader->config))
      r600x_llvm_fail(ctx->ll, "LLVM made an object without its register counts");
   if (listing && ac_rtld_get_section_by_name(&binary, ".AMDGPU.disasm", &text, &length)) {
      fprintf(listing, "; %s\n%.*s", si_get_shader_name(shader), (int)length, text);
   }
   ac_rtld_close(&binary);
}

static void
generate(struct gcn_context *ctx, const struct job *job)
{
   struct si_shader *shader = ctx->shader;
   struct ac_shader_config *config = &shader->config;

   gcn_relieve_pressure(ctx);
   if (job->listing->llvm)
      r600x_llvm_print(ctx->ll, job->listing->llvm);

   shader->binary.type = SI_SHADER_BINARY_ELF;
   ac_compile_module_to_elf(job->compiler->beo, ctx->ac.module,
                            (char **)&shader->binary.code_buffer, &shader->binary.code_size);
   if (!ctx->ll->error[0] && !gcn_add_wait_states(&shader->binary))
      r600x_llvm_fail(ctx->ll, "the code has no room for its wait states");
   if (!ctx->ll->error[0])
      read_binary(ctx, job->listing->code);
   if (config->scratch_bytes_per_wave > MAX_SCRATCH_PER_WAVE)
      r600x_llvm_fail(ctx->ll, "the shader needs more than 128 KiB of private memory");

   config->float_mode = V_00B028_FP_16_64_DENORMS;
   config->lds_size = DIV_ROUND_UP(ctx->info->base.shared_size, LDS_GRANULE);
   /* LLVM expects the wave's scratch offset after the arguments. */
   shader->info.num_input_sgprs++;
   if (shader->selector->stage == MESA_SHADER_FRAGMENT)
      shader->info.num_input_vgprs = ac_get_fs_input_vgpr_cnt(config);

   /* Registers for inputs that are not read count too, and radeonsi would round down. */
   config->num_sgprs =
      align(MAX2(config->num_sgprs, shader->info.num_input_sgprs + VCC_SGPRS), SGPR_GRANULE);
   config->num_vgprs = align(MAX2(config->num_vgprs, shader->info.num_input_vgprs), VGPR_GRANULE);
}

/* The instructions come from `body`, and all else from the job. */
static bool
compile_program(const struct job *job, struct si_shader *shader, const union si_shader_key *key,
                const struct r600x_tgsi *body, void (*init_stage)(struct gcn_context *))
{
   const struct gcn_source *source = shader->selector->tgsi;
   struct gcn_context ctx = {
      .shader = shader,
      .info = &shader->selector->info,
      .key = key,
      .tgsi = job->tgsi,
      .stream_output = &source->stream_output,
   };

   begin_function(&ctx, job);
   gcn_init_alu(&ctx);
   gcn_init_arrays(&ctx);
   gcn_init_memory(&ctx);
   gcn_init_system(&ctx);
   gcn_init_textures(&ctx);
   init_stage(&ctx);

   if (r600x_llvm_translate(ctx.ll, body, &ctx.hooks, &ctx.alu,
                            r600x_debug_flags() & R600X_DEBUG_VALIDATE))
      generate(&ctx, job);

   snprintf(job->error, GCN_ERROR_LENGTH, "%s", ctx.ll->error);
   end_function(&ctx);
   return !job->error[0];
}

static bool
compile_copy(const struct job *job, struct si_shader *geometry, void *mem_ctx)
{
   struct si_shader *copy = calloc(1, sizeof(*copy));

   if (!copy) {
      snprintf(job->error, GCN_ERROR_LENGTH, "out of memory");
      return false;
   }
   util_queue_fence_init(&copy->ready);
   copy->selector = geometry->selector;
   copy->is_gs_copy_shader = true;
   copy->wave_size = GCN_WAVE_SIZE;
   geometry->gs_copy_shader = copy;

   if (!compile_program(job, copy, &geometry->key, r600x_tgsi_empty(mem_ctx), gcn_init_copy))
      return false;

   /* radeonsi reads these from the geometry shader. */
   memcpy(geometry->info.vs_output_ps_input_cntl, copy->info.vs_output_ps_input_cntl,
          sizeof(copy->info.vs_output_ps_input_cntl));
   return true;
}

bool
gcn_compile(struct si_shader *shader, struct ac_llvm_compiler *compiler,
            const struct gcn_listing *listing, char error[GCN_ERROR_LENGTH])
{
   static void (*const stages[])(struct gcn_context *) = {
      [MESA_SHADER_VERTEX] = gcn_init_vertex,        [MESA_SHADER_TESS_CTRL] = gcn_init_control,
      [MESA_SHADER_TESS_EVAL] = gcn_init_evaluation, [MESA_SHADER_GEOMETRY] = gcn_init_geometry,
      [MESA_SHADER_FRAGMENT] = gcn_init_fragment,    [MESA_SHADER_COMPUTE] = gcn_init_compute,
   };
   const struct gcn_source *source = shader->selector->tgsi;
   const gl_shader_stage stage = shader->selector->stage;

   if (source->error[0] || !compiler) {
      snprintf(error, GCN_ERROR_LENGTH, "%s", compiler ? source->error : "LLVM lacks this chip");
      return false;
   }

   void *mem_ctx = ralloc_context(NULL);
   const struct job job = {compiler, listing, r600x_tgsi_scan(mem_ctx, source->tokens), error};
   const bool compiled = compile_program(&job, shader, &shader->key, job.tgsi, stages[stage]) &&
                         (stage != MESA_SHADER_GEOMETRY || compile_copy(&job, shader, mem_ctx));

   if (!compiled)
      gcn_discard(shader);
   ralloc_free(mem_ctx);
   return compiled;
}

void
gcn_discard(struct si_shader *shader)
{
   if (shader->gs_copy_shader)
      si_shader_destroy(shader->gs_copy_shader);
   free(shader->gs_copy_shader);
   shader->gs_copy_shader = NULL;
   si_shader_binary_clean(&shader->binary);
}
