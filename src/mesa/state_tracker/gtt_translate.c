/* SPDX-License-Identifier: MIT */

/* Walks NIR in SSA form and translates its control flow.
 *
 * A phi becomes a copy at the end of each predecessor. The phis of a loop header
 * may read each other, so their copies go through a second temporary.
 */

#include "gtt_translate.h"

#include "util/u_math.h"

static void
emit_simple(struct gtt_translator *t, enum tgsi_opcode opcode)
{
   gtt_emit(t, opcode, GTT_NO_DST, 0, NULL);
}

static void
emit_if(struct gtt_translator *t, struct gtt_reg condition)
{
   GTT_EMIT(t, UIF, GTT_NO_DST, condition);
}

static void
translate_barrier(struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   nir_variable_mode modes = nir_intrinsic_memory_modes(intr);
   mesa_scope scope = nir_intrinsic_memory_scope(intr);
   unsigned kinds = 0;

   if (modes & nir_var_mem_ssbo)
      kinds |= TGSI_MEMBAR_SHADER_BUFFER | TGSI_MEMBAR_ATOMIC_BUFFER;
   if (modes & nir_var_image)
      kinds |= TGSI_MEMBAR_SHADER_IMAGE;
   if (modes & nir_var_mem_shared)
      kinds |= TGSI_MEMBAR_SHARED;

   if (kinds && scope != SCOPE_NONE) {
      kinds |= scope == SCOPE_WORKGROUP ? TGSI_MEMBAR_THREAD_GROUP : 0;
      GTT_EMIT(t, MEMBAR, GTT_NO_DST, gtt_immediate(t, kinds));
   }
   if (nir_intrinsic_execution_scope(intr) != SCOPE_NONE)
      emit_simple(t, TGSI_OPCODE_BARRIER);
}

/* For the intrinsics whose sources and result are those of the opcode; else NOP. */
static enum tgsi_opcode
direct_opcode(nir_intrinsic_op intrinsic)
{
   /* clang-format off */
   switch (intrinsic) {
   case nir_intrinsic_ddx:
   case nir_intrinsic_ddx_coarse:            return TGSI_OPCODE_DDX;
   case nir_intrinsic_ddy:
   case nir_intrinsic_ddy_coarse:            return TGSI_OPCODE_DDY;
   case nir_intrinsic_ddx_fine:              return TGSI_OPCODE_DDX_FINE;
   case nir_intrinsic_ddy_fine:              return TGSI_OPCODE_DDY_FINE;
   case nir_intrinsic_terminate:             return TGSI_OPCODE_KILL;
   case nir_intrinsic_demote:                return TGSI_OPCODE_DEMOTE;
   case nir_intrinsic_is_helper_invocation:  return TGSI_OPCODE_READ_HELPER;
   case nir_intrinsic_shader_clock:          return TGSI_OPCODE_CLOCK;
   case nir_intrinsic_vote_any:              return TGSI_OPCODE_VOTE_ANY;
   case nir_intrinsic_vote_all:              return TGSI_OPCODE_VOTE_ALL;
   case nir_intrinsic_vote_ieq:              return TGSI_OPCODE_VOTE_EQ;
   case nir_intrinsic_ballot:                return TGSI_OPCODE_BALLOT;
   case nir_intrinsic_read_invocation:       return TGSI_OPCODE_READ_INVOC;
   case nir_intrinsic_read_first_invocation: return TGSI_OPCODE_READ_FIRST;
   default:                                  return TGSI_OPCODE_NOP;
   }
   /* clang-format on */
}

static bool
translate_direct(struct gtt_translator *t, const nir_intrinsic_instr *intr)
{
   const nir_intrinsic_info *info = &nir_intrinsic_infos[intr->intrinsic];
   enum tgsi_opcode opcode = direct_opcode(intr->intrinsic);
   struct gtt_reg srcs[GTT_MAX_SRCS];

   if (opcode == TGSI_OPCODE_NOP)
      return false;

   for (unsigned i = 0; i < info->num_srcs; i++)
      srcs[i] = gtt_src(t, intr->src[i].ssa, 0);
   gtt_emit(t, opcode, info->has_dest ? gtt_dst(t, &intr->def, 0) : GTT_NO_DST, info->num_srcs,
            srcs);
   return true;
}

static void
translate_intrinsic(struct gtt_translator *t, nir_intrinsic_instr *intr)
{
   switch (intr->intrinsic) {
   case nir_intrinsic_terminate_if: {
      struct gtt_reg sign = gtt_new_scalar(t);
      GTT_EMIT(t, UCMP, sign, gtt_channel(t, intr->src[0].ssa, 0), gtt_immediate(t, fui(-1.0F)),
               gtt_immediate(t, 0));
      GTT_EMIT(t, KILL_IF, GTT_NO_DST, sign);
      break;
   }
   case nir_intrinsic_demote_if:
      emit_if(t, gtt_channel(t, intr->src[0].ssa, 0));
      emit_simple(t, TGSI_OPCODE_DEMOTE);
      emit_simple(t, TGSI_OPCODE_ENDIF);
      break;
   case nir_intrinsic_emit_vertex:
      GTT_EMIT(t, EMIT, GTT_NO_DST, gtt_immediate(t, nir_intrinsic_stream_id(intr)));
      break;
   case nir_intrinsic_end_primitive:
      GTT_EMIT(t, ENDPRIM, GTT_NO_DST, gtt_immediate(t, nir_intrinsic_stream_id(intr)));
      break;
   case nir_intrinsic_barrier:
      translate_barrier(t, intr);
      break;
   default:
      if (!gtt_translate_constant(t, intr) && !gtt_translate_io(t, intr) &&
          !gtt_translate_array(t, intr) && !gtt_translate_memory(t, intr) &&
          !translate_direct(t, intr))
         t->unsupported = nir_intrinsic_infos[intr->intrinsic].name;
   }
}

static bool
is_loop_header(nir_block *block)
{
   return block->cf_node.parent->type == nir_cf_node_loop && nir_cf_node_is_first(&block->cf_node);
}

/* Where the predecessors leave register `part` of a phi. */
static struct gtt_reg
phi_entry(struct gtt_translator *t, const nir_phi_instr *phi, unsigned part)
{
   bool is_new = !t->temps[phi->def.index];
   struct gtt_reg reg = gtt_dst(t, &phi->def, part);

   if (is_loop_header(phi->instr.block)) {
      reg.index += gtt_num_regs(&phi->def);
      t->shader->num_temps += is_new ? gtt_num_regs(&phi->def) : 0;
   }
   return reg;
}

static void
feed_phis(struct gtt_translator *t, nir_block *block)
{
   /* A block with two successors leads into a branch, whose arms have no phis. */
   if (!block->successors[0] || block->successors[1])
      return;

   nir_foreach_phi (phi, block->successors[0]) {
      const nir_def *value = nir_phi_get_src_from_block(phi, block)->src.ssa;

      for (unsigned part = 0; part < gtt_num_regs(value); part++) {
         struct gtt_reg entry = phi_entry(t, phi, part);
         GTT_EMIT(t, MOV, entry, gtt_src(t, value, part));
      }
   }
}

static void
translate_phi(struct gtt_translator *t, const nir_phi_instr *phi)
{
   if (!is_loop_header(phi->instr.block))
      return;

   for (unsigned part = 0; part < gtt_num_regs(&phi->def); part++) {
      struct gtt_reg entry = phi_entry(t, phi, part);
      GTT_EMIT(t, MOV, gtt_dst(t, &phi->def, part), entry);
   }
}

static void
translate_block(struct gtt_translator *t, nir_block *block)
{
   nir_foreach_instr (instr, block) {
      if (instr->type == nir_instr_type_alu)
         gtt_translate_alu(t, nir_instr_as_alu(instr));
      else if (instr->type == nir_instr_type_intrinsic)
         translate_intrinsic(t, nir_instr_as_intrinsic(instr));
      else if (instr->type == nir_instr_type_tex)
         gtt_translate_texture(t, nir_instr_as_tex(instr));
      else if (instr->type == nir_instr_type_phi)
         translate_phi(t, nir_instr_as_phi(instr));
   }
   feed_phis(t, block);

   if (!nir_block_ends_in_jump(block))
      return;

   nir_jump_type jump = nir_instr_as_jump(nir_block_last_instr(block))->type;
   if (jump == nir_jump_break)
      emit_simple(t, TGSI_OPCODE_BRK);
   else if (jump != nir_jump_continue)
      t->unsupported = "a jump out of the shader";
   else if (block->cf_node.parent->type != nir_cf_node_loop ||
            !nir_cf_node_is_last(&block->cf_node))
      emit_simple(t, TGSI_OPCODE_CONT);
}

static void translate_list(struct gtt_translator *t, struct exec_list *list);

static void
translate_if(struct gtt_translator *t, nir_if *branch)
{
   struct gtt_reg condition = gtt_channel(t, branch->condition.ssa, 0);
   struct util_dynarray *instrs = &t->shader->instrs;

   emit_if(t, condition);
   translate_list(t, &branch->then_list);

   if (util_dynarray_top_ptr(instrs, struct gtt_instr)->opcode == TGSI_OPCODE_UIF) {
      struct gtt_reg inverse = gtt_new_scalar(t);

      instrs->size -= sizeof(struct gtt_instr);
      GTT_EMIT(t, NOT, inverse, condition);
      emit_if(t, inverse);
   } else {
      emit_simple(t, TGSI_OPCODE_ELSE);
   }
   translate_list(t, &branch->else_list);

   if (util_dynarray_top_ptr(instrs, struct gtt_instr)->opcode == TGSI_OPCODE_ELSE)
      instrs->size -= sizeof(struct gtt_instr);
   emit_simple(t, TGSI_OPCODE_ENDIF);
}

static void
translate_list(struct gtt_translator *t, struct exec_list *list)
{
   foreach_list_typed (nir_cf_node, node, node, list) {
      if (node->type == nir_cf_node_block) {
         translate_block(t, nir_cf_node_as_block(node));
      } else if (node->type == nir_cf_node_if) {
         translate_if(t, nir_cf_node_as_if(node));
      } else {
         emit_simple(t, TGSI_OPCODE_BGNLOOP);
         translate_list(t, &nir_cf_node_as_loop(node)->body);
         emit_simple(t, TGSI_OPCODE_ENDLOOP);
      }
   }
}

struct gtt_shader *
gtt_translate(nir_shader *nir, struct pipe_stream_output_info *stream_output,
              const char **unsupported)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);
   struct gtt_translator t = {.nir = nir, .shader = gtt_shader_create(nir->info.stage)};

   nir_index_ssa_defs(impl);
   t.temps = rzalloc_array(t.shader, unsigned, impl->ssa_alloc);

   gtt_declare_io(&t, stream_output);
   gtt_declare_arrays(&t);
   translate_list(&t, &impl->body);
   emit_simple(&t, TGSI_OPCODE_END);
   gtt_declare_samplers(&t);
   gtt_declare_constants(&t);
   gtt_declare_memory(&t);
   gtt_declare_properties(&t);

   *unsupported = t.unsupported;
   return t.shader;
}
