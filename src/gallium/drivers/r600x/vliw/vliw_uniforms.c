/* SPDX-License-Identifier: MIT */

/* Collects the values of the preshader, lays out those that groups read, and
 * writes the steps that they need. A value comes after its sources.
 */

#include "vliw_uniforms.h"

#include "util/set.h"
#include "util/u_math.h"

#include "vliw_preshader.h"

#define LINE_DWORDS (4 * VLIW_KCACHE_LINE)
#define NO_VALUE    UINT32_MAX

struct vliw_uniform {
   /* The key: MOV of a constant is an input, and of an immediate a number. */
   struct {
      uint16_t op;
      uint8_t clamp, kinds[3], neg, abs;
      uint32_t values[3];
   } key;

   uint32_t index;
   bool may_diverge;
   bool needed;
   vliw_place place;
};

static struct vliw_uniform *
uniform_at(const struct vliw_shader *shader, uint32_t index)
{
   return *util_dynarray_element(&shader->uniforms, struct vliw_uniform *, index);
}

static struct vliw_src
operand(const struct vliw_uniform *uniform, unsigned i)
{
   return (struct vliw_src){
      .kind = uniform->key.kinds[i],
      .value = uniform->key.values[i],
      .neg = uniform->key.neg >> i & 1,
      .abs = uniform->key.abs >> i & 1,
   };
}

static uint32_t
hash_uniform(const void *data)
{
   const struct vliw_uniform *uniform = data;
   uint32_t hash = uniform->key.op;

   for (unsigned i = 0; i < 3; i++)
      hash = (hash ^ uniform->key.values[i]) * 0x9e3779b1u + i;
   return hash;
}

static bool
same_uniform(const void *a, const void *b)
{
   return !memcmp(a, b, sizeof(((struct vliw_uniform *)NULL)->key));
}

bool
vliw_uniform_may_diverge(const struct vliw_shader *shader, struct vliw_src src)
{
   if (src.kind == VLIW_SRC_IMMEDIATE)
      return !isfinite(uif(src.value));
   return src.kind == VLIW_SRC_UNIFORM && uniform_at(shader, src.value)->may_diverge;
}

static struct vliw_src
intern(struct vliw_shader *shader, unsigned op, const struct vliw_src *src, bool clamp)
{
   struct vliw_uniform wanted = {
      .key = {.op = op, .clamp = clamp},
      .index = util_dynarray_num_elements(&shader->uniforms, struct vliw_uniform *),
      .may_diverge = op == ALU_OP1_RECIP_IEEE || op == ALU_OP1_RECIPSQRT_IEEE ||
                     op == ALU_OP1_LOG_IEEE || op == ALU_OP1_EXP_IEEE,
   };

   for (unsigned i = 0; i < vliw_op_num_srcs(op); i++) {
      wanted.key.kinds[i] = src[i].kind;
      wanted.key.values[i] = src[i].value;
      wanted.key.neg |= src[i].neg << i;
      wanted.key.abs |= src[i].abs << i;
      wanted.may_diverge |= vliw_uniform_may_diverge(shader, src[i]);
   }

   if (!shader->uniform_set)
      shader->uniform_set = _mesa_set_create(shader, hash_uniform, same_uniform);

   bool found;
   struct set_entry *entry = _mesa_set_search_or_add(shader->uniform_set, &wanted, &found);
   if (!found) {
      struct vliw_uniform *uniform = linear_alloc(shader->mem, struct vliw_uniform);

      *uniform = wanted;
      entry->key = uniform;
      util_dynarray_append(&shader->uniforms, struct vliw_uniform *, uniform);
   }
   return (struct vliw_src){.kind = VLIW_SRC_UNIFORM,
                            .value = ((const struct vliw_uniform *)entry->key)->index};
}

struct vliw_src
vliw_constant(struct vliw_shader *shader, uint32_t address)
{
   struct vliw_src src = {.kind = VLIW_SRC_CONSTANT, .value = address};

   if (!shader->options->preshader || vliw_constant_buffer(address))
      return src;
   return intern(shader, ALU_OP1_MOV, (struct vliw_src[3]){src}, false);
}

/* Saves the preshader a step, and rounds no differently. */
static struct vliw_src
intern_sum(struct vliw_shader *shader, const struct vliw_src *src, bool clamp)
{
   for (int i = 1; i >= 0; i--) {
      const struct vliw_uniform *product =
         src[i].kind == VLIW_SRC_UNIFORM && !src[i].abs ? uniform_at(shader, src[i].value) : NULL;

      if (product && product->key.op == ALU_OP2_MUL_IEEE && !product->key.clamp) {
         struct vliw_src fused[3] = {vliw_modified(operand(product, 0), src[i]),
                                     operand(product, 1), src[!i]};

         return intern(shader, ALU_OP3_MULADD_IEEE, fused, clamp);
      }
   }
   return intern(shader, ALU_OP2_ADD, src, clamp);
}

struct vliw_src
vliw_fold_op(struct vliw_shader *shader, unsigned op, const struct vliw_src *given, bool clamp)
{
   struct vliw_src src[3] = {0};
   uint32_t bits[3] = {0}, result;
   bool immediate = true;

   for (unsigned i = 0; i < vliw_op_num_srcs(op); i++) {
      if (!vliw_is_uniform(given[i]))
         return (struct vliw_src){0};
      src[i] = given[i];
      bits[i] = src[i].value;
      immediate &= src[i].kind == VLIW_SRC_IMMEDIATE;
   }

   if ((op == ALU_OP1_SIN || op == ALU_OP1_COS) && shader->chip->level > R600)
      src[0] = vliw_fold(shader, ALU_OP2_MUL_IEEE, src[0], vliw_immediate(fui(2 * M_PI)));
   if ((op == ALU_OP1_FLT_TO_INT || op == ALU_OP1_FLT_TO_UINT) && shader->chip->conversions_round)
      src[0] = vliw_fold(shader, ALU_OP1_RNDNE, src[0]);
   bits[0] = src[0].value;

   if (!vliw_evaluate(op, bits, clamp, &result))
      return (struct vliw_src){0};
   if (immediate)
      return vliw_immediate(result);
   if (op == ALU_OP1_MOV && !clamp)
      return src[0];
   return op == ALU_OP2_ADD ? intern_sum(shader, src, clamp) : intern(shader, op, src, clamp);
}

static unsigned
num_outputs(const struct vliw_shader *shader)
{
   return util_dynarray_num_elements(&shader->uniform_layout, uint32_t);
}

static unsigned
first_output(const struct vliw_shader *shader)
{
   return 4 * shader->options->indexed_constants;
}

/* Past the buffer's end, addresses only have to be harmless: the result is thrown away. */
static uint32_t
output_address(const struct vliw_shader *shader, unsigned output)
{
   return (first_output(shader) + output) % (4 * VLIW_MAX_CONSTANTS);
}

uint32_t
vliw_next_uniform_address(const struct vliw_shader *shader)
{
   return output_address(shader, num_outputs(shader));
}

/* The uniforms of a group that have no address yet. */
struct wanted {
   struct vliw_shader *shader;
   struct vliw_group *group;
   uint32_t values[4];
   unsigned count, ports;
};

static bool
is_wanted(const struct wanted *w, uint32_t value)
{
   for (unsigned i = 0; i < w->count; i++) {
      if (w->values[i] == value)
         return true;
   }
   return false;
}

static void
read_from(struct wanted *w, unsigned output)
{
   uint32_t value = *util_dynarray_element(&w->shader->uniform_layout, uint32_t, output);

   for (unsigned i = 0; i < w->count; i++) {
      if (w->values[i] == value)
         w->values[i] = w->values[--w->count];
   }
   u_foreach_bit (index, w->group->mask) {
      struct vliw_src *src = w->group->slots[index].src;

      for (unsigned i = 0; i < 3; i++) {
         if (src[i].kind == VLIW_SRC_UNIFORM && src[i].value == value) {
            src[i].kind = VLIW_SRC_CONSTANT;
            src[i].value = output_address(w->shader, output);
         }
      }
   }
}

/* Reads from each pair in the locked lines that has `matches` wanted values, while ports last. */
static void
reuse_pairs(struct wanted *w, const struct vliw_kcache *kcache, unsigned matches)
{
   const uint32_t *layout = w->shader->uniform_layout.data;
   const int first = (int)first_output(w->shader);

   for (unsigned set = 0; set < kcache->count; set++) {
      int start = kcache->sets[set].line * LINE_DWORDS - first;
      int end = MIN2(start + kcache->sets[set].lines * LINE_DWORDS, (int)num_outputs(w->shader));

      for (int pair = MAX2(start, 0); !kcache->sets[set].buffer && pair < end; pair += 2) {
         if (w->count < matches || 1 + DIV_ROUND_UP(w->count - matches, 2) > w->ports)
            return;
         if (is_wanted(w, layout[pair]) + is_wanted(w, layout[pair + 1]) == matches) {
            read_from(w, pair);
            read_from(w, pair + 1);
            w->ports--;
         }
      }
   }
}

static void
append_output(struct vliw_shader *shader, uint32_t value)
{
   util_dynarray_append(&shader->uniform_layout, uint32_t, value);
}

void
vliw_place_uniforms(struct vliw_shader *shader, struct vliw_group *group,
                    const struct vliw_kcache *kcache, unsigned ports)
{
   struct wanted w = {shader, group, .ports = ports};

   u_foreach_bit (index, group->mask) {
      for (unsigned i = 0; i < 3; i++) {
         struct vliw_src src = group->slots[index].src[i];

         if (src.kind == VLIW_SRC_UNIFORM && !is_wanted(&w, src.value))
            w.values[w.count++] = src.value;
      }
   }

   reuse_pairs(&w, kcache, 2);
   reuse_pairs(&w, kcache, 1);
   while (w.count) {
      append_output(shader, w.values[0]);
      read_from(&w, num_outputs(shader) - 1);
   }
   while (num_outputs(shader) % 2 ||
          vliw_next_uniform_address(shader) % LINE_DWORDS > LINE_DWORDS - 4)
      append_output(shader, NO_VALUE);
}

/* Returns how many steps there can be. */
static unsigned
mark_needed(struct vliw_shader *shader)
{
   unsigned steps = 0;

   util_dynarray_foreach (&shader->uniform_layout, uint32_t, value) {
      if (*value != NO_VALUE)
         uniform_at(shader, *value)->needed = true;
   }

   for (unsigned n = util_dynarray_num_elements(&shader->uniforms, struct vliw_uniform *); n--;) {
      const struct vliw_uniform *uniform = uniform_at(shader, n);

      if (!uniform->needed || uniform->key.kinds[0] == VLIW_SRC_CONSTANT)
         continue;
      steps++;
      for (unsigned i = 0; i < 3; i++) {
         steps += uniform->key.kinds[i] == VLIW_SRC_IMMEDIATE;
         if (uniform->key.kinds[i] == VLIW_SRC_UNIFORM)
            uniform_at(shader, uniform->key.values[i])->needed = true;
      }
   }
   return steps;
}

static vliw_place
add_step(struct vliw_preshader *preshader, struct vliw_step_code step)
{
   preshader->steps[preshader->num_steps] = step;
   return (vliw_place)(-1 - preshader->num_steps++);
}

static vliw_place
operand_place(struct vliw_shader *shader, struct vliw_preshader *preshader, struct vliw_src src)
{
   if (src.kind != VLIW_SRC_IMMEDIATE)
      return src.kind ? uniform_at(shader, src.value)->place : 0;

   struct vliw_uniform *number =
      uniform_at(shader, intern(shader, ALU_OP1_MOV, (struct vliw_src[3]){src}, false).value);
   if (!number->place) {
      number->place =
         add_step(preshader, (struct vliw_step_code){.op = ALU_OP0_NOP, .bits = src.value});
   }
   return number->place;
}

static void
write_step(struct vliw_shader *shader, struct vliw_preshader *preshader,
           struct vliw_uniform *uniform)
{
   struct vliw_step_code step = {uniform->key.op, uniform->key.clamp, uniform->key.neg,
                                 uniform->key.abs};

   if (uniform->key.kinds[0] == VLIW_SRC_CONSTANT) {
      uniform->place = (vliw_place)uniform->key.values[0];
      return;
   }
   for (unsigned i = 0; i < 3; i++)
      step.src[i] = operand_place(shader, preshader, operand(uniform, i));
   uniform->place = add_step(preshader, step);
}

void
vliw_build_preshader(struct vliw_shader *shader)
{
   unsigned count = util_dynarray_num_elements(&shader->uniforms, struct vliw_uniform *);
   unsigned outputs = num_outputs(shader), most_steps = mark_needed(shader);

   if (most_steps > VLIW_MAX_STEPS || first_output(shader) + outputs > 4 * VLIW_MAX_CONSTANTS)
      return;

   struct vliw_preshader *preshader =
      rzalloc_size(shader, sizeof(*preshader) + most_steps * sizeof(*preshader->steps) +
                              outputs * sizeof(vliw_place));

   preshader->kept = shader->options->indexed_constants;
   preshader->num_outputs = outputs;
   for (unsigned n = 0; n < count; n++) {
      if (uniform_at(shader, n)->needed)
         write_step(shader, preshader, uniform_at(shader, n));
   }

   vliw_place *place = vliw_preshader_outputs(preshader);
   util_dynarray_foreach (&shader->uniform_layout, uint32_t, value)
      *place++ = *value == NO_VALUE ? 0 : uniform_at(shader, *value)->place;

   shader->preshader = preshader;
   shader->preshader_size = (char *)place - (char *)preshader;
}
