/* SPDX-License-Identifier: MIT */

/* Wait states that ACO keeps on these chips and LLVM does not, added to LLVM's object:
 *
 *    5  between a lane read, which reloads a spilled descriptor or makes one
 *       uniform, and a vector memory instruction that uses the result
 *    1  between a scalar write of M0 and a message
 *    1  between an interpolation and a lane read
 *
 * LLVM also misses that a scalar load which returns between a write of VCC and
 * a branch on it can spoil VCCZ. Writing VCC again mends that.
 */

#include "gcn_shader.h"

#include <elf.h>

#define WAIT_STATES 5
#define LITERAL     255
#define VCC         106
#define M0          124

#define SOP1 0x17d
#define SOPC 0x17e
#define SOPP 0x17f
#define VOPC 0x3e
#define VOP1 0x3f

#define VINTRP 0x32
#define MUBUF  0x38
#define MTBUF  0x3a
#define MIMG   0x3c

#define S_NOP            0
#define S_BRANCH         2
#define S_CBRANCH_SCC0   4
#define S_CBRANCH_VCCZ   6
#define S_CBRANCH_VCCNZ  7
#define S_CBRANCH_EXECNZ 9
#define S_SENDMSG        0x10
#define S_WAITCNT        0xc
#define S_MOV_B64        4
#define S_SETPC          0x20
#define S_SETREG_IMM32   0x15
#define V_READLANE       1
#define V_READFIRSTLANE  2
#define V_MADMK          0x20
#define V_MADAK          0x21

/* A branch beyond 16 bits is s_getpc, two additions with literals, and s_setpc. */
#define FAR_ADDITIONS_SIZE 4

/* In place of a number of wait states. */
#define REWRITE_VCC UINT8_MAX

struct code {
   uint32_t *words;
   unsigned size;
   /* For each word, the wait states to add before it. NULL while there are none. */
   uint8_t *waits;
};

static unsigned
field(uint32_t word, unsigned first, unsigned count)
{
   return (word >> first) & BITFIELD_MASK(count);
}

static unsigned
instruction_size(uint32_t word)
{
   const unsigned top6 = word >> 26, top7 = word >> 25, top9 = word >> 23;

   if (word >> 31 == 0)
      return 1 + (field(word, 0, 9) == LITERAL || top7 == V_MADMK || top7 == V_MADAK);
   if (word >> 30 == 3)
      return 1 + (top6 > VINTRP);
   if (top9 == SOPP)
      return 1;
   if (word >> 28 == 0xb && top9 < SOP1)
      return 1 + (field(word, 23, 5) == S_SETREG_IMM32);
   return 1 + (field(word, 0, 8) == LITERAL || (top9 != SOP1 && field(word, 8, 8) == LITERAL));
}

static bool
is_lane_read(uint32_t word)
{
   return word >> 25 == V_READLANE || (word >> 25 == VOP1 && field(word, 9, 8) == V_READFIRSTLANE);
}

static bool
is_branch(uint32_t word)
{
   const unsigned op = field(word, 16, 7);

   return word >> 23 == SOPP &&
          (op == S_BRANCH || (op >= S_CBRANCH_SCC0 && op <= S_CBRANCH_EXECNZ));
}

static bool
memory_access_reads(const uint32_t *words, unsigned sgpr)
{
   const unsigned encoding = words[0] >> 26;

   if (encoding != MUBUF && encoding != MTBUF && encoding != MIMG)
      return false;

   const unsigned resource = field(words[1], 16, 5), quad = sgpr / 4;
   if (encoding == MIMG)
      return quad == resource || quad == resource + 1 || quad == field(words[1], 21, 5);
   return quad == resource || sgpr == words[1] >> 24;
}

static bool
needs_one_between(uint32_t first, uint32_t second)
{
   if (second >> 16 == (SOPP << 7 | S_SENDMSG))
      return first >> 30 == 2 && field(first, 16, 7) == M0;
   return first >> 26 == VINTRP && is_lane_read(second);
}

static void
wait_before(struct code *code, unsigned at, unsigned count)
{
   if (!code->waits)
      code->waits = rzalloc_array(code, uint8_t, code->size + 1);
   code->waits[at] = MAX2(code->waits[at], count);
}

/* Follows every path from `at` while `sgpr` needs `missing` more wait states. */
static void
protect(struct code *code, unsigned at, unsigned sgpr, int missing)
{
   for (; at < code->size && missing > 0; at += instruction_size(code->words[at])) {
      const uint32_t word = code->words[at];

      if (memory_access_reads(&code->words[at], sgpr)) {
         wait_before(code, at, missing);
         return;
      }
      missing--;
      if (is_branch(word))
         protect(code, at + 1 + (int16_t)word, sgpr, missing);
   }
}

static void
protect_vccz(struct code *code)
{
   bool may_be_spoilt = false;

   for (unsigned at = 0; at < code->size; at += instruction_size(code->words[at])) {
      const uint32_t word = code->words[at];
      const unsigned op = field(word, 16, 7);

      if (word >> 23 != SOPP) {
         const bool is_scalar_write = word >> 30 == 2 && word >> 23 < SOPC && op == VCC;

         may_be_spoilt &= !is_scalar_write && word >> 25 != VOPC;
      } else if (op == S_WAITCNT) {
         may_be_spoilt = true;
      } else if (may_be_spoilt && (op == S_CBRANCH_VCCZ || op == S_CBRANCH_VCCNZ)) {
         wait_before(code, at, REWRITE_VCC);
      }
   }
}

/* `moved` has each word's new place, and a branch to a word lands on its s_nop. */
static bool
correct_branches(const struct code *code, const unsigned *moved, uint32_t *padded)
{
   for (unsigned at = 0; at < code->size; at += instruction_size(code->words[at])) {
      const uint32_t word = code->words[at];

      if (is_branch(word)) {
         const unsigned target = at + 1 + (int16_t)word;
         const int distance = moved[target] - !!code->waits[target] - (moved[at] + 1);

         if (distance != (int16_t)distance)
            return false;
         padded[moved[at]] = (word & ~UINT16_MAX) | (uint16_t)distance;
      } else if (word >> 23 == SOP1 && field(word, 8, 8) == S_SETPC) {
         const unsigned base = at - FAR_ADDITIONS_SIZE;
         const unsigned target = base + (int32_t)code->words[base + 1] / 4;

         padded[moved[base + 1]] = 4 * (moved[target] - !!code->waits[target] - moved[base]);
      }
   }
   return true;
}

static Elf64_Shdr *
section(const struct si_shader_binary *binary, unsigned index)
{
   const Elf64_Ehdr *header = (const Elf64_Ehdr *)binary->code_buffer;

   return index < header->e_shnum ? (Elf64_Shdr *)(binary->code_buffer + header->e_shoff) + index
                                  : NULL;
}

static void
correct_relocations(struct si_shader_binary *binary, unsigned text, const unsigned *moved)
{
   const Elf64_Shdr *table;

   for (unsigned i = 0; (table = section(binary, i)); i++) {
      if ((table->sh_type != SHT_REL && table->sh_type != SHT_RELA) || table->sh_info != text)
         continue;
      for (size_t offset = 0; offset < table->sh_size; offset += table->sh_entsize) {
         Elf64_Rel *entry = (Elf64_Rel *)(binary->code_buffer + table->sh_offset + offset);

         entry->r_offset = 4 * moved[entry->r_offset / 4];
      }
   }
}

/* The longer code goes at the end of the object, and its section is pointed there. */
static bool
insert_waits(struct si_shader_binary *binary, unsigned text, struct code *code)
{
   unsigned *moved = ralloc_array(code, unsigned, code->size + 1);
   uint32_t *padded = ralloc_array(code, uint32_t, 2 * code->size);
   unsigned size = 0;

   for (unsigned at = 0; at < code->size; at++) {
      if (code->waits[at] == REWRITE_VCC)
         padded[size++] = (uint32_t)SOP1 << 23 | VCC << 16 | S_MOV_B64 << 8 | VCC;
      else if (code->waits[at])
         padded[size++] = (uint32_t)SOPP << 23 | S_NOP << 16 | (code->waits[at] - 1);
      moved[at] = size;
      padded[size++] = code->words[at];
   }
   moved[code->size] = size;
   if (!correct_branches(code, moved, padded))
      return false;

   const size_t start = align64(binary->code_size, section(binary, text)->sh_addralign);
   const size_t bytes = size * sizeof(*padded);
   char *object = realloc((char *)binary->code_buffer, start + bytes);

   if (!object)
      return false;
   memset(object + binary->code_size, 0, start - binary->code_size);
   memcpy(object + start, padded, bytes);
   binary->code_buffer = object;
   binary->code_size = start + bytes;
   section(binary, text)->sh_offset = start;
   section(binary, text)->sh_size = bytes;
   correct_relocations(binary, text, moved);
   return true;
}

bool
gcn_add_wait_states(struct si_shader_binary *binary)
{
   const Elf64_Shdr *header;
   unsigned text = 0;

   while ((header = section(binary, text)) && !(header->sh_flags & SHF_EXECINSTR))
      text++;
   if (!header)
      return false;

   struct code *code = rzalloc(NULL, struct code);
   code->words = (uint32_t *)(binary->code_buffer + header->sh_offset);
   code->size = header->sh_size / sizeof(*code->words);

   for (unsigned at = 0, next; at < code->size; at = next) {
      const uint32_t word = code->words[at];

      next = at + instruction_size(word);
      if (is_lane_read(word))
         protect(code, next, field(word, 17, 8), WAIT_STATES);
      if (next < code->size && needs_one_between(word, code->words[next]))
         wait_before(code, next, 1);
   }
   protect_vccz(code);

   const bool done = !code->waits || insert_waits(binary, text, code);
   ralloc_free(code);
   return done;
}
