/* SPDX-License-Identifier: MIT */

/* The order of the passes, and the hand-over to the driver. */

#include "glsl_to_tgsi.h"

#include "gtt_nir.h"
#include "gtt_translate.h"
#include "pass_skip.h"

#include "compiler/nir/nir_serialize.h"
#include "pipe/p_context.h"
#include "tgsi/tgsi_dump.h"
#include "util/log.h"
#include "util/u_debug.h"
#include "util/u_string.h"

DEBUG_GET_ONCE_BOOL_OPTION(dump, "R600X_TGSI_DUMP", false)

static char *
describe_failure(gl_shader_stage stage, const char *problem, const char *detail)
{
   char *message;

   if (asprintf(&message, "the %s shader %s%s\n", _mesa_shader_stage_to_string(stage), problem,
                detail) < 0)
      return NULL;
   return message;
}

/* What R600X_SKIP knows the shader by. */
static uint32_t
identify(const nir_shader *nir)
{
   struct blob blob;

   if (!pass_skip_request())
      return 0;
   blob_init(&blob);
   nir_serialize(&blob, nir, true);

   const uint32_t id = _mesa_hash_data(blob.data, blob.size);
   blob_finish(&blob);
   return id;
}

#define OPTIONAL(pass, ...)                                                                        \
   do {                                                                                            \
      if (!pass_is_skipped(#pass, id))                                                             \
         pass(shader, ##__VA_ARGS__);                                                              \
   } while (0)

struct tgsi_token *
glsl_to_tgsi(nir_shader *nir, struct pipe_stream_output_info *stream_output, char **error)
{
   enum glsl_to_tgsi_copy_prop copy_prop = nir->options->tgsi->copy_prop;
   struct tgsi_token *tokens = NULL;
   const char *problem = NULL;
   const uint32_t id = identify(nir);

   gtt_nir_lower(nir);
   if (debug_get_option_dump())
      nir_print_shader(nir, stderr);

   struct gtt_shader *shader = gtt_translate(nir, stream_output, &problem);
   ralloc_free(nir);

   if (problem) {
      *error = describe_failure(shader->stage, "uses what TGSI cannot express: ", problem);
   } else {
      OPTIONAL(gtt_copy_prop, copy_prop);
      OPTIONAL(gtt_dead_code);
      OPTIONAL(gtt_merge_dests);
      OPTIONAL(gtt_merge_registers);
      gtt_renumber(shader);

      tokens = gtt_write_tokens(shader, &problem);
      if (!tokens)
         *error = describe_failure(shader->stage, "exceeds the limit of ", problem);
      else if (debug_get_option_dump())
         tgsi_dump(tokens, 0);
   }
   ralloc_free(shader);
   return tokens;
}

static void *
create_state(struct pipe_context *pipe, gl_shader_stage stage, struct pipe_shader_state *state,
             unsigned shared_size)
{
   switch (stage) {
   case MESA_SHADER_VERTEX:
      return pipe->create_vs_state(pipe, state);
   case MESA_SHADER_TESS_CTRL:
      return pipe->create_tcs_state(pipe, state);
   case MESA_SHADER_TESS_EVAL:
      return pipe->create_tes_state(pipe, state);
   case MESA_SHADER_GEOMETRY:
      return pipe->create_gs_state(pipe, state);
   case MESA_SHADER_FRAGMENT:
      return pipe->create_fs_state(pipe, state);
   default:
      return pipe->create_compute_state(pipe, &(struct pipe_compute_state){
                                                 .ir_type = PIPE_SHADER_IR_TGSI,
                                                 .prog = state->tokens,
                                                 .static_shared_mem = shared_size,
                                              });
   }
}

/* All that the driver is given. The tokens follow. */
struct record {
   uint32_t stage;
   uint32_t shared_size;
   struct pipe_stream_output_info stream_output;
};

static void
append_record(void **blob, size_t *size, const struct record *record,
              const struct tgsi_token *tokens)
{
   size_t tokens_size = tgsi_num_tokens(tokens) * sizeof(*tokens);
   size_t start = align_uintptr(*size, sizeof(uint32_t));
   size_t end = start + sizeof(*record) + tokens_size;
   char *grown = reralloc_size(NULL, *blob, end);

   if (!grown)
      return;
   memset(grown + *size, 0, start - *size);
   memcpy(grown + start, record, sizeof(*record));
   memcpy(grown + start + sizeof(*record), tokens, tokens_size);
   *blob = grown;
   *size = end;
}

void *
glsl_to_tgsi_restore_shader(struct pipe_context *pipe, const void *appended)
{
   const struct record *record = appended;
   struct pipe_shader_state state = {
      .type = PIPE_SHADER_IR_TGSI,
      .tokens = (const struct tgsi_token *)(record + 1),
      .stream_output = record->stream_output,
   };

   return create_state(pipe, record->stage, &state, record->shared_size);
}

void *
glsl_to_tgsi_create_shader(struct pipe_context *pipe, struct pipe_shader_state *state, void **blob,
                           size_t *blob_size)
{
   gl_shader_stage stage = state->ir.nir->info.stage;
   unsigned shared_size = state->ir.nir->info.shared_size;
   const struct glsl_to_tgsi_options *options = state->ir.nir->options->tgsi;
   struct tgsi_token *tokens =
      glsl_to_tgsi(state->ir.nir, &state->stream_output, &state->error_message);

   state->type = PIPE_SHADER_IR_TGSI;
   state->ir.nir = NULL;
   state->tokens = tokens;

   void *shader = tokens ? create_state(pipe, stage, state, shared_size) : NULL;
   if (shader && blob && *blob)
      append_record(blob, blob_size, &(struct record){stage, shared_size, state->stream_output},
                    tokens);
   free(tokens);
   state->tokens = NULL;

   if (shader && stage == MESA_SHADER_COMPUTE && state->report_compile_error &&
       options->check_compute && (state->error_message = options->check_compute(pipe, shader))) {
      pipe->delete_compute_state(pipe, shader);
      shader = NULL;
   }
   if (!shader && !state->error_message)
      state->error_message = describe_failure(stage, "was refused by the driver", "");

   /* Outside a link, nobody collects the message. */
   if (state->error_message && !state->report_compile_error) {
      mesa_loge("%s", state->error_message);
      free(state->error_message);
      state->error_message = NULL;
   }
   return shader;
}
