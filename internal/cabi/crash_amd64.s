#include "go_asm.h"
#include "textflag.h"

#define SYS_WRITE 1
#define SYS_PAUSE 34

// The bits of SIGILL, SIGBUS, SIGFPE and SIGSEGV.
#define FAULTS (1<<4|1<<7|1<<8|1<<11)

// In the kernel's siginfo_t.
#define CODE    8
#define ADDRESS 16

// The interrupted registers, in the kernel's struct ucontext.
#define SAVED_R14 88
#define SAVED_RAX 144
#define SAVED_RSP 160
#define SAVED_RIP 168

// Generated code uses less of C's stack than this.
#define NEAR 4096

// crashHandler is called as a C function, with the signal in DI, its description in SI and the context in DX.
TEXT crashHandler<>(SB), NOSPLIT|NOFRAME, $0
	MOVL $FAULTS, AX
	MOVL DI, CX
	BTQ  CX, AX
	JCC  forGo
	CMPL CODE(SI), $0
	JLE  forGo // another process has sent it
	MOVQ SAVED_RIP(DX), R9
	LEAQ runtime·text(SB), AX
	CMPQ R9, AX
	JCS  notInGo
	LEAQ runtime·etext(SB), AX
	CMPQ R9, AX
	JCS  forGo

notInGo:
	MOVQ ·generated(SB), R8
	CMPQ R9, Generated_Start(R8)
	JCS  crashed
	CMPQ R9, Generated_End(R8)
	JCC  crashed
	MOVQ SAVED_R14(DX), AX
	ADDQ Generated_StackOffset(R8), AX
	MOVQ (AX), AX
	LEAQ 8(AX), CX
	SUBQ SAVED_RSP(DX), CX
	CMPQ CX, $NEAR
	JCC  forGo
	ADDQ Generated_WayBackOffset(R8), AX
	MOVQ (AX), CX
	MOVQ CX, SAVED_RIP(DX)
	ADDQ $8, AX
	MOVQ AX, SAVED_RSP(DX)
	MOVQ Generated_FaultResult(R8), AX
	MOVQ AX, SAVED_RAX(DX)
	RET

forGo:
	MOVQ ·goHandler(SB), AX
	JMP  AX

crashed:
	MOVQ ADDRESS(SI), AX
	LEAQ -Crash__size(SP), SI // in the red zone
	MOVQ CX, Crash_Signal(SI)
	MOVQ R9, Crash_PC(SI)
	MOVQ AX, Crash_Address(SI)
	MOVQ 0(FS), AX
	MOVQ AX, Crash_Thread(SI)
	MOVQ ·crashesOut(SB), DI
	MOVL $Crash__size, DX
	MOVL $SYS_WRITE, AX
	SYSCALL

forever:
	MOVL $SYS_PAUSE, AX
	SYSCALL
	JMP  forever

// func crashHandlerAddress() uintptr
TEXT ·crashHandlerAddress(SB), NOSPLIT, $0-8
	LEAQ crashHandler<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET
