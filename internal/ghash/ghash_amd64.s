#include "textflag.h"

#define SUM X0
#define LOW X1
#define MIDDLE X2
#define HIGH X3
#define PART X4
#define BLOCK X5
#define REVERSAL X6
#define MODULUS X7
#define KEY1 X8
#define KEY2 X9
#define KEY3 X10
#define KEY4 X11

// MULTIPLY starts a product of 256 bits, in three overlapping parts.
#define MULTIPLY(a, b) \
	VPCLMULQDQ $0x00, a, b, LOW    \
	VPCLMULQDQ $0x11, a, b, HIGH   \
	VPCLMULQDQ $0x01, a, b, MIDDLE \
	VPCLMULQDQ $0x10, a, b, PART   \
	VPXOR      PART, MIDDLE, MIDDLE

// MULTIPLY_ADD adds another product to it.
#define MULTIPLY_ADD(a, b) \
	VPCLMULQDQ $0x00, a, b, PART    \
	VPXOR      PART, LOW, LOW       \
	VPCLMULQDQ $0x11, a, b, PART    \
	VPXOR      PART, HIGH, HIGH     \
	VPCLMULQDQ $0x01, a, b, PART    \
	VPXOR      PART, MIDDLE, MIDDLE \
	VPCLMULQDQ $0x10, a, b, PART    \
	VPXOR      PART, MIDDLE, MIDDLE

// FOLD is a step of Montgomery's reduction: it divides one part by x^64, and adds it to the next.
#define FOLD(part, next, result) \
	VPCLMULQDQ $0x00, MODULUS, part, PART \
	VPSHUFD    $0x4E, part, part          \
	VPXOR      part, next, next           \
	VPXOR      PART, next, result

#define REDUCE(result) \
	FOLD(LOW, MIDDLE, MIDDLE) \
	FOLD(MIDDLE, HIGH, result)

#define LOAD(offset) \
	VMOVDQU offset(SI), BLOCK \
	VPSHUFB REVERSAL, BLOCK, BLOCK

DATA reversal<>+0(SB)/8, $0x08090A0B0C0D0E0F
DATA reversal<>+8(SB)/8, $0x0001020304050607
GLOBL reversal<>(SB), RODATA|NOPTR, $16

// func polyvalReversed(sum, key *Element, data []byte)
TEXT ·polyvalReversed(SB), NOSPLIT, $0-40
	MOVQ    sum+0(FP), DI
	MOVQ    key+8(FP), AX
	MOVQ    data_base+16(FP), SI
	MOVQ    data_len+24(FP), CX
	VMOVDQU (DI), SUM
	VMOVDQU (AX), KEY1
	VMOVDQU reversal<>(SB), REVERSAL
	MOVQ    $0xC200000000000000, AX
	VMOVQ   AX, MODULUS
	CMPQ    CX, $128
	JB      single

	// With the key's powers, four blocks share a reduction.
	MULTIPLY(KEY1, KEY1)
	REDUCE(KEY2)
	MULTIPLY(KEY2, KEY1)
	REDUCE(KEY3)
	MULTIPLY(KEY2, KEY2)
	REDUCE(KEY4)

four:
	LOAD(48)
	MULTIPLY(BLOCK, KEY1)
	LOAD(32)
	MULTIPLY_ADD(BLOCK, KEY2)
	LOAD(16)
	MULTIPLY_ADD(BLOCK, KEY3)
	LOAD(0)
	VPXOR SUM, BLOCK, BLOCK
	MULTIPLY_ADD(BLOCK, KEY4)
	REDUCE(SUM)
	ADDQ $64, SI
	SUBQ $64, CX
	CMPQ CX, $64
	JAE  four

single:
	CMPQ CX, $16
	JB   done
	LOAD(0)
	VPXOR SUM, BLOCK, BLOCK
	MULTIPLY(BLOCK, KEY1)
	REDUCE(SUM)
	ADDQ $16, SI
	SUBQ $16, CX
	JMP  single

done:
	VMOVDQU SUM, (DI)
	RET

// From here on, the same macros work on two blocks at once.
#undef SUM
#undef LOW
#undef MIDDLE
#undef HIGH
#undef PART
#undef BLOCK
#undef REVERSAL
#undef MODULUS
#define SUM Y0
#define LOW Y1
#define MIDDLE Y2
#define HIGH Y3
#define PART Y4
#define BLOCK Y5
#define REVERSAL Y6
#define MODULUS Y7
#define POWER1 Y8
#define POWER2 Y9
#define POWER4 Y10
#define POWER6 Y11
#define POWER8 Y12

// func polyvalInPairs(sum, key *Element, data []byte)
TEXT ·polyvalInPairs(SB), NOSPLIT, $0-40
	MOVQ           sum+0(FP), DI
	MOVQ           key+8(FP), AX
	MOVQ           data_base+16(FP), SI
	MOVQ           data_len+24(FP), CX
	VBROADCASTI128 (AX), POWER1
	VBROADCASTI128 reversal<>(SB), REVERSAL
	MOVQ           $0xC200000000000000, AX
	VMOVQ          AX, X7
	VPBROADCASTQ   X7, MODULUS
	MULTIPLY(POWER1, POWER1)
	REDUCE(POWER2)
	MULTIPLY(POWER2, POWER2)
	REDUCE(POWER4)
	MULTIPLY(POWER4, POWER2)
	REDUCE(POWER6)
	MULTIPLY(POWER4, POWER4)
	REDUCE(POWER8)

	// One half of SUM has the even blocks and the other the odd, each as a polynomial in the key's square.
	VMOVDQU (DI), X0
	LOAD(0)
	VPXOR   BLOCK, SUM, SUM
	ADDQ    $32, SI
	SUBQ    $32, CX

eight:
	LOAD(0)
	MULTIPLY(BLOCK, POWER6)
	LOAD(32)
	MULTIPLY_ADD(BLOCK, POWER4)
	LOAD(64)
	MULTIPLY_ADD(BLOCK, POWER2)
	LOAD(96)
	VPXOR BLOCK, HIGH, HIGH
	MULTIPLY_ADD(SUM, POWER8)
	REDUCE(SUM)
	ADDQ  $128, SI
	SUBQ  $128, CX
	JNE   eight

	VPBLENDD     $0xF0, POWER1, POWER2, BLOCK
	MULTIPLY(SUM, BLOCK)
	REDUCE(SUM)
	VEXTRACTI128 $1, SUM, X1
	VPXOR        X1, X0, X0
	VMOVDQU      X0, (DI)
	VZEROUPPER
	RET
