#include "textflag.h"

// Each vector has two blocks. The X register of the same number is its first.
#define KEY Y8
#define COUNTERS Y9
#define STEP Y10
#define REVERSAL Y11
#define WORD_REVERSAL Y12

#define FIRST_KEY AX
#define LAST_KEY BX
#define NEXT_KEY DX

#define LOAD_KEY(address) \
	VBROADCASTI128 (address), KEY \
	VPSHUFB        WORD_REVERSAL, KEY, KEY

#define BEGIN(v, offset) \
	VPSHUFB REVERSAL, COUNTERS, v    \
	VPADDQ  STEP, COUNTERS, COUNTERS \
	VPXOR   KEY, v, v

#define ROUND(v, offset) VAESENC KEY, v, v

#define FINISH(v, offset) \
	VAESENCLAST KEY, v, v        \
	VPXOR       offset(SI), v, v \
	VMOVDQU     v, offset(DI)

#define EACH(step) \
	step(Y0, 0)   \
	step(Y1, 32)  \
	step(Y2, 64)  \
	step(Y3, 96)  \
	step(Y4, 128) \
	step(Y5, 160) \
	step(Y6, 192) \
	step(Y7, 224)

#define ADVANCE(size) \
	ADDQ $size, SI \
	ADDQ $size, DI \
	SUBQ $size, CX

DATA reversal<>+0(SB)/8, $0x08090A0B0C0D0E0F
DATA reversal<>+8(SB)/8, $0x0001020304050607
GLOBL reversal<>(SB), RODATA|NOPTR, $16

DATA wordReversal<>+0(SB)/8, $0x0405060700010203
DATA wordReversal<>+8(SB)/8, $0x0C0D0E0F08090A0B
GLOBL wordReversal<>(SB), RODATA|NOPTR, $16

DATA secondOnly<>+16(SB)/8, $1
GLOBL secondOnly<>(SB), RODATA|NOPTR, $32

DATA two<>+0(SB)/8, $2
GLOBL two<>(SB), RODATA|NOPTR, $16

// func cryptCounting(s Schedule, high, low uint64, to, from []byte)
TEXT ·cryptCounting(SB), NOSPLIT, $0-88
	MOVQ           s_base+0(FP), FIRST_KEY
	MOVQ           s_len+8(FP), LAST_KEY
	LEAQ           -16(FIRST_KEY)(LAST_KEY*4), LAST_KEY
	MOVQ           low+32(FP), CX
	VMOVQ          CX, X9
	MOVQ           high+24(FP), CX
	VPINSRQ        $1, CX, X9, X9
	VINSERTI128    $1, X9, COUNTERS, COUNTERS
	VPADDQ         secondOnly<>(SB), COUNTERS, COUNTERS
	VBROADCASTI128 two<>(SB), STEP
	VBROADCASTI128 reversal<>(SB), REVERSAL
	VBROADCASTI128 wordReversal<>(SB), WORD_REVERSAL
	MOVQ           to_base+40(FP), DI
	MOVQ           from_base+64(FP), SI
	MOVQ           from_len+72(FP), CX

sixteen:
	CMPQ CX, $256
	JB   pair
	LOAD_KEY(FIRST_KEY)
	EACH(BEGIN)
	LEAQ 16(FIRST_KEY), NEXT_KEY

roundOfSixteen:
	LOAD_KEY(NEXT_KEY)
	EACH(ROUND)
	ADDQ $16, NEXT_KEY
	CMPQ NEXT_KEY, LAST_KEY
	JB   roundOfSixteen
	LOAD_KEY(LAST_KEY)
	EACH(FINISH)
	ADVANCE(256)
	JMP  sixteen

pair:
	TESTQ CX, CX
	JEQ   done
	LOAD_KEY(FIRST_KEY)
	BEGIN(Y0, 0)
	LEAQ  16(FIRST_KEY), NEXT_KEY

roundOfPair:
	LOAD_KEY(NEXT_KEY)
	ROUND(Y0, 0)
	ADDQ $16, NEXT_KEY
	CMPQ NEXT_KEY, LAST_KEY
	JB   roundOfPair
	LOAD_KEY(LAST_KEY)
	CMPQ CX, $32
	JB   single
	FINISH(Y0, 0)
	ADVANCE(32)
	JMP  pair

single:
	VAESENCLAST X8, X0, X0
	VPXOR       (SI), X0, X0
	VMOVDQU     X0, (DI)

done:
	VZEROUPPER
	RET
