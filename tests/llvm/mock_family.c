/* SPDX-License-Identifier: MIT */

#include "mock_family.h"

#include "tgsi/tgsi_info.h"
#include "tgsi/tgsi_text.h"
#include "util/ralloc.h"

#include "llvm/r600x_llvm.h"
#include "r600x_debug.h"

static struct r600x_llvm *ll;
static unsigned num_outputs;

/* Leaves out the arguments that are NULL. */
static LLVMValueRef
build_call(const char *name, const LLVMValueRef *args, unsigned count)
{
   LLVMTypeRef type = LLVMFunctionType(ll->f32, NULL, 0, true);
   LLVMValueRef function = LLVMGetNamedFunction(ll->module, name);
   LLVMValueRef present[16];
   unsigned length = 0;

   for (unsigned i = 0; i < count; i++) {
      if (args[i])
         present[length++] = args[i];
   }
   return LLVMBuildCall2(ll->builder, type,
                         function ? function : LLVMAddFunction(ll->module, name, type), present,
                         length, "");
}

#define CALL(name, ...)                                                                            \
   build_call(name, (LLVMValueRef[]){__VA_ARGS__},                                                 \
              sizeof((LLVMValueRef[]){__VA_ARGS__}) / sizeof(LLVMValueRef))
#define INT(value) r600x_llvm_int(ll, value)

static void
load(const char *name, const struct r600x_llvm_reg *reg, unsigned mask, LLVMValueRef result[4])
{
   u_foreach_bit (chan, mask)
      result[chan] = CALL(name, r600x_llvm_index_value(ll, reg->index), INT(chan));
}

static void
load_input(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg, unsigned mask,
           LLVMValueRef result[4])
{
   load("in", reg, mask, result);
}

static void
load_constant(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg, unsigned mask,
              LLVMValueRef result[4])
{
   load("const", reg, mask, result);
}

static void
load_output(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg, unsigned mask,
            LLVMValueRef result[4])
{
   load("load_output", reg, mask, result);
}

static void
store_output(struct r600x_llvm_stage *stage, const struct r600x_llvm_reg *reg,
             const LLVMValueRef data[4])
{
   CALL("store_output", data[0], data[1], data[2], data[3]);
}

static void
finish(struct r600x_llvm_stage *stage, const struct r600x_llvm_output *outputs)
{
   for (unsigned i = 0; i < 4 * num_outputs; i++) {
      LLVMValueRef value = outputs[i / 4].chan[i % 4];
      uint32_t bits;

      if (value && r600x_llvm_get_bits(ll, value, &bits))
         value = INT(bits);
      if (value)
         CALL("out", INT(i / 4), INT(i % 4), value);
   }
}

static void
emit_vertex(struct r600x_llvm_stage *stage, unsigned stream, LLVMValueRef count,
            const struct r600x_llvm_output *outputs)
{
   finish(stage, outputs);
   CALL("emit", INT(stream), count);
}

static void
texture(struct r600x_llvm_stage *stage, const struct r600x_llvm_texture *tex, unsigned mask,
        LLVMValueRef result[4])
{
   LLVMValueRef texel = CALL(tgsi_get_opcode_name(tex->opcode), tex->coord[0], tex->coord[1],
                             tex->coord[2], tex->coord[3], tex->compare, tex->lod, tex->sample);

   u_foreach_bit (chan, mask)
      result[chan] = texel;
}

static void
memory(struct r600x_llvm_stage *stage, const struct r600x_llvm_memory *access, unsigned mask,
       LLVMValueRef result[4])
{
   result[0] = CALL(tgsi_get_opcode_name(access->opcode), INT(mask), access->address[0],
                    access->compare, access->data[0], access->data[1]);
}

static void
kill_if(struct r600x_llvm_stage *stage, LLVMValueRef condition)
{
   CALL("kill", condition);
}

static unsigned
declare_array(struct r600x_llvm_stage *stage, unsigned length)
{
   return length;
}

static void
load_array(struct r600x_llvm_stage *stage, unsigned array, LLVMValueRef index,
           LLVMValueRef result[4])
{
   result[0] = CALL("load_array", INT(array), index);
}

static void
store_array(struct r600x_llvm_stage *stage, unsigned array, LLVMValueRef index,
            const LLVMValueRef data[4])
{
   CALL("store_array", INT(array), index, data[0]);
}

static LLVMValueRef
scalar(struct r600x_llvm_alu *alu, enum tgsi_opcode opcode, const LLVMValueRef src[4])
{
   uint32_t x, y;

   if (opcode == TGSI_OPCODE_UMUL_HI && r600x_llvm_get_bits(ll, src[0], &x) &&
       r600x_llvm_get_bits(ll, src[1], &y))
      return INT((uint64_t)x * y >> 32);
   return CALL(tgsi_get_opcode_name(opcode), src[0], src[1], src[2], src[3]);
}

static LLVMValueRef
dot(struct r600x_llvm_alu *alu, unsigned count, const LLVMValueRef *x, const LLVMValueRef *y,
    bool legacy, bool precise)
{
   return CALL(legacy ? "legacy_dot" : "dot", INT(count), x[0], y[0]);
}

static char *
print_function(void *mem_ctx)
{
   static const char *const jumps[] = {"", "break ", "continue "};
   static const char *const flows[] = {"if ", "else ", "endif ", "loop ", "endloop ", "end"};
   char *ir = LLVMPrintValueToString(ll->function);
   char *text = ralloc_asprintf(mem_ctx, "%sflow: ", ir);

   LLVMDisposeMessage(ir);
   for (unsigned i = 0; i < ll->num_blocks; i++)
      ralloc_asprintf_append(&text, "%s%s", jumps[ll->blocks[i].jump], flows[ll->blocks[i].next]);
   return text;
}

char *
mock_translate(void *mem_ctx, const char *text)
{
   struct r600x_llvm_stage stage = {
      .load_input = load_input,
      .load_constant = load_constant,
      .load_output = load_output,
      .store_output = store_output,
      .emit_vertex = emit_vertex,
      .finish = finish,
      .texture = texture,
      .memory = memory,
      .kill = kill_if,
      .declare_array = declare_array,
      .load_array = load_array,
      .store_array = store_array,
   };
   struct r600x_llvm_alu alu = {scalar, dot, NULL, MOCK_FLATTEN_LIMIT, MOCK_UNROLL_LIMIT};
   const unsigned num_tokens = strlen(text);
   struct tgsi_token *tokens = ralloc_array(mem_ctx, struct tgsi_token, num_tokens);

   if (!tgsi_text_translate(text, tokens, num_tokens))
      return ralloc_strdup(mem_ctx, "the text does not parse");

   const struct r600x_tgsi *shader = r600x_tgsi_scan(mem_ctx, tokens);
   num_outputs = shader->file_size[TGSI_FILE_OUTPUT];
   ll = r600x_llvm_begin();
   char *result = r600x_llvm_translate(ll, shader, &stage, &alu, R600X_DEBUG_VALIDATE)
                     ? print_function(mem_ctx)
                     : ralloc_asprintf(mem_ctx, "error: %s", ll->error);
   r600x_llvm_end(ll);
   return result;
}
