/* SPDX-License-Identifier: MIT */

/* Instruction selection for calls: LLVM's intrinsics and those of vliw_calls.h. */

#include "util/u_call_once.h"

#include "vliw_select.h"
#include "vliw_uniforms.h"

/* MOV stands for the magnitude, which is a modifier. */
static const struct {
   const char *name;
   unsigned op;
} intrinsics[] = {
   {"llvm.maxnum", ALU_OP2_MAX_DX10}, {"llvm.minnum", ALU_OP2_MIN_DX10},
   {"llvm.fabs", ALU_OP1_MOV},        {"llvm.floor", ALU_OP1_FLOOR},
   {"llvm.ceil", ALU_OP1_CEIL},       {"llvm.trunc", ALU_OP1_TRUNC},
   {"llvm.rint", ALU_OP1_RNDNE},      {"llvm.sqrt", ALU_OP1_SQRT_IEEE},
   {"llvm.exp2", ALU_OP1_EXP_IEEE},   {"llvm.log2", ALU_OP1_LOG_IEEE},
   {"llvm.smin", ALU_OP2_MIN_INT},    {"llvm.smax", ALU_OP2_MAX_INT},
   {"llvm.umin", ALU_OP2_MIN_UINT},   {"llvm.umax", ALU_OP2_MAX_UINT},
};

static unsigned intrinsic_ids[ARRAY_SIZE(intrinsics)];

static void
look_up_intrinsics(void)
{
   for (unsigned i = 0; i < ARRAY_SIZE(intrinsics); i++)
      intrinsic_ids[i] = LLVMLookupIntrinsicID(intrinsics[i].name, strlen(intrinsics[i].name));
}

static struct vliw_src *
scalar_result(struct vliw_selector *sel, struct vliw_src src)
{
   struct vliw_src *result = linear_alloc(sel->at.shader->mem, struct vliw_src);

   *result = src;
   return result;
}

static struct vliw_src *
vector_result(struct vliw_selector *sel, struct vliw_instr *instr, unsigned mask)
{
   struct vliw_src *result = linear_zalloc_array(sel->at.shader->mem, struct vliw_src, 4);

   u_foreach_bit (i, mask)
      result[i] = vliw_use(vliw_new_dst(sel->at.shader, instr, i));
   return result;
}

static struct vliw_src *
select_intrinsic(struct vliw_selector *sel, LLVMValueRef call, unsigned id)
{
   static util_once_flag once = UTIL_ONCE_FLAG_INIT;
   util_call_once(&once, look_up_intrinsics);

   for (unsigned i = 0; i < ARRAY_SIZE(intrinsics); i++) {
      if (intrinsic_ids[i] != id)
         continue;

      unsigned op = intrinsics[i].op;
      struct vliw_src a = vliw_select_operand(sel, call, 0);
      struct vliw_src b = vliw_op_num_srcs(op) > 1 ? vliw_select_operand(sel, call, 1) : a;

      return scalar_result(sel, op == ALU_OP1_MOV ? vliw_abs(a) : vliw_alu(sel->at, op, a, b));
   }
   vliw_select_fail(sel, call);
   return NULL;
}

struct call {
   struct vliw_call_tag tag;
   void *descriptor;
   struct vliw_src operands[VLIW_CALL_MAX_OPERANDS];
   unsigned num_operands;
};

static void
read_call(struct vliw_selector *sel, LLVMValueRef value, struct call *call)
{
   static const uint8_t descriptor_sizes[VLIW_CALL_COUNT] = {
      [VLIW_CALL_BUNDLE] = sizeof(struct vliw_bundle),
      [VLIW_CALL_FETCH] = sizeof(struct vliw_fetch),
      [VLIW_CALL_ACCESS] = sizeof(struct vliw_fetch),
      [VLIW_CALL_WRITE] = sizeof(struct vliw_write),
   };
   unsigned next = 0;

   call->tag = vliw_call_tag_unpack(LLVMConstIntGetZExtValue(LLVMGetOperand(value, next++)));
   call->descriptor = NULL;

   unsigned num_words = DIV_ROUND_UP(descriptor_sizes[call->tag.call], sizeof(uint64_t));
   if (num_words) {
      uint64_t *words = linear_alloc_array(sel->at.shader->mem, uint64_t, num_words);

      for (unsigned i = 0; i < num_words; i++)
         words[i] = LLVMConstIntGetZExtValue(LLVMGetOperand(value, next++));
      call->descriptor = words;
   }

   call->num_operands = util_last_bit(call->tag.present);
   for (unsigned i = 0; i < call->num_operands; i++) {
      call->operands[i] = (struct vliw_src){0};
      if (!(call->tag.present & (1u << i)))
         continue;
      if (call->tag.call != VLIW_CALL_WRITE || !LLVMIsUndef(LLVMGetOperand(value, next)))
         call->operands[i] = vliw_select_operand(sel, value, next);
      next++;
   }
}

static struct vliw_instr *
insert_with_operands(struct vliw_selector *sel, enum vliw_kind kind, unsigned op,
                     const struct call *call)
{
   struct vliw_instr *instr = vliw_insert(sel->at, kind, op, call->num_operands);

   for (unsigned i = 0; i < call->num_operands; i++)
      vliw_set_src(&instr->src[i], call->operands[i]);
   return instr;
}

/* The call's operands are `max_vectors` vectors, then the index. */
static struct vliw_instr *
insert_with_vectors(struct vliw_selector *sel, enum vliw_kind kind, unsigned op,
                    const struct call *call, unsigned max_vectors)
{
   uint32_t elements = call->tag.present & BITFIELD_MASK(4 * max_vectors);
   unsigned vectors = MAX2(DIV_ROUND_UP(util_last_bit(elements), 4), kind == VLIW_STORE ? 2 : 1);
   struct vliw_instr *instr = vliw_insert(sel->at, kind, op, 1 + 4 * vectors);

   u_foreach_bit (i, call->tag.present)
      vliw_set_src(&instr->src[i < 4 * max_vectors ? 1 + i : 0], call->operands[i]);
   return instr;
}

static struct vliw_src
select_input(struct vliw_selector *sel, unsigned lane)
{
   if (!sel->inputs[lane]) {
      sel->inputs[lane] = vliw_new_reg(sel->at.shader);
      sel->inputs[lane]->gpr = (int16_t)(lane / 4);
      sel->inputs[lane]->chan = (int8_t)(lane % 4);
   }
   return vliw_use(sel->inputs[lane]);
}

/* Channels of one half of a parameter share an instruction. */
static struct vliw_src
select_interp(struct vliw_selector *sel, const struct call *call)
{
   unsigned chan = call->tag.parameter % 4;
   struct vliw_instr **latest = &sel->interps[call->tag.parameter / 2], *instr = *latest;
   bool shared = instr && call->num_operands && instr->num_srcs &&
                 (instr->block == sel->at.block || !instr->block->depth) &&
                 vliw_same_src(instr->src[0], call->operands[0]) &&
                 vliw_same_src(instr->src[1], call->operands[1]);

   if (!shared) {
      instr = *latest = insert_with_operands(sel, VLIW_INTERP, 0, call);
      instr->param = call->tag.parameter / 4;
   }
   return vliw_use(instr->dst[chan] ? instr->dst[chan] : vliw_new_dst(sel->at.shader, instr, chan));
}

static struct vliw_src *
select_array_access(struct vliw_selector *sel, const struct call *call)
{
   bool store = call->tag.call == VLIW_CALL_ARRAY_STORE;
   struct vliw_instr *instr = insert_with_vectors(sel, store ? VLIW_STORE : VLIW_LOAD, 0, call, 2);

   instr->element.array =
      *util_dynarray_element(&sel->at.shader->arrays, struct vliw_array *, call->tag.parameter);
   return store ? NULL : vector_result(sel, instr, 0xf);
}

static struct vliw_src *
select_arithmetic(struct vliw_selector *sel, const struct call *call)
{
   uint32_t parameter = call->tag.parameter;
   struct vliw_instr *instr;

   if (call->tag.call == VLIW_CALL_DOT) {
      instr = insert_with_operands(
         sel, VLIW_DOT, parameter & VLIW_DOT_LEGACY ? ALU_OP2_MUL : ALU_OP2_MUL_IEEE, call);
      instr->exact = parameter & VLIW_DOT_PRECISE;
      vliw_new_dst(sel->at.shader, instr, 0);
   } else {
      instr = vliw_insert_alu(sel->at, parameter, call->operands);
   }
   return scalar_result(sel, vliw_use(instr->dst[0]));
}

static struct vliw_src *
select_own_call(struct vliw_selector *sel, const struct call *call)
{
   uint32_t parameter = call->tag.parameter;
   struct vliw_instr *instr;

   switch (call->tag.call) {
   case VLIW_CALL_INPUT:
      return scalar_result(sel, select_input(sel, parameter));
   case VLIW_CALL_CONSTANT:
      return scalar_result(sel, vliw_constant(sel->at.shader, parameter));
   case VLIW_CALL_SPECIAL:
      return scalar_result(sel, vliw_alu(sel->at, ALU_OP1_MOV, vliw_special(parameter, 0)));
   case VLIW_CALL_ALU:
   case VLIW_CALL_DOT:
      return select_arithmetic(sel, call);
   case VLIW_CALL_BUNDLE: {
      struct vliw_bundle *bundle = call->descriptor;

      assert(bundle);
      instr = insert_with_operands(sel, VLIW_BUNDLE, bundle->op, call);
      instr->bundle = bundle;
      return vector_result(sel, instr, bundle->write_mask);
   }
   case VLIW_CALL_INTERP:
      return scalar_result(sel, select_interp(sel, call));
   case VLIW_CALL_FETCH:
   case VLIW_CALL_ACCESS: {
      struct vliw_fetch *fetch = call->descriptor;

      assert(fetch);
      instr = insert_with_vectors(sel, VLIW_FETCH, fetch->op, call, 4);
      instr->fetch = fetch;
      return vector_result(sel, instr, 0xf);
   }
   case VLIW_CALL_WRITE: {
      struct vliw_write *write = call->descriptor;

      assert(write);
      insert_with_vectors(sel, VLIW_WRITE, write->op, call, 2)->write = write;
      return NULL;
   }
   case VLIW_CALL_CONTROL:
      vliw_insert(sel->at, VLIW_CONTROL, parameter / 4, 0)->stream = parameter % 4;
      return NULL;
   case VLIW_CALL_KILL:
      vliw_insert_alu(sel->at, ALU_OP2_KILLNE_INT,
                      (struct vliw_src[]){call->operands[0], vliw_immediate(0)});
      return NULL;
   case VLIW_CALL_LDS:
      instr = insert_with_operands(sel, VLIW_LDS, parameter, call);
      return parameter >= LDS_OP2_LDS_ADD_RET ? vector_result(sel, instr, 0x1) : NULL;
   case VLIW_CALL_BARRIER:
      vliw_insert(sel->at, VLIW_ALU, ALU_OP0_GROUP_BARRIER, 0);
      return NULL;
   default:
      return select_array_access(sel, call);
   }
}

struct vliw_src *
vliw_select_call(struct vliw_selector *sel, LLVMValueRef value)
{
   unsigned id = LLVMGetIntrinsicID(LLVMGetCalledValue(value));
   if (id)
      return select_intrinsic(sel, value, id);

   struct call call;
   read_call(sel, value, &call);
   return select_own_call(sel, &call);
}
