; SPDX-License-Identifier: MIT
; A pixel shader that makes LLVM's r600 target use as many encodings as it can.

define amdgpu_ps void @main(<4 x float> inreg %a, <4 x float> inreg %b) {
entry:
  %x = extractelement <4 x float> %a, i32 0
  %y = extractelement <4 x float> %a, i32 1
  %z = extractelement <4 x float> %b, i32 2
  %w = extractelement <4 x float> %b, i32 3
  %i = bitcast float %z to i32
  %j = bitcast float %w to i32
  %constants = load <4 x float>, ptr addrspace(8) getelementptr (<4 x float>, ptr addrspace(8) null, i32 3)
  %k = extractelement <4 x float> %constants, i32 1

  %abs = call float @llvm.fabs.f32(float %x)
  %neg = fneg float %y
  %f0 = fadd float %abs, %neg
  %f1 = fmul float %f0, %k
  %f2 = call float @llvm.fmuladd.f32(float %f1, float 3.25, float 0.5)
  %f3 = call float @llvm.floor.f32(float %f2)
  %f4 = call float @llvm.ceil.f32(float %f1)
  %f5 = fadd float %f3, %f4
  %f6 = call float @llvm.trunc.f32(float %f5)
  %f7 = call float @llvm.exp2.f32(float %f6)
  %f8 = call float @llvm.rint.f32(float %f7)
  %f9 = call float @llvm.log2.f32(float %f8)
  %f10 = call float @llvm.sin.f32(float %f9)
  %f11 = call float @llvm.cos.f32(float %f10)
  %f12 = fdiv float 1.0, %f11
  %f13 = call float @llvm.r600.recipsqrt.ieee.f32(float %f12)
  %f14 = call float @llvm.r600.recipsqrt.clamped.f32(float %f13)
  %f15 = call float @llvm.maxnum.f32(float %f14, float %x)
  %f16 = call float @llvm.minnum.f32(float %f15, float %y)
  %gt = fcmp ogt float %f16, %z
  %f17 = select i1 %gt, float 1.0, float 0.0
  %ge = fcmp oge float %f17, %y
  %f18 = select i1 %ge, float %x, float %w
  %dot = call float @llvm.r600.dot4(<4 x float> %a, <4 x float> %b)
  %f19 = fadd float %f18, %dot
  %eq = fcmp oeq float %f19, %y
  %mask = sext i1 %eq to i32

  %i0 = fptosi float %f19 to i32
  %i1 = add i32 %i0, %mask
  %i2 = sub i32 %i1, %i
  %i3 = mul i32 %i2, %j
  %i4 = shl i32 %i3, %i
  %i5 = xor i32 %i4, 1234567
  %i6 = lshr i32 %i5, %j
  %i7 = or i32 %i6, %i2
  %i8 = ashr i32 %i7, %i
  %i9 = and i32 %i8, %i3
  %i10 = call i32 @llvm.smax.i32(i32 %i9, i32 %i)
  %i11 = call i32 @llvm.umin.i32(i32 %i10, i32 %j)
  %i12 = call i32 @llvm.smin.i32(i32 %i11, i32 %i4)
  %i13 = call i32 @llvm.umax.i32(i32 %i12, i32 %i6)
  %i14 = udiv i32 %i13, %j
  %i17 = xor i32 %i14, -1
  %signed = sitofp i32 %i17 to float
  %unsigned = uitofp i32 %i13 to float
  %cube = call <4 x float> @llvm.r600.cube(<4 x float> %b)
  %texel = call <4 x float> @llvm.r600.tex(<4 x float> %cube, i32 0, i32 0, i32 0, i32 5, i32 3, i32 1, i32 1, i32 1, i32 1)
  %red = extractelement <4 x float> %texel, i32 0
  br label %loop

loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ %signed, %entry ], [ %more, %loop ]
  %more = fadd float %sum, %red
  %next = add i32 %count, 1
  %again = icmp slt i32 %next, %i
  br i1 %again, label %loop, label %exit

exit:
  %half = insertelement <4 x float> %a, float %more, i32 0
  %color = insertelement <4 x float> %half, float %unsigned, i32 2
  call void @llvm.r600.store.swizzle(<4 x float> %color, i32 0, i32 0)
  ret void
}
