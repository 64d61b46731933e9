/* SPDX-License-Identifier: MIT */

/* Decodes TGSI tokens in one pass, and refuses what the translator could not
 * index safely or does not know.
 */

#include "r600x_tgsi.h"

#include "tgsi/tgsi_info.h"
#include "tgsi/tgsi_strings.h"
#include "tgsi/tgsi_text.h"
#include "util/hash_table.h"
#include "util/ralloc.h"
#include "pass_skip.h"
#include "util/u_dynarray.h"

#define FILE_BIT(file) BITFIELD_BIT(TGSI_FILE_##file)

#define WRITABLE_FILES (FILE_BIT(TEMPORARY) | FILE_BIT(OUTPUT) | FILE_BIT(ADDRESS))
#define READABLE_FILES                                                                             \
   (WRITABLE_FILES | FILE_BIT(CONSTANT) | FILE_BIT(INPUT) | FILE_BIT(IMMEDIATE) |                  \
    FILE_BIT(SYSTEM_VALUE))
#define MEMORY_FILES                                                                               \
   (FILE_BIT(BUFFER) | FILE_BIT(IMAGE) | FILE_BIT(MEMORY) | FILE_BIT(HW_ATOMIC) |                  \
    FILE_BIT(CONSTBUF))

struct scan {
   struct r600x_tgsi *shader;
   struct util_dynarray ranges;
   struct util_dynarray immediates;
   struct util_dynarray instructions;
   struct util_dynarray closers;
   /* The IF, ELSE and BGNLOOP instructions that are not closed yet. */
   struct util_dynarray open;
   unsigned loop_depth;
   bool ended;
};

static void PRINTFLIKE(2, 3) fail(struct scan *s, const char *format, ...)
{
   va_list args;

   if (s->shader->error)
      return;
   va_start(args, format);
   s->shader->error = ralloc_vasprintf(s->shader, format, args);
   va_end(args);
}

static const char *
file_name(unsigned file)
{
   return file < TGSI_FILE_COUNT ? tgsi_file_name(file) : "an unknown file";
}

static unsigned
file_limit(enum tgsi_file_type file)
{
   switch (file) {
   case TGSI_FILE_INPUT:
   case TGSI_FILE_OUTPUT:
      return R600X_TGSI_MAX_IO;
   case TGSI_FILE_SYSTEM_VALUE:
      return R600X_TGSI_MAX_SYSTEM_VALUES;
   case TGSI_FILE_SAMPLER:
   case TGSI_FILE_SAMPLER_VIEW:
      return PIPE_MAX_SHADER_SAMPLER_VIEWS;
   default:
      return INT16_MAX + 1;
   }
}

static struct r600x_tgsi_io *
io_table(struct r600x_tgsi *shader, enum tgsi_file_type file)
{
   switch (file) {
   case TGSI_FILE_INPUT:
      return shader->inputs;
   case TGSI_FILE_OUTPUT:
      return shader->outputs;
   case TGSI_FILE_SYSTEM_VALUE:
      return shader->system_values;
   default:
      return NULL;
   }
}

static void
declare_io(struct r600x_tgsi_io *table, const struct tgsi_full_declaration *decl)
{
   const struct tgsi_declaration_semantic *semantic = &decl->Semantic;
   const bool named = decl->Declaration.Semantic;

   for (unsigned i = decl->Range.First; i <= decl->Range.Last; i++) {
      table[i] = (struct r600x_tgsi_io){
         .declared = true,
         .invariant = decl->Declaration.Invariant,
         .is_flat =
            decl->Declaration.Interpolate && decl->Interp.Interpolate == TGSI_INTERPOLATE_CONSTANT,
         .semantic = named ? semantic->Name : TGSI_SEMANTIC_GENERIC,
         .semantic_index = named ? semantic->Index + i - decl->Range.First : i,
         .interpolate = decl->Interp.Interpolate,
         .location = decl->Interp.Location,
         .streams = semantic->StreamX | semantic->StreamY << 2 | semantic->StreamZ << 4 |
                    semantic->StreamW << 6,
         .usage_mask = table[i].usage_mask | decl->Declaration.UsageMask,
      };
   }
}

static void
scan_declaration(struct scan *s, const struct tgsi_full_declaration *decl)
{
   struct r600x_tgsi *shader = s->shader;
   const struct r600x_tgsi_range range = {
      .file = decl->Declaration.File,
      .usage_mask = decl->Declaration.UsageMask,
      .array_id = decl->Array.ArrayID,
      .dimension = decl->Dim.Index2D,
      .first = decl->Range.First,
      .last = decl->Range.Last,
   };

   if (range.file >= TGSI_FILE_COUNT || range.file == TGSI_FILE_IMMEDIATE ||
       range.first > range.last || range.last >= file_limit(range.file) ||
       decl->Semantic.Name >= TGSI_SEMANTIC_COUNT) {
      fail(s, "cannot declare %s[%u..%u]", file_name(range.file), range.first, range.last);
      return;
   }

   util_dynarray_append(&s->ranges, struct r600x_tgsi_range, range);
   shader->ranges = s->ranges.data;
   shader->num_ranges++;
   shader->file_size[range.file] = MAX2(shader->file_size[range.file], range.last + 1u);

   struct r600x_tgsi_io *table = io_table(shader, range.file);
   if (table)
      declare_io(table, decl);
   if (range.file == TGSI_FILE_SAMPLER_VIEW) {
      memset(&shader->view_types[range.first], decl->SamplerView.ReturnTypeX,
             range.last - range.first + 1);
   }
}

static void
scan_immediate(struct scan *s, const struct tgsi_full_immediate *immediate)
{
   memcpy(util_dynarray_grow(&s->immediates, uint32_t, 4), immediate->u, sizeof(immediate->u));
   s->shader->immediates = s->immediates.data;
   s->shader->file_size[TGSI_FILE_IMMEDIATE]++;
}

static struct r600x_tgsi_range *
find_array(const struct r600x_tgsi *shader, enum tgsi_file_type file, unsigned array_id)
{
   for (unsigned i = 0; array_id && i < shader->num_ranges; i++) {
      if (shader->ranges[i].file == file && shader->ranges[i].array_id == array_id)
         return &shader->ranges[i];
   }
   return NULL;
}

struct r600x_tgsi_range
r600x_tgsi_indexed_range(const struct r600x_tgsi *shader, enum tgsi_file_type file,
                         unsigned array_id)
{
   const struct r600x_tgsi_range *array = find_array(shader, file, array_id);
   const struct r600x_tgsi_range whole = {
      .file = file,
      .indirect = true,
      .usage_mask = TGSI_WRITEMASK_XYZW,
      .last = shader->file_size[file] - 1,
   };

   return array ? *array : whole;
}

static bool
check_declared(struct scan *s, enum tgsi_file_type file, int index)
{
   const struct r600x_tgsi_io *table = io_table(s->shader, file);
   /* Mesa's own shaders do not always declare the constants that they read. */
   const bool lenient = file == TGSI_FILE_CONSTANT || file == TGSI_FILE_CONSTBUF;
   const unsigned size = lenient ? R600X_TGSI_MAX_CONSTANTS : s->shader->file_size[file];

   if ((unsigned)index < size && (!table || table[index].declared))
      return true;
   fail(s, lenient ? "%s[%d] is out of range" : "%s[%d] is not declared", file_name(file), index);
   return false;
}

static void
scan_address(struct scan *s, enum tgsi_file_type file, const struct tgsi_ind_register *address)
{
   s->shader->indirect_files |= BITFIELD_BIT(file);
   if (address->File == TGSI_FILE_ADDRESS || address->File == TGSI_FILE_TEMPORARY)
      check_declared(s, address->File, address->Index);
   else
      fail(s, "%s cannot serve as an index", file_name(address->File));
}

/* Checks an operand, and returns the registers that it may touch. */
static struct r600x_tgsi_range
scan_operand(struct scan *s, const struct tgsi_full_src_register *operand, uint32_t files)
{
   const struct r600x_tgsi_range none = {.first = 1};
   const enum tgsi_file_type file = operand->Register.File;
   const int index = operand->Register.Index;
   struct r600x_tgsi *shader = s->shader;

   if (!(files & BITFIELD_BIT(file))) {
      fail(s, "%s cannot be this operand", file_name(file));
      return none;
   }
   if (operand->Register.Dimension && operand->Dimension.Indirect)
      scan_address(s, file, &operand->DimIndirect);
   else if (file == TGSI_FILE_CONSTANT &&
            (unsigned)operand->Dimension.Index >= PIPE_MAX_CONSTANT_BUFFERS)
      fail(s, "there is no constant buffer %d", operand->Dimension.Index);

   if (!operand->Register.Indirect) {
      const struct r600x_tgsi_range one = {.first = index, .last = index};
      return check_declared(s, file, index) ? one : none;
   }

   scan_address(s, file, &operand->Indirect);
   if (r600x_tgsi_is_handle(&operand->Register)) {
      shader->handle_files |= BITFIELD_BIT(file);
      return none;
   }

   struct r600x_tgsi_range *array = find_array(shader, file, operand->Indirect.ArrayID);
   if (array) {
      array->indirect = true;
      return *array;
   }
   if (!shader->file_size[file]) {
      check_declared(s, file, 0);
      return none;
   }
   if (!(shader->wholly_indexed_files & BITFIELD_BIT(file))) {
      shader->wholly_indexed_files |= BITFIELD_BIT(file);
      util_dynarray_foreach (&s->ranges, struct r600x_tgsi_range, range)
         range->indirect |= range->file == file;
   }
   return r600x_tgsi_indexed_range(shader, file, 0);
}

static uint32_t
source_files(const struct tgsi_full_instruction *inst, unsigned src)
{
   switch (r600x_tgsi_op_class(inst->Instruction.Opcode)) {
   case R600X_OP_TEXTURE:
      return src + 1 == inst->Instruction.NumSrcRegs ? FILE_BIT(SAMPLER) : READABLE_FILES;
   case R600X_OP_MEMORY:
      return src == 0 && inst->Instruction.Opcode != TGSI_OPCODE_STORE ? MEMORY_FILES
                                                                       : READABLE_FILES;
   case R600X_OP_INTERPOLATE:
      return src == 0 ? FILE_BIT(INPUT) : READABLE_FILES;
   case R600X_OP_EMIT:
   case R600X_OP_BARRIER:
      return FILE_BIT(IMMEDIATE);
   default:
      return READABLE_FILES;
   }
}

static void
scan_source(struct scan *s, const struct tgsi_full_instruction *inst, unsigned src)
{
   const struct tgsi_src_register *reg = &inst->Src[src].Register;
   const enum tgsi_opcode opcode = inst->Instruction.Opcode;
   const uint32_t files = source_files(inst, src);
   const struct r600x_tgsi_range range = scan_operand(s, &inst->Src[src], files);
   struct r600x_tgsi_io *table = io_table(s->shader, reg->File);

   if (reg->Indirect && (files == FILE_BIT(IMMEDIATE) || reg->File == TGSI_FILE_ADDRESS))
      fail(s, "%s cannot be indexed here", file_name(reg->File));
   if (!table)
      return;

   const unsigned mask = r600x_tgsi_swizzle_mask(
      reg, r600x_tgsi_source_mask(inst, src, inst->Dst[0].Register.WriteMask));
   for (unsigned i = range.first; i <= range.last; i++) {
      if (files != FILE_BIT(INPUT))
         table[i].read_mask |= mask;
      else if (opcode == TGSI_OPCODE_INTERP_CENTROID)
         table[i].at_centroid = true;
      else
         table[i].at_offset = true;

      if (reg->File == TGSI_FILE_SYSTEM_VALUE)
         s->shader->system_values_read |= BITFIELD64_BIT(table[i].semantic);
   }
}

static void
scan_destination(struct scan *s, const struct tgsi_full_instruction *inst)
{
   const struct tgsi_full_src_register dst = r600x_tgsi_dst_as_src(&inst->Dst[0]);
   const bool is_store = inst->Instruction.Opcode == TGSI_OPCODE_STORE;

   if (dst.Register.File == TGSI_FILE_NULL && !is_store)
      return;
   if (dst.Register.File == TGSI_FILE_ADDRESS && dst.Register.Indirect)
      fail(s, "ADDR cannot be indexed");

   const struct r600x_tgsi_range range =
      scan_operand(s, &dst, is_store ? MEMORY_FILES : WRITABLE_FILES);
   for (unsigned i = range.first; dst.Register.File == TGSI_FILE_OUTPUT && i <= range.last; i++)
      s->shader->outputs[i].write_mask |= inst->Dst[0].Register.WriteMask;
}

static void
scan_resource(struct scan *s, const struct tgsi_full_instruction *inst)
{
   const enum tgsi_opcode opcode = inst->Instruction.Opcode;
   const enum r600x_op_class class = r600x_tgsi_op_class(opcode);

   if (inst->Memory.Texture >= TGSI_TEXTURE_UNKNOWN ||
       (class == R600X_OP_TEXTURE &&
        (!inst->Instruction.Texture || inst->Texture.Texture >= TGSI_TEXTURE_UNKNOWN)))
      fail(s, "%s has no texture target", tgsi_get_opcode_name(opcode));

   if (inst->Texture.NumOffsets > 1) {
      fail(s, "%s has more than one offset", tgsi_get_opcode_name(opcode));
   } else if (inst->Texture.NumOffsets) {
      const struct tgsi_full_src_register offset = r600x_tgsi_offset_as_src(inst->TexOffsets);
      scan_operand(s, &offset, FILE_BIT(IMMEDIATE) | FILE_BIT(TEMPORARY));
   }

   if (class == R600X_OP_MEMORY && opcode != TGSI_OPCODE_LOAD && opcode != TGSI_OPCODE_RESQ) {
      s->shader->writes_memory |=
         (opcode == TGSI_OPCODE_STORE ? inst->Dst[0].Register.File : inst->Src[0].Register.File) !=
         TGSI_FILE_MEMORY;
   }
}

static void
open_construct(struct scan *s)
{
   util_dynarray_append(&s->open, unsigned, s->shader->num_instructions);
   if (util_dynarray_num_elements(&s->open, unsigned) > R600X_TGSI_MAX_NESTING)
      fail(s, "control flow nests more than %u deep", R600X_TGSI_MAX_NESTING);
}

static void
close_construct(struct scan *s, enum tgsi_opcode closer)
{
   if (s->open.size) {
      const unsigned index = util_dynarray_pop(&s->open, unsigned);
      const struct tgsi_full_instruction *instructions = s->instructions.data;
      const enum tgsi_opcode opener = instructions[index].Instruction.Opcode;

      *util_dynarray_element(&s->closers, unsigned, index) = s->shader->num_instructions;
      if ((closer == TGSI_OPCODE_ENDLOOP) == (opener == TGSI_OPCODE_BGNLOOP) && closer != opener)
         return;
   }
   fail(s, "%s has nothing to close", tgsi_get_opcode_name(closer));
}

static void
scan_flow(struct scan *s, enum tgsi_opcode opcode)
{
   switch (opcode) {
   case TGSI_OPCODE_BGNLOOP:
      s->loop_depth++;
      FALLTHROUGH;
   case TGSI_OPCODE_IF:
   case TGSI_OPCODE_UIF:
      open_construct(s);
      break;
   case TGSI_OPCODE_ELSE:
      close_construct(s, opcode);
      open_construct(s);
      break;
   case TGSI_OPCODE_ENDLOOP:
      s->loop_depth--;
      FALLTHROUGH;
   case TGSI_OPCODE_ENDIF:
      close_construct(s, opcode);
      break;
   case TGSI_OPCODE_BRK:
   case TGSI_OPCODE_CONT:
      if (!s->loop_depth)
         fail(s, "%s is outside any loop", tgsi_get_opcode_name(opcode));
      break;
   case TGSI_OPCODE_END:
      if (s->open.size)
         fail(s, "END comes inside an IF or a loop");
      s->ended = true;
      break;
   default:
      break;
   }
}

static void
scan_instruction(struct scan *s, const struct tgsi_full_instruction *inst)
{
   struct r600x_tgsi *shader = s->shader;
   const enum tgsi_opcode opcode = inst->Instruction.Opcode;
   const enum r600x_op_class class = r600x_tgsi_op_class(opcode);

   if (class == R600X_OP_UNSUPPORTED) {
      fail(s, "the TGSI opcode %s is not supported", tgsi_get_opcode_name(opcode));
      return;
   }
   const struct tgsi_opcode_info *info = tgsi_get_opcode_info(opcode);
   if (inst->Instruction.NumDstRegs != info->num_dst ||
       inst->Instruction.NumSrcRegs != info->num_src)
      fail(s, "%s has the wrong number of operands", tgsi_get_opcode_name(opcode));
   if (shader->num_instructions == R600X_TGSI_MAX_INSTRUCTIONS)
      fail(s, "the shader has more than %u TGSI instructions", R600X_TGSI_MAX_INSTRUCTIONS);
   if (inst->Instruction.Texture || inst->Instruction.Memory || class == R600X_OP_TEXTURE ||
       class == R600X_OP_MEMORY)
      scan_resource(s, inst);
   if (shader->error)
      return;

   util_dynarray_append(&s->instructions, struct tgsi_full_instruction, *inst);
   util_dynarray_append(&s->closers, unsigned, 0);

   for (unsigned i = 0; i < info->num_src; i++)
      scan_source(s, inst, i);
   if (info->num_dst)
      scan_destination(s, inst);
   if (class == R600X_OP_FLOW)
      scan_flow(s, opcode);

   shader->uses_opcode[opcode] = true;
   shader->uses_kill |= class == R600X_OP_KILL || opcode == TGSI_OPCODE_DEMOTE;
   shader->uses_precise |= inst->Instruction.Precise;
   shader->num_instructions++;
}

/* See r600x_tgsi_is_handle(). */
static void
rewrite_handle(struct tgsi_full_instruction *inst)
{
   const enum r600x_op_class class = r600x_tgsi_op_class(inst->Instruction.Opcode);
   const unsigned num_src = inst->Instruction.NumSrcRegs;
   const bool is_texture = class == R600X_OP_TEXTURE;
   const bool is_store = inst->Instruction.Opcode == TGSI_OPCODE_STORE;

   if ((!is_texture && class != R600X_OP_MEMORY) || !num_src || num_src > ARRAY_SIZE(inst->Src))
      return;

   struct tgsi_full_src_register *src = &inst->Src[is_texture ? num_src - 1 : 0];
   const struct tgsi_src_register handle =
      is_store ? r600x_tgsi_dst_as_src(&inst->Dst[0]).Register : src->Register;
   if (handle.File != TGSI_FILE_TEMPORARY || handle.Indirect)
      return;

   const struct tgsi_ind_register low_word = {
      .File = handle.File, .Index = handle.Index, .Swizzle = handle.SwizzleX};
   if (is_store) {
      inst->Dst[0] = (struct tgsi_full_dst_register){
         .Register = {.File = TGSI_FILE_IMAGE,
                      .WriteMask = inst->Dst[0].Register.WriteMask,
                      .Indirect = true,
                      .Dimension = true},
         .Indirect = low_word,
      };
   } else {
      *src = (struct tgsi_full_src_register){
         .Register = {.File = is_texture ? TGSI_FILE_SAMPLER : TGSI_FILE_IMAGE,
                      .Indirect = true,
                      .Dimension = true},
         .Indirect = low_word,
      };
   }
}

static void
scan_token(struct scan *s, union tgsi_full_token *token)
{
   if (token->Token.Type == TGSI_TOKEN_TYPE_INSTRUCTION) {
      rewrite_handle(&token->FullInstruction);
      scan_instruction(s, &token->FullInstruction);
   } else if (token->Token.Type == TGSI_TOKEN_TYPE_IMMEDIATE) {
      scan_immediate(s, &token->FullImmediate);
   } else if (token->Token.Type == TGSI_TOKEN_TYPE_PROPERTY) {
      if (token->FullProperty.Property.PropertyName < TGSI_PROPERTY_COUNT)
         s->shader->properties[token->FullProperty.Property.PropertyName] =
            token->FullProperty.u[0].Data;
   } else if (s->shader->num_instructions) {
      fail(s, "a declaration follows an instruction");
   } else {
      scan_declaration(s, &token->FullDeclaration);
   }
}

unsigned
r600x_tgsi_stream(const struct r600x_tgsi *shader, const struct tgsi_full_instruction *inst)
{
   const struct tgsi_src_register *reg = &inst->Src[0].Register;

   return shader->immediates[reg->Index][reg->SwizzleX] % PIPE_MAX_VERTEX_STREAMS;
}

struct r600x_tgsi *
r600x_tgsi_scan(void *mem_ctx, const struct tgsi_token *tokens)
{
   struct r600x_tgsi *shader = rzalloc(mem_ctx, struct r600x_tgsi);
   struct scan s = {.shader = shader};
   struct tgsi_parse_context parse;

   if (tgsi_parse_init(&parse, tokens) != TGSI_PARSE_OK ||
       parse.FullHeader.Processor.Processor >= PIPE_SHADER_TYPES) {
      fail(&s, "the TGSI header is malformed");
      return shader;
   }
   if (pass_skip_request())
      shader->id = _mesa_hash_data(tokens, tgsi_num_tokens(tokens) * sizeof(*tokens));
   shader->stage = parse.FullHeader.Processor.Processor;
   shader->properties[TGSI_PROPERTY_GS_INVOCATIONS] = 1;
   memset(shader->view_types, TGSI_RETURN_TYPE_FLOAT, sizeof(shader->view_types));

   util_dynarray_init(&s.ranges, shader);
   util_dynarray_init(&s.immediates, shader);
   util_dynarray_init(&s.instructions, shader);
   util_dynarray_init(&s.closers, shader);
   util_dynarray_init(&s.open, shader);

   /* Few instructions are shorter than three tokens. */
   const unsigned estimate = MIN2(tgsi_num_tokens(tokens) / 3, R600X_TGSI_MAX_INSTRUCTIONS);
   if (!util_dynarray_ensure_cap(&s.instructions, (estimate + 1) * sizeof(*shader->instructions)))
      fail(&s, "out of memory");

   while (!shader->error && !s.ended && !tgsi_parse_end_of_tokens(&parse)) {
      tgsi_parse_token(&parse);
      scan_token(&s, &parse.FullToken);
   }
   if (!s.ended)
      fail(&s, "the shader has no END");

   shader->instructions = s.instructions.data;
   shader->closer = s.closers.data;
   return shader;
}

struct r600x_tgsi *
r600x_tgsi_empty(void *mem_ctx)
{
   struct tgsi_token tokens[8];

   tgsi_text_translate("VERT\nEND\n", tokens, ARRAY_SIZE(tokens));
   return r600x_tgsi_scan(mem_ctx, tokens);
}
