/* SPDX-License-Identifier: MIT */

/* Builds the calls that vliw_calls.h describes. */

#include "util/ralloc.h"

#include "vliw_calls.h"
#include "vliw_isa.h"

/* Values of LLVM's `memory` attribute. */
enum memory_effect {
   MEMORY_NONE = 0x00,
   MEMORY_READ = 0x15,
   MEMORY_ANY = 0x3f,
};

static const struct {
   const char *name;
   unsigned results;
   enum memory_effect memory;
} calls[VLIW_CALL_COUNT] = {
   [VLIW_CALL_INPUT] = {"vliw.input", 1, MEMORY_NONE},
   [VLIW_CALL_CONSTANT] = {"vliw.constant", 1, MEMORY_NONE},
   [VLIW_CALL_SPECIAL] = {"vliw.special", 1, MEMORY_ANY},
   [VLIW_CALL_ALU] = {"vliw.alu", 1, MEMORY_NONE},
   [VLIW_CALL_DOT] = {"vliw.dot", 1, MEMORY_NONE},
   [VLIW_CALL_BUNDLE] = {"vliw.bundle", 4, MEMORY_NONE},
   [VLIW_CALL_INTERP] = {"vliw.interp", 1, MEMORY_NONE},
   [VLIW_CALL_FETCH] = {"vliw.fetch", 4, MEMORY_NONE},
   [VLIW_CALL_ACCESS] = {"vliw.access", 4, MEMORY_ANY},
   [VLIW_CALL_WRITE] = {"vliw.write", 0, MEMORY_ANY},
   [VLIW_CALL_CONTROL] = {"vliw.control", 0, MEMORY_ANY},
   [VLIW_CALL_KILL] = {"vliw.kill", 0, MEMORY_ANY},
   [VLIW_CALL_LDS] = {"vliw.lds", 1, MEMORY_ANY},
   [VLIW_CALL_BARRIER] = {"vliw.barrier", 0, MEMORY_ANY},
   [VLIW_CALL_ARRAY_LOAD] = {"vliw.array.load", 4, MEMORY_READ},
   [VLIW_CALL_ARRAY_STORE] = {"vliw.array.store", 0, MEMORY_ANY},
};

struct vliw_builder *
vliw_builder_create(void *mem_ctx, const struct vliw_chip *chip, LLVMModuleRef module,
                    LLVMBuilderRef builder)
{
   struct vliw_builder *b = rzalloc(mem_ctx, struct vliw_builder);
   LLVMContextRef context = LLVMGetModuleContext(module);

   b->chip = chip;
   b->module = module;
   b->builder = builder;
   b->i32 = LLVMInt32TypeInContext(context);
   b->i64 = LLVMInt64TypeInContext(context);
   util_dynarray_init(&b->array_lengths, b);
   return b;
}

static void
add_attribute(LLVMContextRef context, LLVMValueRef function, const char *name, uint64_t value)
{
   unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));

   LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                           LLVMCreateEnumAttribute(context, kind, value));
}

static LLVMValueRef
declare(struct vliw_builder *b, enum vliw_call call)
{
   LLVMValueRef function = LLVMGetNamedFunction(b->module, calls[call].name);
   if (function)
      return function;

   LLVMContextRef context = LLVMGetModuleContext(b->module);
   LLVMTypeRef result =
      calls[call].results ? LLVMFloatTypeInContext(context) : LLVMVoidTypeInContext(context);
   if (calls[call].results > 1)
      result = LLVMVectorType(result, calls[call].results);

   function =
      LLVMAddFunction(b->module, calls[call].name, LLVMFunctionType(result, &b->i64, 1, true));
   add_attribute(context, function, "nounwind", 0);
   add_attribute(context, function, "willreturn", 0);
   add_attribute(context, function, "memory", calls[call].memory);
   return function;
}

struct call_args {
   uint32_t parameter;
   const void *descriptor;
   size_t descriptor_size;
   const LLVMValueRef *operands;
   unsigned num_operands;
};

static LLVMValueRef
build_call(struct vliw_builder *b, enum vliw_call call, struct call_args from)
{
   LLVMValueRef args[1 + VLIW_CALL_MAX_WORDS + VLIW_CALL_MAX_OPERANDS];
   struct vliw_call_tag tag = {.call = call, .parameter = from.parameter};
   unsigned count = 1;

   if (from.descriptor) {
      uint64_t words[VLIW_CALL_MAX_WORDS] = {0};

      memcpy(words, from.descriptor, from.descriptor_size);
      for (unsigned i = 0; i * sizeof(words[0]) < from.descriptor_size; i++)
         args[count++] = LLVMConstInt(b->i64, words[i], false);
   }
   for (unsigned i = 0; i < from.num_operands; i++) {
      if (from.operands[i]) {
         tag.present |= 1u << i;
         args[count++] = from.operands[i];
      }
   }
   args[0] = LLVMConstInt(b->i64, vliw_call_tag_pack(tag), false);

   if (!b->functions[call])
      b->functions[call] = declare(b, call);
   LLVMValueRef function = b->functions[call];
   return LLVMBuildCall2(b->builder, LLVMGlobalGetValueType(function), function, args, count, "");
}

static LLVMValueRef
build_plain(struct vliw_builder *b, enum vliw_call call, uint32_t parameter,
            const LLVMValueRef *operands, unsigned num_operands)
{
   return build_call(b, call, (struct call_args){parameter, NULL, 0, operands, num_operands});
}

static void
split(struct vliw_builder *b, LLVMValueRef vector, unsigned mask, LLVMValueRef result[4])
{
   for (unsigned i = 0; result && i < 4; i++) {
      result[i] = mask & (1u << i) ? LLVMBuildExtractElement(b->builder, vector,
                                                             LLVMConstInt(b->i32, i, false), "")
                                   : NULL;
   }
}

LLVMValueRef
vliw_build_input(struct vliw_builder *b, unsigned gpr, unsigned chan)
{
   return build_plain(b, VLIW_CALL_INPUT, gpr * 4 + chan, NULL, 0);
}

LLVMValueRef
vliw_build_constant(struct vliw_builder *b, unsigned buffer, unsigned index, unsigned chan)
{
   return build_plain(b, VLIW_CALL_CONSTANT, vliw_constant_address(buffer, index, chan), NULL, 0);
}

LLVMValueRef
vliw_build_special(struct vliw_builder *b, unsigned select)
{
   return build_plain(b, VLIW_CALL_SPECIAL, select, NULL, 0);
}

LLVMValueRef
vliw_build_alu(struct vliw_builder *b, unsigned op, LLVMValueRef src0, LLVMValueRef src1,
               LLVMValueRef src2)
{
   return build_plain(b, VLIW_CALL_ALU, op, (LLVMValueRef[]){src0, src1, src2}, 3);
}

LLVMValueRef
vliw_build_dot(struct vliw_builder *b, unsigned count, const LLVMValueRef *x, const LLVMValueRef *y,
               bool legacy, bool precise)
{
   LLVMValueRef operands[8];
   unsigned length = 0;

   for (unsigned i = 0; i < count; i++) {
      operands[length++] = x[i];
      operands[length++] = y[i];
   }
   return build_plain(b, VLIW_CALL_DOT,
                      (legacy ? VLIW_DOT_LEGACY : 0) | (precise ? VLIW_DOT_PRECISE : 0), operands,
                      length);
}

void
vliw_build_bundle(struct vliw_builder *b, const struct vliw_bundle *bundle, LLVMValueRef src[4][3],
                  LLVMValueRef result[4])
{
   LLVMValueRef operands[12];
   unsigned length = 0;

   for (unsigned slot = 0; slot < bundle->num_slots; slot++) {
      for (unsigned i = 0; i < vliw_op_num_srcs(bundle->op); i++)
         operands[length++] = src[slot][i];
   }

   struct call_args args = {0, bundle, sizeof(*bundle), operands, length};
   split(b, build_call(b, VLIW_CALL_BUNDLE, args), bundle->write_mask, result);
}

LLVMValueRef
vliw_build_interp(struct vliw_builder *b, unsigned param, unsigned chan, LLVMValueRef i,
                  LLVMValueRef j)
{
   return build_plain(b, VLIW_CALL_INTERP, param * 4 + chan, (LLVMValueRef[]){i, j}, 2);
}

void
vliw_build_fetch(struct vliw_builder *b, const struct vliw_fetch *fetch,
                 const struct vliw_fetch_args *args, LLVMValueRef result[4])
{
   LLVMValueRef operands[sizeof(*args) / sizeof(LLVMValueRef)];
   struct call_args call = {0, fetch, sizeof(*fetch), operands, ARRAY_SIZE(operands)};

   STATIC_ASSERT(sizeof(*fetch) <= VLIW_CALL_MAX_WORDS * sizeof(uint64_t));
   memcpy((void *)operands, args, sizeof(*args));
   split(b, build_call(b, fetch->ordered ? VLIW_CALL_ACCESS : VLIW_CALL_FETCH, call), 0xf, result);
}

void
vliw_build_write(struct vliw_builder *b, const struct vliw_write *write,
                 const struct vliw_write_args *args)
{
   LLVMValueRef operands[sizeof(*args) / sizeof(LLVMValueRef)];

   memcpy((void *)operands, args, sizeof(*args));
   build_call(b, VLIW_CALL_WRITE,
              (struct call_args){0, write, sizeof(*write), operands, ARRAY_SIZE(operands)});
}

void
vliw_build_control(struct vliw_builder *b, unsigned op, unsigned stream)
{
   build_plain(b, VLIW_CALL_CONTROL, op * 4 + stream, NULL, 0);
}

void
vliw_build_kill(struct vliw_builder *b, LLVMValueRef condition)
{
   build_plain(b, VLIW_CALL_KILL, 0, &condition, 1);
}

LLVMValueRef
vliw_build_lds(struct vliw_builder *b, unsigned op, LLVMValueRef address, LLVMValueRef data0,
               LLVMValueRef data1)
{
   LLVMValueRef result =
      build_plain(b, VLIW_CALL_LDS, op, (LLVMValueRef[]){address, data0, data1}, 3);

   return op >= LDS_OP2_LDS_ADD_RET ? result : NULL;
}

void
vliw_build_barrier(struct vliw_builder *b)
{
   build_plain(b, VLIW_CALL_BARRIER, 0, NULL, 0);
}

unsigned
vliw_declare_array(struct vliw_builder *b, unsigned length)
{
   util_dynarray_append(&b->array_lengths, unsigned, length);
   return util_dynarray_num_elements(&b->array_lengths, unsigned) - 1;
}

/* A stray index would reach registers of other waves. */
static LLVMValueRef
clamp_index(struct vliw_builder *b, unsigned array, LLVMValueRef index)
{
   unsigned last = *util_dynarray_element(&b->array_lengths, unsigned, array) - 1;

   return vliw_build_alu(b, ALU_OP2_MIN_UINT, index, LLVMConstInt(b->i32, last, false), NULL);
}

void
vliw_build_array_load(struct vliw_builder *b, unsigned array, LLVMValueRef index,
                      LLVMValueRef result[4])
{
   index = clamp_index(b, array, index);
   split(b, build_plain(b, VLIW_CALL_ARRAY_LOAD, array, &index, 1), 0xf, result);
}

void
vliw_build_array_store(struct vliw_builder *b, unsigned array, LLVMValueRef index,
                       const LLVMValueRef data[4])
{
   build_plain(b, VLIW_CALL_ARRAY_STORE, array,
               (LLVMValueRef[]){data[0], data[1], data[2], data[3], clamp_index(b, array, index)},
               5);
}
