/* SPDX-License-Identifier: MIT */

#include "vliw_isa.h"

static bool
is_muladd(unsigned op)
{
   return (op >= ALU_OP3_MULADD && op <= ALU_OP3_MULADD_IEEE) ||
          (op >= ALU_OP3_MULADD_IEEE_M2 && op <= ALU_OP3_MULADD_IEEE_D2);
}

unsigned
vliw_op_units(const struct vliw_chip *chip, unsigned op)
{
   unsigned units = r600_alu_op_table[op].slots[vliw_isa_class(chip)];

   /* The trans unit of R700 gets multiply-adds wrong; R600 is not trusted either. */
   if (chip->level <= R700 && is_muladd(op))
      return AF_V;
   if (!chip->has_trans_slot && units == AF_VS)
      return AF_V;
   return units;
}

bool
vliw_op_reads_float(unsigned op)
{
   unsigned flags = vliw_op_flags(op);

   if (flags & (AF_SET | AF_PRED | AF_KILL | AF_CMOV))
      return (flags & AF_CMP_TYPE_MASK) == AF_FLOAT_CMP;
   if (flags & AF_CVT)
      return flags & AF_INT_DST;
   if (op == ALU_OP1_FLT32_TO_FLT16)
      return true;
   if (op >= ALU_OP1_FLT16_TO_FLT32 && op <= ALU_OP1_UBYTE3_FLT)
      return false;
   return !(flags & (AF_INT_DST | AF_LDS | AF_MOVA)) && op != ALU_OP1_OFFSET_TO_FLT;
}

bool
vliw_op_writes_float(unsigned op)
{
   unsigned flags = vliw_op_flags(op);

   return !(flags & (AF_INT_DST | AF_LDS | AF_MOVA | AF_PRED | AF_KILL | AF_64 | AF_INT_CMP)) &&
          op != ALU_OP1_FLT32_TO_FLT16;
}
