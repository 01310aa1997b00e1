#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// The registers are those of package arm64.
#define RESULT      R0
#define RETURN      R9
#define SCRATCH     R14
#define FRAME_END   R19
#define THREAD      R20
#define HEAP        R21
#define METADATA    R22
#define CARDS       R23
#define INVALIDATED R26

#define CONTEXT R7
#define STUB    R16

// LOAD sets the registers that machine code expects, from the context.
#define LOAD \
	MOVD  context_thread(CONTEXT), THREAD            \
	MOVD  context_heap(CONTEXT), HEAP                \
	SUB   $const_belowMetadata, HEAP, METADATA       \
	SUB   $const_belowCards, HEAP, CARDS             \
	MOVD  context_invalidated(CONTEXT), INVALIDATED  \
	MOVD  context_frame(CONTEXT), FRAME_END          \
	MOVD  context_value(CONTEXT), RESULT             \
	FMOVD RESULT, F0                                 \
	MOVD  context_pc(CONTEXT), SCRATCH               \
	MOVD  context_stub(CONTEXT), STUB

// func run(c *context)
TEXT ·run(SB), 0, $24-8
	NO_LOCAL_POINTERS
	ADR  back, R0
	MOVD R0, const_WayBackOffset(RSP)
	MOVD c+0(FP), CONTEXT
	LOAD
	CALL (STUB)

	// Machine code comes back here with its reason. Unless it has returned, it has jumped.
back:
	MOVD c+0(FP), CONTEXT
	MOVD RESULT, context_reason(CONTEXT)
	MOVD FRAME_END, context_frame(CONTEXT)
	MOVD RETURN, context_pc(CONTEXT)
	MOVD SCRATCH, context_value(CONTEXT)
	CMP  $const_StubReturned, RESULT
	BEQ  done

	MOVD CONTEXT, 8(RSP)
	CALL ·serve(SB)
	ADR  back, R0
	MOVD R0, const_WayBackOffset(RSP) // whose place the argument has had
	MOVD c+0(FP), CONTEXT
	MOVD context_pc(CONTEXT), R0
	CBZ  R0, done
	MOVD context_reason(CONTEXT), R0
	CMP  $const_StubReturned, R0 // from C's stack
	BEQ  done
	LOAD
	JMP  (STUB)

done:
	RET

// func goroutine() unsafe.Pointer
TEXT ·goroutine(SB), NOSPLIT, $0-8
	MOVD g, ret+0(FP)
	RET

// The frame of onCStack, before the registers that C keeps. It has the way back where run has.
#define OUTER_STACK 24
#define C_STACK     32
#define REGISTERS   40
#define C_FRAME     208

// onCStack is run for one stretch of machine code. It is called as a C function, with the context in R0.
// That is on the goroutine's stack, which may move once C has called back, so the registers go to the thread instead.
TEXT onCStack<>(SB), NOSPLIT|NOFRAME, $0
	SUB   $C_FRAME, RSP
	STP   (R19, R20), 48(RSP)
	STP   (R21, R22), 64(RSP)
	STP   (R23, R24), 80(RSP)
	STP   (R25, R26), 96(RSP)
	STP   (R27, R30), 112(RSP)
	FSTPD (F8, F9), 128(RSP)
	FSTPD (F10, F11), 144(RSP)
	FSTPD (F12, F13), 160(RSP)
	FSTPD (F14, F15), 176(RSP)
	MOVD  R0, CONTEXT
	ADR   back, R0
	MOVD  R0, const_WayBackOffset(RSP)
	MOVD  context_registers(CONTEXT), R0
	MOVD  R0, REGISTERS(RSP)
	MOVD  context_cStack(CONTEXT), R1
	MOVD  R1, C_STACK(RSP)
	MOVD  (R1), R0
	MOVD  R0, OUTER_STACK(RSP)
	MOVD  RSP, R0
	MOVD  R0, (R1)
	LOAD
	CALL  (SCRATCH)

back:
	MOVD  REGISTERS(RSP), R1
	STP   (RESULT, FRAME_END), 0(R1)
	STP   (RETURN, SCRATCH), 16(R1)
	MOVD  C_STACK(RSP), R1
	MOVD  OUTER_STACK(RSP), R0
	MOVD  R0, (R1)
	LDP   48(RSP), (R19, R20)
	LDP   64(RSP), (R21, R22)
	LDP   80(RSP), (R23, R24)
	LDP   96(RSP), (R25, R26)
	LDP   112(RSP), (R27, R30)
	FLDPD 128(RSP), (F8, F9)
	FLDPD 144(RSP), (F10, F11)
	FLDPD 160(RSP), (F12, F13)
	FLDPD 176(RSP), (F14, F15)
	ADD   $C_FRAME, RSP
	RET

// func onCStackAddress() uintptr
TEXT ·onCStackAddress(SB), NOSPLIT, $0-8
	MOVD $onCStack<>(SB), R0
	MOVD R0, ret+0(FP)
	RET
