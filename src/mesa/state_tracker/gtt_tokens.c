/* SPDX-License-Identifier: MIT */

/* Writes a shader as TGSI tokens. The arrays follow the plain temporaries. */

#include "gtt_ir.h"

#include "tgsi/tgsi_build.h"
#include "tgsi/tgsi_info.h"
#include "util/ralloc.h"

/* Upper bounds on tokens. */
#define DECLARATION_SIZE 8
#define INSTRUCTION_SIZE (4 + 4 * (1 + GTT_MAX_SRCS))

#define MAX_ARRAYS    1023
#define MAX_BODY_SIZE BITFIELD_MASK(24)

struct writer {
   const struct gtt_shader *shader;
   struct tgsi_token *tokens;
   unsigned size;
   /* The builders count into a header, whose field may wrap. */
   struct tgsi_header header;
   unsigned *array_bases;
};

static void
write_declaration(struct writer *w, const struct tgsi_full_declaration *decl)
{
   w->size += tgsi_build_full_declaration(decl, w->tokens + w->size, &w->header, DECLARATION_SIZE);
}

static void
declare_range(struct writer *w, enum tgsi_file_type file, unsigned first, unsigned count,
              unsigned array_id, unsigned mask)
{
   struct tgsi_full_declaration decl = tgsi_default_full_declaration();

   if (!count)
      return;

   decl.Declaration.File = file;
   decl.Declaration.UsageMask = mask;
   decl.Declaration.Array = array_id != 0;
   decl.Array.ArrayID = array_id;
   decl.Range.First = first;
   decl.Range.Last = first + count - 1;
   write_declaration(w, &decl);
}

/* Returns the number of temporary registers. */
static unsigned
declare_registers(struct writer *w)
{
   unsigned num_regs = w->shader->num_temps;
   unsigned num_addrs = 0;
   unsigned array_id = 0;

   declare_range(w, TGSI_FILE_TEMPORARY, 0, num_regs, 0, TGSI_WRITEMASK_XYZW);
   util_dynarray_foreach (&w->shader->arrays, struct gtt_array, array) {
      w->array_bases[++array_id] = num_regs;
      declare_range(w, TGSI_FILE_TEMPORARY, num_regs, array->length, array_id, array->mask);
      num_regs += MIN2(array->length, UINT16_MAX);
   }

   gtt_foreach_instr (instr, w->shader) {
      if (instr->dst.file == TGSI_FILE_ADDRESS)
         num_addrs = MAX2(num_addrs, instr->dst.index + 1u);
   }
   declare_range(w, TGSI_FILE_ADDRESS, 0, num_addrs, 0, TGSI_WRITEMASK_XYZW);
   return num_regs;
}

static void
write_properties(struct writer *w)
{
   util_dynarray_foreach (&w->shader->properties, struct gtt_property, property) {
      struct tgsi_full_property full = tgsi_default_full_property();

      full.Property.PropertyName = property->name;
      full.Property.NrTokens += 1;
      full.u[0].Data = property->value;
      w->size += tgsi_build_full_property(&full, w->tokens + w->size, &w->header, DECLARATION_SIZE);
   }
}

static void
write_immediates(struct writer *w)
{
   util_dynarray_foreach (&w->shader->immediates, struct gtt_immediate, immediate) {
      struct tgsi_full_immediate full = tgsi_default_full_immediate();

      full.Immediate.DataType = TGSI_IMM_UINT32;
      full.Immediate.NrTokens += 4;
      memcpy(full.u, immediate->bits, sizeof(immediate->bits));
      w->size +=
         tgsi_build_full_immediate(&full, w->tokens + w->size, &w->header, DECLARATION_SIZE);
   }
}

#define APPEND(w, type, ...)                                                                       \
   (*(struct type *)&(w)->tokens[(w)->size++] = (struct type){__VA_ARGS__})

static int
index_of(const struct writer *w, const struct gtt_reg *reg)
{
   return reg->index + (gtt_is_array_element(reg) ? w->array_bases[reg->array_id] : 0);
}

static void
write_address(struct writer *w, enum gtt_addr addr, unsigned array_id)
{
   if (addr) {
      APPEND(w, tgsi_ind_register, .File = TGSI_FILE_ADDRESS, .Index = addr - GTT_ADDR_INDEX,
             .ArrayID = array_id);
   }
}

static void
write_indexing(struct writer *w, const struct gtt_reg *reg)
{
   write_address(w, reg->addr, reg->array_id);
   if (reg->has_dimension) {
      APPEND(w, tgsi_dimension, .Indirect = reg->dimension_addr != 0, .Index = reg->dimension);
      write_address(w, reg->dimension_addr, 0);
   }
}

static void
write_operands(struct writer *w, const struct gtt_instr *instr)
{
   const struct gtt_reg *dst = &instr->dst;

   if (dst->file != TGSI_FILE_NULL) {
      APPEND(w, tgsi_dst_register, .File = dst->file, .WriteMask = dst->mask,
             .Indirect = dst->addr != 0, .Dimension = dst->has_dimension,
             .Index = index_of(w, dst));
      write_indexing(w, dst);
   }

   for (unsigned i = 0; i < instr->num_srcs - instr->has_offset; i++) {
      const struct gtt_reg *src = &instr->src[i];

      APPEND(w, tgsi_src_register, .File = src->file, .Indirect = src->addr != 0,
             .Dimension = src->has_dimension, .Index = index_of(w, src),
             .SwizzleX = src->swizzle[0], .SwizzleY = src->swizzle[1], .SwizzleZ = src->swizzle[2],
             .SwizzleW = src->swizzle[3], .Absolute = src->absolute, .Negate = src->negate);
      write_indexing(w, src);
   }
}

/* Instructions are packed here, since going through tgsi_full_instruction costs more than all
 * the passes.
 */
static void
write_instruction(struct writer *w, const struct gtt_instr *instr, bool has_label)
{
   bool is_texture = tgsi_get_opcode_info(instr->opcode)->is_tex;
   unsigned start = w->size;

   APPEND(w, tgsi_instruction, .Type = TGSI_TOKEN_TYPE_INSTRUCTION, .Opcode = instr->opcode,
          .Saturate = instr->saturate, .NumDstRegs = instr->dst.file != TGSI_FILE_NULL,
          .NumSrcRegs = instr->num_srcs - instr->has_offset, .Label = has_label,
          .Texture = is_texture, .Memory = instr->is_memory, .Precise = instr->precise);
   if (has_label)
      APPEND(w, tgsi_instruction_label, 0);
   if (is_texture) {
      APPEND(w, tgsi_instruction_texture, .Texture = instr->target, .NumOffsets = instr->has_offset,
             .ReturnType = instr->return_type);
   }
   if (instr->has_offset) {
      const struct gtt_reg *offset = &instr->src[instr->num_srcs - 1];
      APPEND(w, tgsi_texture_offset, .File = offset->file, .Index = offset->index,
             .SwizzleX = offset->swizzle[0], .SwizzleY = offset->swizzle[1],
             .SwizzleZ = offset->swizzle[2]);
   }
   if (instr->is_memory) {
      APPEND(w, tgsi_instruction_memory, .Qualifier = instr->qualifier, .Texture = instr->target,
             .Format = instr->format);
   }
   write_operands(w, instr);
   ((struct tgsi_instruction *)&w->tokens[start])->NrTokens = w->size - start - 1;
}

static void
write_store_to_handle(struct writer *w, struct gtt_instr store)
{
   store.dst = gtt_masked(store.src[--store.num_srcs], store.dst.mask);
   write_instruction(w, &store, false);
}

/* An arm of a branch is labelled with the number of the instruction that ends it. */
static void
write_instructions(struct writer *w, void *mem_ctx)
{
   struct util_dynarray open_labels;
   unsigned number = 0;

   util_dynarray_init(&open_labels, mem_ctx);
   gtt_foreach_instr (instr, w->shader) {
      bool is_else = instr->opcode == TGSI_OPCODE_ELSE;
      bool opens_arm =
         is_else || instr->opcode == TGSI_OPCODE_UIF || instr->opcode == TGSI_OPCODE_IF;

      if (instr->opcode == TGSI_OPCODE_NOP)
         continue;
      if (is_else || instr->opcode == TGSI_OPCODE_ENDIF) {
         assert(open_labels.data);
         unsigned label = util_dynarray_pop(&open_labels, unsigned);
         ((struct tgsi_instruction_label *)&w->tokens[label])->Label = number;
      }
      if (opens_arm)
         util_dynarray_append(&open_labels, unsigned, w->size + 1);

      if (instr->has_handle && instr->opcode == TGSI_OPCODE_STORE)
         write_store_to_handle(w, *instr);
      else
         write_instruction(w, instr, opens_arm);
      number++;
   }
}

/* Returns the name of a limit that the shader exceeds, or NULL. */
static const char *
write_shader(struct writer *w, void *mem_ctx)
{
   const struct gtt_shader *shader = w->shader;

   if (gtt_num_arrays(shader) > MAX_ARRAYS)
      return "1023 indexed arrays";
   if (util_dynarray_num_elements(&shader->immediates, struct gtt_immediate) > INT16_MAX)
      return "32767 vectors of literals";

   w->header = tgsi_build_header();
   w->size = 1;
   *(struct tgsi_processor *)&w->tokens[w->size++] =
      tgsi_build_processor(shader->stage, &w->header);

   write_properties(w);
   util_dynarray_foreach (&shader->declarations, struct tgsi_full_declaration, decl)
      write_declaration(w, decl);
   if (declare_registers(w) > INT16_MAX)
      return "32767 vectors in variables and arrays at once";
   write_immediates(w);
   write_instructions(w, mem_ctx);

   if (w->size > MAX_BODY_SIZE)
      return "16 million TGSI tokens";
   w->header.BodySize = w->size - w->header.HeaderSize;
   *(struct tgsi_header *)w->tokens = w->header;
   return NULL;
}

struct tgsi_token *
gtt_write_tokens(const struct gtt_shader *shader, const char **limit)
{
   void *mem_ctx = ralloc_context(NULL);
   size_t num_declarations =
      util_dynarray_num_elements(&shader->properties, struct gtt_property) +
      util_dynarray_num_elements(&shader->declarations, struct tgsi_full_declaration) +
      util_dynarray_num_elements(&shader->immediates, struct gtt_immediate) +
      gtt_num_arrays(shader) + 3;
   size_t capacity =
      num_declarations * DECLARATION_SIZE + (size_t)gtt_num_instrs(shader) * INSTRUCTION_SIZE;
   struct writer w = {
      .shader = shader,
      .tokens = malloc(capacity * sizeof(struct tgsi_token)),
      .array_bases = ralloc_array(mem_ctx, unsigned, gtt_num_arrays(shader) + 1),
   };

   *limit = w.tokens ? write_shader(&w, mem_ctx) : "available memory";
   ralloc_free(mem_ctx);
   if (*limit) {
      free(w.tokens);
      return NULL;
   }
   return w.tokens;
}
