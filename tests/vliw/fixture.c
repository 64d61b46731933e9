/* SPDX-License-Identifier: MIT */

#include "fixture.h"

#include <ctype.h>

#include "util/memstream.h"

#include "r600x_debug.h"

struct vliw_shader *shader;
struct vliw_options options;
struct vliw_cursor at;

void
begin(enum radeon_family family, const char *flow)
{
   static const char letters[] = "iefln";
   static struct vliw_chip chip;
   struct r600x_flow_block blocks[32];
   unsigned count = strlen(flow) + 1;

   for (unsigned i = 0; i < count; i++) {
      blocks[i].next = strchr(letters, tolower(flow[i])) - letters;
      blocks[i].jump = isupper(flow[i]) ? R600X_JUMP_BREAK : R600X_JUMP_NONE;
   }

   ralloc_free(shader);
   chip = vliw_chip_describe(family);
   options = (struct vliw_options){.max_gprs = 123, .debug = R600X_DEBUG_VALIDATE};
   shader = vliw_shader_create(NULL, &chip, &options, blocks, count);
   enter(0);
}

void
enter(unsigned block)
{
   at = (struct vliw_cursor){shader, &shader->blocks[block], &shader->blocks[block].instrs};
}

struct vliw_src
input(unsigned gpr, unsigned chan)
{
   struct vliw_reg *reg = vliw_new_reg(shader);

   reg->gpr = gpr;
   reg->chan = chan;
   return vliw_use(reg);
}

struct vliw_src
constant(unsigned index, unsigned chan)
{
   return (struct vliw_src){.kind = VLIW_SRC_CONSTANT,
                            .value = vliw_constant_address(0, index, chan)};
}

struct vliw_src
number(float value)
{
   return vliw_immediate(fui(value));
}

struct vliw_src
boolean(struct vliw_src src)
{
   src.reg->boolean = true;
   return src;
}

struct vliw_instr *
phi(void)
{
   struct vliw_instr *instr = vliw_insert(at, VLIW_PHI, 0, at.block->num_preds);

   vliw_new_dst(shader, instr, 0);
   return instr;
}

struct vliw_instr *
sample(struct vliw_src s, struct vliw_src t)
{
   static struct vliw_fetch fetch = {.op = FETCH_OP_SAMPLE};
   struct vliw_instr *instr = vliw_insert(at, VLIW_FETCH, fetch.op, 5);

   instr->fetch = &fetch;
   vliw_set_src(&vliw_vector(instr, 0)[0], s);
   vliw_set_src(&vliw_vector(instr, 0)[1], t);
   for (unsigned i = 0; i < 4; i++)
      vliw_new_dst(shader, instr, i);
   return instr;
}

void
branch(struct vliw_src condition)
{
   vliw_insert_alu(at, ALU_OP2_PRED_SETNE_INT, (struct vliw_src[]){condition, vliw_immediate(0)});
}

void export(enum vliw_export_type type, const struct vliw_src src[4])
{
   struct vliw_instr *instr = vliw_insert(at, VLIW_WRITE, CF_OP_EXPORT, 5);

   instr->write = linear_alloc(shader->mem, struct vliw_write);
   *instr->write = (struct vliw_write){.op = CF_OP_EXPORT, .type = type};
   for (unsigned i = 0; i < 4; i++)
      vliw_set_src(&vliw_vector(instr, 0)[i], src[i]);
}

static struct u_memstream stream;
static char *text;

static FILE *
open_text(void)
{
   static size_t size;

   free(text);
   u_memstream_open(&stream, &text, &size);
   return u_memstream_get(&stream);
}

static void
check_valid(const char *fault)
{
   CHECK_MSG(!fault, "%s", fault);
}

const char *
arithmetic(void)
{
   FILE *out = open_text();

   check_valid(vliw_validate(shader));
   vliw_dce(shader);
   vliw_foreach_block (block, shader) {
      vliw_foreach_instr (instr, block) {
         struct vliw_instr bare = *instr;

         bare.dst[0] = NULL;
         if (instr->kind <= VLIW_DOT)
            vliw_print_instr(&bare, out);
      }
   }
   u_memstream_close(&stream);
   return text;
}

const char *
finish(struct vliw_binary *binary)
{
   CHECK(vliw_generate(shader, 0, binary) == VLIW_SETTLED);
   check_valid(shader->error);
   CHECK(vliw_disassemble(shader->chip, binary->code, binary->dwords, open_text()));
   u_memstream_close(&stream);
   static uint32_t *last_code;
   free(last_code);
   last_code = binary->code;
   return text;
}

unsigned
occurrences(const char *text, const char *part)
{
   unsigned count = 0;

   for (; (text = strstr(text, part)); text++)
      count++;
   return count;
}
