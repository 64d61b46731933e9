/* SPDX-License-Identifier: MIT */

#include "r600x_offline.h"

#include "tgsi/tgsi_dump.h"
#include "tgsi/tgsi_text.h"
#include "util/ralloc.h"

#include "gcn/gcn.h"
#include "r600x_debug.h"
#include "r600x_print.h"

static char *
emit_result(const struct abi_source *source, const struct abi_shader *shader, enum r600x_emit emit,
            FILE *out)
{
   char stats[R600X_STATS_LENGTH];

   if (emit == R600X_EMIT_STATS) {
      r600x_format_stats(source->tgsi->stage, shader, stats);
      fprintf(out, "%s\n", stats);
   } else if (emit == R600X_EMIT_ASM &&
              !r600x_print_code(source->chip, source->tgsi->stage, shader, out)) {
      return strdup("the compiler made code that does not disassemble");
   }
   return NULL;
}

static char *
compile_alone(enum radeon_family family, const struct r600x_tgsi *tgsi, enum r600x_emit emit,
              FILE *out)
{
   struct vliw_chip chip = vliw_chip_describe(family);
   struct pipe_stream_output_info no_stream_output = {0};
   struct abi_pipeline pipeline = {0};
   struct abi_interface interface;
   struct abi_key key;
   struct abi_shader shader;
   struct abi_source source = {
      .chip = &chip,
      .tgsi = tgsi,
      .interface = &interface,
      .stream_output = &no_stream_output,
      .key = &key,
      .debug = r600x_debug_flags(),
      .llvm_out = emit == R600X_EMIT_LLVM ? out : NULL,
   };

   abi_describe(tgsi, &interface);
   if (interface.error)
      return strdup(interface.error);
   pipeline.stages[interface.stage] = &interface;
   abi_guess_state(&pipeline);
   abi_make_key(&chip, &pipeline, &interface, &key);

   char *error = abi_compile(&source, &shader) ? emit_result(&source, &shader, emit, out)
                                               : strdup(shader.error);

   abi_shader_finish(&shader);
   return error;
}

char *
r600x_compile_text(enum radeon_family family, const char *text, enum r600x_emit emit, FILE *out)
{
   if (family < CHIP_R600 || family > CHIP_HAINAN)
      return strdup("the chip is not a Radeon from R600 to Southern Islands");

   /* Without the count, Mesa's parser loops over an uninitialised number of vertices. */
   const char *declaration = strcasestr(text, "DCL"), *count = strcasestr(text, "TCS_VERTICES_OUT");

   if (strcasestr(text, "TESS_CTRL") == text + strspn(text, " \t\r\n") && declaration &&
       (!count || count > declaration))
      return strdup("a control shader needs PROPERTY TCS_VERTICES_OUT before its declarations");

   /* No character makes more than one token, and the header takes a few. */
   unsigned max_tokens = strlen(text) + 8;
   struct tgsi_token *tokens = ralloc_array(NULL, struct tgsi_token, max_tokens);
   char *error = NULL;

   if (!tokens || !tgsi_text_translate(text, tokens, max_tokens))
      error = strdup("the text is not valid TGSI");
   else if (emit == R600X_EMIT_TGSI)
      tgsi_dump_to_file(tokens, 0, out);
   else if (family >= CHIP_TAHITI)
      error = gcn_compile_alone(family, tokens, emit, out);
   else
      error = compile_alone(family, r600x_tgsi_scan(tokens, tokens), emit, out);

   ralloc_free(tokens);
   return error;
}
