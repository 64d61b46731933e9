/* SPDX-License-Identifier: MIT */

/* Gives each indexed array a home. The shortest arrays go into registers while
 * they fit, and their accesses become moves of one lane. The others go to
 * scratch. A constant index becomes the access's offset either way.
 */

#include "vliw_passes.h"

static int
compare_lengths(const void *a, const void *b)
{
   const struct vliw_array *x = *(struct vliw_array *const *)a, *y = *(struct vliw_array *const *)b;

   return x->length != y->length ? (x->length < y->length ? -1 : 1) : (int)(x->index - y->index);
}

static void
place_arrays(struct vliw_shader *shader, unsigned max_gprs)
{
   unsigned count = vliw_num_arrays(shader), used[4] = {0};
   struct vliw_array **arrays = linear_alloc_array(shader->mem, struct vliw_array *, count);

   memcpy((void *)arrays, shader->arrays.data, shader->arrays.size);
   qsort((void *)arrays, count, sizeof(struct vliw_array *), compare_lengths);

   for (unsigned i = 0; i < count; i++) {
      struct vliw_array *array = arrays[i];

      u_foreach_bit (chan, array->mask)
         array->in_scratch |= used[chan] + array->length > max_gprs;

      if (array->in_scratch) {
         array->base = shader->scratch_size;
         shader->scratch_size += array->length;
      } else {
         u_foreach_bit (chan, array->mask)
            used[chan] += array->length;
      }
   }
}

static struct vliw_instr *
insert_lane_access(struct vliw_cursor at, enum vliw_kind kind, const struct vliw_instr *access,
                   struct vliw_src index, unsigned chan)
{
   struct vliw_instr *instr = vliw_insert(at, kind, ALU_OP1_MOV, kind == VLIW_ARRAY_WRITE ? 2 : 1);

   instr->element = access->element;
   instr->element.chan = chan;
   vliw_set_src(&instr->src[0], index);
   return instr;
}

static void
lower_access(struct vliw_shader *shader, struct vliw_instr *instr)
{
   struct vliw_cursor at = vliw_before(shader, instr);
   struct vliw_array *array = instr->element.array;
   struct vliw_src *index = vliw_vector(instr, instr->kind == VLIW_STORE);
   struct vliw_src *data = vliw_vector(instr, 0);
   bool empty = true;

   if (index->kind == VLIW_SRC_IMMEDIATE) {
      instr->element.offset = index->value;
      *index = (struct vliw_src){0};
   }

   for (unsigned chan = 0; chan < 4; chan++) {
      if (instr->kind == VLIW_STORE && !(array->mask & (1u << chan)))
         vliw_set_src(&data[chan], (struct vliw_src){0});
      empty &= instr->kind == VLIW_STORE && !data[chan].kind;
   }

   if (array->in_scratch && !empty) {
      /* Indexed scratch accesses are not known to honour their base field. */
      if (index->kind && array->base)
         vliw_set_src(index, vliw_alu(at, ALU_OP2_ADD_INT, *index, vliw_immediate(array->base)));
      return;
   }

   for (unsigned chan = 0; chan < 4; chan++) {
      if (instr->dst[chan]) {
         struct vliw_instr *read = insert_lane_access(at, VLIW_ARRAY_READ, instr, *index, chan);

         read->dst[0] = instr->dst[chan];
         read->dst[0]->def = read;
         read->dst[0]->chan = VLIW_UNSET;
      } else if (instr->kind == VLIW_STORE && data[chan].kind) {
         vliw_set_src(&insert_lane_access(at, VLIW_ARRAY_WRITE, instr, *index, chan)->src[1],
                      data[chan]);
      }
   }
   list_del(&instr->link);
}

void
vliw_lower_arrays(struct vliw_shader *shader, unsigned max_gprs)
{
   if (!vliw_num_arrays(shader))
      return;

   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         for (unsigned chan = 0; instr->kind == VLIW_LOAD && chan < 4; chan++)
            instr->element.array->mask |= (instr->dst[chan] != NULL) << chan;
      }
   }
   place_arrays(shader, max_gprs);

   vliw_foreach_block (block, shader) {
      vliw_foreach_instr_safe (instr, block) {
         if (instr->kind == VLIW_LOAD || instr->kind == VLIW_STORE)
            lower_access(shader, instr);
      }
   }
   vliw_dce(shader);
}
