#include "textflag.h"

// handler is called as a C function, with the signal's information in SI and the context in DX.
// It passes on its arguments and the registers that C keeps.
TEXT handler<>(SB), NOSPLIT|NOFRAME, $0
	ADJSP $88
	MOVQ  DI, 80(SP)
	MOVQ  SI, 16(SP)
	MOVQ  DX, 24(SP)
	MOVQ  BX, 32(SP)
	MOVQ  BP, 40(SP)
	MOVQ  R12, 48(SP)
	MOVQ  R13, 56(SP)
	MOVQ  R14, 64(SP)
	MOVQ  R15, 72(SP)
	MOVQ  SI, AX
	MOVQ  DX, BX
	XORPS X15, X15
	MOVQ  ·handleValue(SB), DX
	MOVQ  (DX), CX
	CALL  CX
	MOVQ  80(SP), DI
	MOVQ  16(SP), SI
	MOVQ  24(SP), DX
	MOVQ  32(SP), BX
	MOVQ  40(SP), BP
	MOVQ  48(SP), R12
	MOVQ  56(SP), R13
	MOVQ  64(SP), R14
	MOVQ  72(SP), R15
	ADJSP $-88
	MOVQ  ·chained(SB), AX // an action starts with its handler
	JMP   AX

// func handlerAddress() uintptr
TEXT ·handlerAddress(SB), NOSPLIT, $0-8
	LEAQ handler<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET

// func currentGoroutine() goroutine
TEXT ·currentGoroutine(SB), NOSPLIT, $0-8
	MOVQ (TLS), AX
	MOVQ AX, ret+0(FP)
	RET

// func systemCall(number, a, b, c uintptr) uintptr
TEXT ·systemCall(SB), NOSPLIT, $0-40
	MOVQ number+0(FP), AX
	MOVQ a+8(FP), DI
	MOVQ b+16(FP), SI
	MOVQ c+24(FP), DX
	XORL R10, R10
	SYSCALL
	MOVQ AX, ret+32(FP)
	RET
