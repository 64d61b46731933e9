/* SPDX-License-Identifier: MIT */

/* Instruction selection: each LLVM value becomes a source of the IR.
 *
 * Selection is plain, one instruction at a time. Negation and magnitude become
 * source modifiers, and an i1 becomes a register marked boolean, from which
 * vliw_opt_booleans() takes the form that each user wants.
 */

#include "util/hash_table.h"

#include "vliw_select.h"

void
vliw_select_fail(struct vliw_selector *sel, LLVMValueRef value)
{
   char *text = LLVMPrintValueToString(value);

   sel->at.shader->error = ralloc_asprintf(sel->at.shader, "no instruction for `%s`", text);
   LLVMDisposeMessage(text);
}

struct vliw_src
vliw_select_operand(struct vliw_selector *sel, LLVMValueRef user, unsigned index)
{
   LLVMValueRef value = LLVMGetOperand(user, index);

   switch (LLVMGetValueKind(value)) {
   case LLVMInstructionValueKind: {
      struct hash_entry *entry = _mesa_hash_table_search(sel->values, value);

      return entry ? *(struct vliw_src *)entry->data : vliw_immediate(0);
   }
   case LLVMConstantFPValueKind:
      /* Going through a double would quieten an integer that looks like a NaN. */
      value = LLVMConstBitCast(value, sel->builder->i32);
      FALLTHROUGH;
   case LLVMConstantIntValueKind:
      return vliw_immediate((uint32_t)LLVMConstIntGetSExtValue(value));
   case LLVMUndefValueValueKind:
   case LLVMPoisonValueValueKind:
      return vliw_immediate(0);
   default:
      vliw_select_fail(sel, value);
      return vliw_immediate(0);
   }
}

static bool
is_boolean(LLVMValueRef value)
{
   LLVMTypeRef type = LLVMTypeOf(value);

   return LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) == 1;
}

static struct vliw_src
boolean(struct vliw_src src)
{
   src.reg->boolean = true;
   return src;
}

static struct vliw_src
invert(struct vliw_cursor at, struct vliw_src condition)
{
   return boolean(vliw_alu(at, ALU_OP1_NOT_INT, condition));
}

static struct vliw_src
compare_floats(struct vliw_cursor at, LLVMRealPredicate predicate, struct vliw_src a,
               struct vliw_src b)
{
   switch (predicate) {
   case LLVMRealPredicateFalse:
      return vliw_immediate(0);
   case LLVMRealOEQ:
      return boolean(vliw_alu(at, ALU_OP2_SETE_DX10, a, b));
   case LLVMRealUNE:
      return boolean(vliw_alu(at, ALU_OP2_SETNE_DX10, a, b));
   case LLVMRealOGT:
      return boolean(vliw_alu(at, ALU_OP2_SETGT_DX10, a, b));
   case LLVMRealOGE:
      return boolean(vliw_alu(at, ALU_OP2_SETGE_DX10, a, b));
   case LLVMRealOLT:
      return compare_floats(at, LLVMRealOGT, b, a);
   case LLVMRealOLE:
      return compare_floats(at, LLVMRealOGE, b, a);
   case LLVMRealONE:
      return boolean(vliw_alu(at, ALU_OP2_OR_INT, compare_floats(at, LLVMRealOGT, a, b),
                              compare_floats(at, LLVMRealOGT, b, a)));
   case LLVMRealORD:
      return boolean(vliw_alu(at, ALU_OP2_AND_INT, compare_floats(at, LLVMRealOEQ, a, a),
                              compare_floats(at, LLVMRealOEQ, b, b)));
   default:
      /* The predicates are bit sets, so the complement is the negation. */
      return invert(at, compare_floats(at, predicate ^ LLVMRealPredicateTrue, a, b));
   }
}

static struct vliw_src
compare_integers(struct vliw_cursor at, LLVMIntPredicate predicate, struct vliw_src a,
                 struct vliw_src b)
{
   static const struct {
      uint16_t op;
      bool swap;
   } forms[] = {
      [LLVMIntEQ] = {ALU_OP2_SETE_INT, false},    [LLVMIntNE] = {ALU_OP2_SETNE_INT, false},
      [LLVMIntUGT] = {ALU_OP2_SETGT_UINT, false}, [LLVMIntUGE] = {ALU_OP2_SETGE_UINT, false},
      [LLVMIntULT] = {ALU_OP2_SETGT_UINT, true},  [LLVMIntULE] = {ALU_OP2_SETGE_UINT, true},
      [LLVMIntSGT] = {ALU_OP2_SETGT_INT, false},  [LLVMIntSGE] = {ALU_OP2_SETGE_INT, false},
      [LLVMIntSLT] = {ALU_OP2_SETGT_INT, true},   [LLVMIntSLE] = {ALU_OP2_SETGE_INT, true},
   };
   bool swap = forms[predicate].swap;

   return boolean(vliw_alu(at, forms[predicate].op, swap ? b : a, swap ? a : b));
}

static struct vliw_src
float_op(struct vliw_selector *sel, LLVMValueRef value, unsigned op, struct vliw_src a,
         struct vliw_src b)
{
   struct vliw_src result = vliw_alu(sel->at, op, a, b);

   result.reg->def->exact = !(LLVMGetFastMathFlags(value) & LLVMFastMathAllowReassoc);
   return result;
}

static struct vliw_src
select_binary(struct vliw_selector *sel, LLVMValueRef value, LLVMOpcode opcode)
{
   static const uint16_t integer_ops[] = {
      [LLVMAdd] = ALU_OP2_ADD_INT,  [LLVMSub] = ALU_OP2_SUB_INT,   [LLVMMul] = ALU_OP2_MULLO_INT,
      [LLVMAnd] = ALU_OP2_AND_INT,  [LLVMOr] = ALU_OP2_OR_INT,     [LLVMXor] = ALU_OP2_XOR_INT,
      [LLVMShl] = ALU_OP2_LSHL_INT, [LLVMLShr] = ALU_OP2_LSHR_INT, [LLVMAShr] = ALU_OP2_ASHR_INT,
   };
   struct vliw_src a = vliw_select_operand(sel, value, 0), b = vliw_select_operand(sel, value, 1);

   switch (opcode) {
   case LLVMFAdd:
      return float_op(sel, value, ALU_OP2_ADD, a, b);
   case LLVMFSub:
      return float_op(sel, value, ALU_OP2_ADD, a, vliw_neg(b));
   case LLVMFMul:
      return float_op(sel, value, ALU_OP2_MUL_IEEE, a, b);
   case LLVMFDiv:
      b = float_op(sel, value, ALU_OP1_RECIP_IEEE, b, b);
      return vliw_is_immediate(a, VLIW_FLOAT_ONE) ? b
                                                  : float_op(sel, value, ALU_OP2_MUL_IEEE, a, b);
   case LLVMFCmp:
      return compare_floats(sel->at, LLVMGetFCmpPredicate(value), a, b);
   case LLVMICmp:
      return compare_integers(sel->at, LLVMGetICmpPredicate(value), a, b);
   default:
      a = vliw_alu(sel->at, integer_ops[opcode], a, b);
      return is_boolean(value) ? boolean(a) : a;
   }
}

static struct vliw_src
select_unary(struct vliw_selector *sel, LLVMValueRef value, LLVMOpcode opcode)
{
   struct vliw_src a = vliw_select_operand(sel, value, 0);

   switch (opcode) {
   case LLVMFNeg:
      return vliw_neg(a);
   case LLVMZExt:
      return vliw_alu(sel->at, ALU_OP3_CNDE_INT, a, vliw_immediate(0), vliw_immediate(1));
   case LLVMSIToFP:
      return vliw_alu(sel->at, ALU_OP1_INT_TO_FLT, a);
   case LLVMUIToFP:
      if (!is_boolean(LLVMGetOperand(value, 0)))
         return vliw_alu(sel->at, ALU_OP1_UINT_TO_FLT, a);
      return vliw_alu(sel->at, ALU_OP3_CNDE_INT, a, vliw_immediate(0),
                      vliw_immediate(VLIW_FLOAT_ONE));
   default:
      return a;
   }
}

static struct vliw_src
select_scalar(struct vliw_selector *sel, LLVMValueRef value, LLVMOpcode opcode)
{
   switch (opcode) {
   case LLVMFAdd:
   case LLVMFSub:
   case LLVMFMul:
   case LLVMFDiv:
   case LLVMFCmp:
   case LLVMICmp:
   case LLVMAdd:
   case LLVMSub:
   case LLVMMul:
   case LLVMAnd:
   case LLVMOr:
   case LLVMXor:
   case LLVMShl:
   case LLVMLShr:
   case LLVMAShr:
      return select_binary(sel, value, opcode);
   case LLVMFNeg:
   case LLVMBitCast:
   case LLVMSExt:
   case LLVMZExt:
   case LLVMSIToFP:
   case LLVMUIToFP:
      return select_unary(sel, value, opcode);
   case LLVMSelect: {
      struct vliw_src result =
         vliw_alu(sel->at, ALU_OP3_CNDE_INT, vliw_select_operand(sel, value, 0),
                  vliw_select_operand(sel, value, 2), vliw_select_operand(sel, value, 1));
      return is_boolean(value) ? boolean(result) : result;
   }
   case LLVMExtractElement: {
      struct hash_entry *entry = _mesa_hash_table_search(sel->values, LLVMGetOperand(value, 0));
      unsigned lane = LLVMConstIntGetZExtValue(LLVMGetOperand(value, 1));

      return entry ? ((struct vliw_src *)entry->data)[lane] : vliw_immediate(0);
   }
   case LLVMPHI: {
      struct vliw_instr *phi = vliw_insert(sel->at, VLIW_PHI, 0, sel->at.block->num_preds);
      struct vliw_src result = vliw_use(vliw_new_dst(sel->at.shader, phi, 0));

      return is_boolean(value) ? boolean(result) : result;
   }
   default:
      vliw_select_fail(sel, value);
      return vliw_immediate(0);
   }
}

static void
select_branch(struct vliw_selector *sel, LLVMValueRef branch, LLVMBasicBlockRef then_block)
{
   struct vliw_src condition = vliw_immediate(0);

   if (LLVMGetInstructionOpcode(branch) == LLVMBr && LLVMIsConditional(branch)) {
      condition = vliw_select_operand(sel, branch, 0);
      if (LLVMGetSuccessor(branch, 0) != then_block)
         condition = invert(sel->at, condition);
   }
   vliw_insert_alu(sel->at, ALU_OP2_PRED_SETNE_INT,
                   (struct vliw_src[]){condition, vliw_immediate(0)});
}

static void
select_block(struct vliw_selector *sel, const struct r600x_flow_block *flow)
{
   LLVMValueRef terminator = LLVMGetLastInstruction(flow->block);

   for (LLVMValueRef value = LLVMGetFirstInstruction(flow->block); value != terminator;
        value = LLVMGetNextInstruction(value)) {
      LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
      struct vliw_src *result;

      if (opcode == LLVMCall) {
         result = vliw_select_call(sel, value);
      } else {
         result = linear_alloc(sel->at.shader->mem, struct vliw_src);
         *result = select_scalar(sel, value, opcode);
      }
      if (result)
         _mesa_hash_table_insert(sel->values, value, result);
   }

   if (flow->next == R600X_FLOW_IF)
      select_branch(sel, terminator, flow[1].block);
}

static void
fill_phis(struct vliw_selector *sel, struct vliw_block *block, LLVMBasicBlockRef llvm_block)
{
   LLVMValueRef value = LLVMGetFirstInstruction(llvm_block);

   vliw_foreach_instr (phi, block) {
      if (phi->kind != VLIW_PHI)
         break;

      for (unsigned i = 0; i < LLVMCountIncoming(value); i++) {
         struct vliw_block *pred =
            _mesa_hash_table_search(sel->values, LLVMGetIncomingBlock(value, i))->data;

         if (!LLVMIsUndef(LLVMGetIncomingValue(value, i)))
            vliw_set_src(&phi->src[pred->pred_index], vliw_select_operand(sel, value, i));
      }
      value = LLVMGetNextInstruction(value);
   }
}

void
vliw_select(struct vliw_shader *shader, const struct vliw_builder *builder,
            const struct r600x_flow_block *flow)
{
   struct vliw_selector sel = {
      .builder = builder, .at.shader = shader, .values = _mesa_pointer_hash_table_create(NULL)};
   unsigned count = 0;

   vliw_foreach_block (block, shader) {
      for (LLVMValueRef value = LLVMGetFirstInstruction(flow[block->index].block); value;
           value = LLVMGetNextInstruction(value))
         count++;
   }
   _mesa_hash_table_reserve(sel.values, 2 * count);

   util_dynarray_foreach (&builder->array_lengths, unsigned, length)
      vliw_new_array(shader, *length);

   vliw_foreach_block (block, shader) {
      sel.at.block = block;
      sel.at.before = &block->instrs;
      _mesa_hash_table_insert(sel.values, flow[block->index].block, block);
      select_block(&sel, &flow[block->index]);
   }
   vliw_foreach_block (block, shader)
      fill_phis(&sel, block, flow[block->index].block);

   _mesa_hash_table_destroy(sel.values, NULL);
}
