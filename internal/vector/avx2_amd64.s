#include "textflag.h"

// In every routine SI is the source, DI the destination, AX the index and CX the end of the last whole block.

#define BEGIN \
	ANDQ $~15, CX; \
	XORL AX, AX

#define NEXT(label) \
	ADDQ $16, AX; \
	CMPQ AX, CX;  \
	JB   label

// HASH keeps the lanes in Y0 and Y1. LOAD widens 8 elements of SIZE bytes. The factor is 31 to the 16th.
#define HASH(LOAD, SIZE) \
	MOVL         $0x50a9de01, DX;          \
	VMOVD        DX, X2;                   \
	VPBROADCASTD X2, Y2;                   \
	VMOVDQU      (DI), Y0;                 \
	VMOVDQU      32(DI), Y1;               \
loop:                                          \
	LOAD         (SI)(AX*SIZE), Y3;        \
	LOAD         (8*SIZE)(SI)(AX*SIZE), Y4; \
	VPMULLD      Y2, Y0, Y0;               \
	VPMULLD      Y2, Y1, Y1;               \
	VPADDD       Y3, Y0, Y0;               \
	VPADDD       Y4, Y1, Y1;               \
	NEXT(loop);                            \
	VMOVDQU      Y0, (DI);                 \
	VMOVDQU      Y1, 32(DI);               \
	VZEROUPPER

TEXT ·hashBytesAVX2(SB), NOSPLIT, $0-40
	MOVQ lanes+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), CX
	BEGIN
	HASH(VPMOVZXBD, 1)
	MOVQ AX, ret+32(FP)
	RET

TEXT ·hashCharsAVX2(SB), NOSPLIT, $0-40
	MOVQ lanes+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), CX
	BEGIN
	HASH(VPMOVZXWD, 2)
	MOVQ AX, ret+32(FP)
	RET

TEXT ·widenAVX2(SB), NOSPLIT, $0-56
	MOVQ to_base+0(FP), DI
	MOVQ from_base+24(FP), SI
	MOVQ from_len+32(FP), CX
	BEGIN

loop:
	VPMOVZXBW (SI)(AX*1), Y0
	VMOVDQU   Y0, (DI)(AX*2)
	NEXT(loop)
	VZEROUPPER
	MOVQ      AX, ret+48(FP)
	RET

TEXT ·narrowAVX2(SB), NOSPLIT, $0-64
	MOVQ         to_base+0(FP), DI
	MOVQ         from_base+24(FP), SI
	MOVQ         from_len+32(FP), CX
	MOVWLZX      forbidden+48(FP), DX
	VMOVD        DX, X2
	VPBROADCASTW X2, Y2
	BEGIN

loop:
	VMOVDQU      (SI)(AX*2), Y0
	VPTEST       Y2, Y0
	JNZ          done
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	VMOVDQU      X0, (DI)(AX*1)
	NEXT(loop)

done:
	VZEROUPPER
	MOVQ AX, ret+56(FP)
	RET

TEXT ·skipOthersAVX2(SB), NOSPLIT, $0-40
	MOVQ         s_base+0(FP), SI
	MOVQ         s_len+8(FP), CX
	MOVWLZX      c+24(FP), DX
	VMOVD        DX, X2
	VPBROADCASTW X2, Y2
	BEGIN

loop:
	VPCMPEQW (SI)(AX*2), Y2, Y0
	VPTEST   Y0, Y0
	JNZ      done
	NEXT(loop)

done:
	VZEROUPPER
	MOVQ AX, ret+32(FP)
	RET
