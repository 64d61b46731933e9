# SPDX-License-Identifier: MIT

files_r600x_llvm = files(
  'llvm_alu.c',
  'llvm_blocks.c',
  'llvm_build.c',
  'llvm_control.c',
  'llvm_operand.c',
  'llvm_resource.c',
  'llvm_ssa_build.c',
  'llvm_ssa_live.c',
  'llvm_ssa_plan.c',
  'llvm_ssa_trips.c',
  'llvm_ssa_types.c',
  'llvm_translate.c',
  'llvm_unit.c',
  'llvm_wide.c',
  'r600x_tgsi.c',
  'r600x_tgsi_opcode.c',
  'r600x_tgsi_slot.c',
)

files_r600x += files_r600x_llvm
