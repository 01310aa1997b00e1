#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// The frame of run. Machine code finds the second and the third word through RSP, which is 8 lower there.
#define SERVE_ARGUMENT 0
#define GOROUTINE      8
#define INVALIDATED    16
#define WAY_BACK       24
#define GO_FRAME       32

// LOAD sets the registers that machine code expects, from the context in BX.
#define LOAD \
	MOVQ BP, GO_FRAME(SP)       \
	MOVQ context_thread(BX), R14 \
	MOVQ context_heap(BX), R15   \
	MOVQ context_frame(BX), BP   \
	MOVQ context_value(BX), AX   \
	MOVQ AX, X0                  \
	MOVQ context_pc(BX), R11     \
	MOVQ context_stub(BX), DX

// func run(c *context)
TEXT ·run(SB), 0, $40-8
	NO_LOCAL_POINTERS
	MOVQ (TLS), AX
	MOVQ AX, GOROUTINE(SP)
	MOVQ c+0(FP), BX
	MOVQ context_invalidated(BX), AX
	MOVQ AX, INVALIDATED(SP)
	LOAD
	CALL DX

	// Machine code comes back here with its reason in AX. Unless it has returned, it has taken this address off the stack
	// into CX and jumped, which leaves the processor's prediction of returns as it was.
	MOVQ CX, WAY_BACK(SP)
	MOVQ c+0(FP), BX
	MOVQ AX, context_reason(BX)
	MOVQ BP, context_frame(BX)
	MOVQ R10, context_pc(BX)
	MOVQ R11, context_value(BX)
	MOVQ GO_FRAME(SP), BP
	CMPQ AX, $const_StubReturned
	JEQ  done

	MOVQ BX, SERVE_ARGUMENT(SP)
	CALL ·serve(SB)
	MOVQ c+0(FP), BX
	CMPQ context_pc(BX), $0
	JEQ  done
	CMPQ context_reason(BX), $const_StubReturned // from C's stack
	JEQ  done
	LOAD
	MOVQ WAY_BACK(SP), CX
	JMP  DX

done:
	RET

// func goroutine() unsafe.Pointer
TEXT ·goroutine(SB), NOSPLIT, $0-8
	MOVQ (TLS), AX
	MOVQ AX, ret+0(FP)
	RET

// The frame of onCStack, after the registers that C keeps. It has INVALIDATED where run has.
#define OUTER_STACK 0
#define C_STACK     8
#define REGISTERS   24
#define C_FRAME     40

// onCStack is run for one stretch of machine code. It is called as a C function, with the context in DI.
// That is on the goroutine's stack, which may move once C has called back, so the registers go to the thread instead.
TEXT onCStack<>(SB), NOSPLIT|NOFRAME, $0
	PUSHQ BP
	PUSHQ BX
	PUSHQ R12
	PUSHQ R13
	PUSHQ R14
	PUSHQ R15
	ADJSP $C_FRAME
	MOVQ  context_invalidated(DI), AX
	MOVQ  AX, INVALIDATED(SP)
	MOVQ  context_registers(DI), AX
	MOVQ  AX, REGISTERS(SP)
	MOVQ  context_cStack(DI), BX
	MOVQ  BX, C_STACK(SP)
	MOVQ  (BX), AX
	MOVQ  AX, OUTER_STACK(SP)
	LEAQ  -16(SP), AX // as it is in a stub, and aligned for C
	MOVQ  AX, (BX)
	MOVQ  context_thread(DI), R14
	MOVQ  context_heap(DI), R15
	MOVQ  context_frame(DI), BP
	MOVQ  context_pc(DI), R11
	CALL  R11

	MOVQ  REGISTERS(SP), BX
	MOVQ  AX, 0(BX)
	MOVQ  BP, 8(BX)
	MOVQ  R10, 16(BX)
	MOVQ  R11, 24(BX)
	MOVQ  C_STACK(SP), BX
	MOVQ  OUTER_STACK(SP), AX
	MOVQ  AX, (BX)
	ADJSP $-C_FRAME
	POPQ  R15
	POPQ  R14
	POPQ  R13
	POPQ  R12
	POPQ  BX
	POPQ  BP
	RET

// func onCStackAddress() uintptr
TEXT ·onCStackAddress(SB), NOSPLIT, $0-8
	LEAQ onCStack<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET
