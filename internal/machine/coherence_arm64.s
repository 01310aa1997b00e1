#include "textflag.h"

#define INNER_SHAREABLE $11
#define WHOLE_SYSTEM    $15

// func flushInstructions(code []byte)
TEXT ·flushInstructions(SB), NOSPLIT, $0-24
	MOVD code_base+0(FP), R0
	MOVD code_len+8(FP), R1
	ADD  R0, R1
	MRS  CTR_EL0, R2 // which has the logarithm of the words in the smallest line of each cache
	MOVD $4, R3

	UBFX $16, R2, $4, R4
	LSL  R4, R3, R4
	NEG  R4, R5
	AND  R0, R5

data:
	DC  CVAU, R5
	ADD R4, R5
	CMP R1, R5
	BLO data
	DSB INNER_SHAREABLE

	AND $15, R2, R4
	LSL R4, R3, R4
	NEG R4, R5
	AND R0, R5

instructions:
	WORD $0xD50B7525 // IC IVAU, R5
	ADD  R4, R5
	CMP  R1, R5
	BLO  instructions
	DSB  INNER_SHAREABLE
	ISB  WHOLE_SYSTEM
	RET
