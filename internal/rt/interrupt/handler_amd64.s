#include "go_asm.h"
#include "textflag.h"

#define SYS_GETTID 186

// The interrupted registers, in the kernel's struct ucontext.
#define SAVED_R14 88
#define SAVED_RBP 120
#define SAVED_RSP 160
#define SAVED_RIP 168

#define TARGET(field)  (Probe_target+field)(R9)
#define CAPTURE(field) (Probe_capture+field)(R9)

// handler is called as a C function, with the context in DX. It passes on its arguments and the registers that C keeps.
TEXT handler<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ  ·currentRelay(SB), R8
	TESTQ R8, R8
	JEQ   probes
	MOVQ  SAVED_RIP(DX), AX
	CMPQ  AX, relay_codeStart(R8)
	JCS   probes
	CMPQ  AX, relay_codeEnd(R8)
	JCC   probes
	MOVQ  SAVED_R14(DX), AX
	ADDQ  relay_limitOffset(R8), AX
	MOVQ  $0, (AX)

probes:
	MOVL $SYS_GETTID, AX
	SYSCALL
	MOVQ AX, R10
	LEAQ ·slots(SB), R8

look:
	CMPQ slot_state(R8), R10
	JNE  next
	MOVQ R10, AX
	MOVQ $const_slotBusy, CX
	LOCK
	CMPXCHGQ CX, slot_state(R8)
	JNE  next
	MOVQ slot_probe(R8), R9

	MOVQ SAVED_RIP(DX), AX
	CMPQ AX, TARGET(Target_CodeStart)
	JCS  fire
	CMPQ AX, TARGET(Target_CodeEnd)
	JCC  fire
	MOVQ SAVED_R14(DX), CX
	CMPQ CX, TARGET(Target_Thread)
	JNE  fire
	MOVQ AX, CAPTURE(Capture_PC)
	MOVQ SAVED_RSP(DX), AX
	MOVQ (AX), CX
	MOVQ CX, CAPTURE(Capture_Return)
	MOVQ 8(AX), CX
	MOVQ CX, CAPTURE(Capture_OuterReturn)
	MOVQ SAVED_RBP(DX), CX
	MOVQ CX, CAPTURE(Capture_Frame)

	MOVQ    SI, AX
	MOVQ    DI, R11
	ADDQ    $8, CX
	LEAQ    -const_copiedStack(CX), SI
	CMPQ    SI, TARGET(Target_StackStart)
	CMOVQCS TARGET(Target_StackStart), SI
	MOVQ    SI, CAPTURE(Capture_stackStart)
	MOVQ    CAPTURE(Capture_stack), DI
	SUBQ    SI, CX
	REP
	MOVSB
	MOVQ    AX, SI
	MOVQ    R11, DI

fire:
	MOVQ TARGET(Target_Due), AX
	MOVL $1, (AX)
	MOVQ TARGET(Target_Limit), AX
	MOVQ $0, (AX)
	MOVQ $const_slotFired, slot_state(R8)

next:
	ADDQ $slot__size, R8
	LEAQ ·slots+(const_slotCount*slot__size)(SB), AX
	CMPQ R8, AX
	JCS  look
	MOVQ ·chained+signalAction_handler(SB), AX
	JMP  AX

// func handlerAddress() uintptr
TEXT ·handlerAddress(SB), NOSPLIT, $0-8
	LEAQ handler<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET

// func Current() Goroutine
TEXT ·Current(SB), NOSPLIT, $0-8
	MOVQ (TLS), AX
	MOVQ AX, ret+0(FP)
	RET
