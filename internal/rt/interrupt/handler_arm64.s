#include "textflag.h"

// handler is called as a C function, with the signal's information in R1 and the context in R2.
// It passes on its arguments and the registers that C keeps.
TEXT handler<>(SB), NOSPLIT|NOFRAME, $0
	SUB   $208, RSP
	STP   (R0, R1), 192(RSP)
	STP   (R2, R19), 32(RSP)
	STP   (R20, R21), 48(RSP)
	STP   (R22, R23), 64(RSP)
	STP   (R24, R25), 80(RSP)
	STP   (R26, R27), 96(RSP)
	STP   (R29, R30), 112(RSP)
	FSTPD (F8, F9), 128(RSP)
	FSTPD (F10, F11), 144(RSP)
	FSTPD (F12, F13), 160(RSP)
	FSTPD (F14, F15), 176(RSP)
	MOVD  R1, R0
	MOVD  R2, R1
	MOVD  ·handleValue(SB), R26
	MOVD  (R26), R2
	CALL  (R2)
	MOVD  ·chained(SB), R16 // an action starts with its handler
	LDP   192(RSP), (R0, R1)
	LDP   32(RSP), (R2, R19)
	LDP   48(RSP), (R20, R21)
	LDP   64(RSP), (R22, R23)
	LDP   80(RSP), (R24, R25)
	LDP   96(RSP), (R26, R27)
	LDP   112(RSP), (R29, R30)
	FLDPD 128(RSP), (F8, F9)
	FLDPD 144(RSP), (F10, F11)
	FLDPD 160(RSP), (F12, F13)
	FLDPD 176(RSP), (F14, F15)
	ADD   $208, RSP
	JMP   (R16)

// func handlerAddress() uintptr
TEXT ·handlerAddress(SB), NOSPLIT, $0-8
	MOVD $handler<>(SB), R0
	MOVD R0, ret+0(FP)
	RET

// func currentGoroutine() goroutine
TEXT ·currentGoroutine(SB), NOSPLIT, $0-8
	MOVD g, ret+0(FP)
	RET

// func systemCall(number, a, b, c uintptr) uintptr
TEXT ·systemCall(SB), NOSPLIT, $0-40
	MOVD number+0(FP), R8
	MOVD a+8(FP), R0
	MOVD b+16(FP), R1
	MOVD c+24(FP), R2
	MOVD ZR, R3
	SVC
	MOVD R0, ret+32(FP)
	RET
