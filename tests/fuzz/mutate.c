/* SPDX-License-Identifier: MIT */

#include "mutate.h"

#include <string.h>

#include "util/macros.h"
#include "util/rand_xor.h"

struct mutator
mutator_create(uint64_t seed)
{
   struct mutator mutator = {{seed * 0x9e3779b97f4a7c15u + 1, ~seed * 0xbf58476d1ce4e5b9u}};

   for (unsigned i = 0; i < 4; i++)
      rand_xorshift128plus(mutator.state);
   return mutator;
}

size_t
mutator_below(struct mutator *mutator, size_t limit)
{
   return (rand_xorshift128plus(mutator->state) >> 16) % limit;
}

static size_t
insert(char *bytes, size_t size, size_t room, size_t at, const char *text, size_t length)
{
   if (size + length > room)
      return size;
   memmove(bytes + at + length, bytes + at, size - at);
   memmove(bytes + at, text, length);
   return size + length;
}

static size_t
mutate_once(struct mutator *mutator, char *bytes, size_t size, size_t room)
{
   static const char *const tokens[] = {
      "\n",
      "\r",
      "\t",
      " ",
      ",",
      ":",
      "[",
      "]",
      "(",
      ")",
      "*",
      "-",
      "0",
      "nan",
      "inf",
      "1e308",
      "1e-320",
      "4294967296",
      "%s%n",
      "\xff\xfe",
      " - ",
      " shader: ",
      " - Shader Stats: ",
      "/",
      "<",
      "\"",
   };
   const size_t at = mutator_below(mutator, size),
                length = 1 + mutator_below(mutator, MIN2(size - at, 40));
   const char *token = tokens[mutator_below(mutator, ARRAY_SIZE(tokens))];

   switch (mutator_below(mutator, 8)) {
   case 0:
      return at;
   case 1:
   case 2:
      memmove(bytes + at, bytes + at + length, size - at - length);
      return size - length;
   case 3:
      return insert(bytes, size, room, at + length, bytes + at, length);
   case 4:
      bytes[at] = (char)mutator_below(mutator, 256);
      return size;
   default:
      return insert(bytes, size, room, mutator_below(mutator, 20) ? at : 0, token, strlen(token));
   }
}

size_t
mutate_bytes(struct mutator *mutator, char *bytes, size_t size, size_t room)
{
   for (size_t i = 1 + mutator_below(mutator, 4); i && size; i--)
      size = mutate_once(mutator, bytes, size, room);
   return size;
}

void
mutate_dwords(struct mutator *mutator, uint32_t *dwords, size_t count)
{
   for (size_t i = 1 + mutator_below(mutator, 3); i; i--) {
      uint32_t *dword = &dwords[mutator_below(mutator, count)];
      const uint32_t field =
         (uint32_t)(BITFIELD64_MASK(1 + mutator_below(mutator, 16)) << mutator_below(mutator, 32));

      switch (mutator_below(mutator, 4)) {
      case 0:
         *dword ^= 1u << mutator_below(mutator, 32);
         break;
      case 1:
         *dword |= field;
         break;
      case 2:
         *dword &= ~field;
         break;
      default:
         *dword ^= field & (uint32_t)mutator_below(mutator, 1ull << 32);
         break;
      }
   }
}
