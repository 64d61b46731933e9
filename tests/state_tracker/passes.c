/* SPDX-License-Identifier: MIT */

#include "passes.h"

#include "tgsi/tgsi_dump.h"
#include "tgsi/tgsi_text.h"
#include "util/bitscan.h"
#include "util/ralloc.h"

#define MAX_TOKENS 2048
#define MAX_TEXT   8192

/* Tokens number the elements of arrays after the plain temporaries. */
static void
find_array(const struct gtt_shader *shader, struct gtt_reg *reg)
{
   if (reg->file != TGSI_FILE_TEMPORARY || reg->index < (int)shader->num_temps)
      return;

   reg->index -= shader->num_temps;
   for (reg->array_id = 1; reg->index >= (int)gtt_array_of(shader, reg)->length; reg->array_id++)
      reg->index -= gtt_array_of(shader, reg)->length;
}

#define READ_OPERAND(full, ...)                                                                    \
   (struct gtt_reg)                                                                                \
   {                                                                                               \
      .file = (full)->Register.File, .index = (full)->Register.Index,                              \
      .addr = (full)->Register.Indirect ? GTT_ADDR_INDEX + (full)->Indirect.Index : 0,             \
      .has_dimension = (full)->Register.Dimension, .dimension = (full)->Dimension.Index,           \
      .dimension_addr =                                                                            \
         (full)->Dimension.Indirect ? GTT_ADDR_INDEX + (full)->DimIndirect.Index : 0,              \
      __VA_ARGS__                                                                                  \
   }

static void
read_instruction(struct gtt_shader *shader, const struct tgsi_full_instruction *full)
{
   struct gtt_instr instr = {
      .opcode = full->Instruction.Opcode,
      .target = full->Instruction.Memory ? full->Memory.Texture : full->Texture.Texture,
      .qualifier = full->Memory.Qualifier,
      .saturate = full->Instruction.Saturate,
      .precise = full->Instruction.Precise,
      .is_memory = full->Instruction.Memory,
      .has_offset = full->Texture.NumOffsets,
      .dst = gtt_reg(TGSI_FILE_NULL, 0),
   };

   if (full->Instruction.NumDstRegs)
      instr.dst = READ_OPERAND(full->Dst, .mask = full->Dst->Register.WriteMask);
   for (unsigned i = 0; i < full->Instruction.NumSrcRegs; i++) {
      struct tgsi_src_register src = full->Src[i].Register;

      instr.src[instr.num_srcs++] =
         READ_OPERAND(&full->Src[i], .negate = src.Negate, .absolute = src.Absolute,
                      .swizzle = {src.SwizzleX, src.SwizzleY, src.SwizzleZ, src.SwizzleW});
   }
   if (instr.has_offset) {
      struct tgsi_texture_offset offset = full->TexOffsets[0];

      instr.src[instr.num_srcs++] = gtt_swizzled(
         gtt_reg(offset.File, offset.Index), offset.SwizzleX, offset.SwizzleY, offset.SwizzleZ, 0);
   }

   find_array(shader, &instr.dst);
   gtt_foreach_src (src, &instr)
      find_array(shader, src);
   util_dynarray_append(&shader->instrs, struct gtt_instr, instr);
}

static void
read_declaration(struct gtt_shader *shader, const struct tgsi_full_declaration *decl)
{
   struct gtt_array array = {decl->Range.Last - decl->Range.First + 1, decl->Declaration.UsageMask};

   if (decl->Declaration.File == TGSI_FILE_TEMPORARY && decl->Declaration.Array)
      util_dynarray_append(&shader->arrays, struct gtt_array, array);
   else if (decl->Declaration.File == TGSI_FILE_TEMPORARY)
      shader->num_temps += array.length;
   else if (decl->Declaration.File != TGSI_FILE_ADDRESS)
      util_dynarray_append(&shader->declarations, struct tgsi_full_declaration, *decl);
}

static struct gtt_shader *
read_shader(const struct tgsi_token *tokens)
{
   struct tgsi_parse_context parse;

   tgsi_parse_init(&parse, tokens);
   struct gtt_shader *shader = gtt_shader_create(parse.FullHeader.Processor.Processor);

   while (!tgsi_parse_end_of_tokens(&parse)) {
      tgsi_parse_token(&parse);
      if (parse.FullToken.Token.Type == TGSI_TOKEN_TYPE_INSTRUCTION)
         read_instruction(shader, &parse.FullToken.FullInstruction);
      else if (parse.FullToken.Token.Type == TGSI_TOKEN_TYPE_DECLARATION)
         read_declaration(shader, &parse.FullToken.FullDeclaration);
      else if (parse.FullToken.Token.Type == TGSI_TOKEN_TYPE_IMMEDIATE)
         memcpy(util_dynarray_grow(&shader->immediates, struct gtt_immediate, 1),
                parse.FullToken.FullImmediate.u, sizeof(struct gtt_immediate));
   }
   tgsi_parse_free(&parse);
   return shader;
}

/* A place of a swizzle that is not read may hold anything. */
static void
reset_unread_swizzles(struct gtt_shader *shader)
{
   gtt_foreach_instr (instr, shader) {
      gtt_foreach_src (src, instr) {
         u_foreach_bit (i, ~gtt_swizzle_read(instr, src, instr->dst.mask) & TGSI_WRITEMASK_XYZW)
            src->swizzle[i] = i;
      }
   }
}

/* Leaves the text after `pass`, which may be NULL, in `result`. */
static void
transform(const char *header, const char *body, pass_fn pass, char result[MAX_TEXT])
{
   struct tgsi_token tokens[MAX_TOKENS];
   const char *limit;

   snprintf(result, MAX_TEXT, "%s%sEND\n", header, body);
   if (!CHECK(tgsi_text_translate(result, tokens, MAX_TOKENS)))
      return;

   struct gtt_shader *shader = read_shader(tokens);
   if (pass)
      pass(shader);
   reset_unread_swizzles(shader);

   struct tgsi_token *written = gtt_write_tokens(shader, &limit);
   tgsi_dump_str(written, 0, result, MAX_TEXT);
   free(written);
   ralloc_free(shader);
}

static const char *
compared_part(const char *text, enum compared compared)
{
   const char *first = strstr(text, "\n  0: ");

   return compared == COMPARE_INSTRUCTIONS && first ? first : text;
}

void
check_pass(pass_fn pass, const struct pass_case *cases, unsigned count, enum compared compared)
{
   for (const struct pass_case *test = cases; test < cases + count; test++) {
      char got[MAX_TEXT], wanted[MAX_TEXT];

      check_case("%s", test->name);
      transform(test->header, test->before, pass, got);
      transform(test->header, test->after ? test->after : test->before, NULL, wanted);
      CHECK_STR(compared_part(got, compared), compared_part(wanted, compared));
   }
}
