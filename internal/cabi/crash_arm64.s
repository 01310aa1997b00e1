#include "go_asm.h"
#include "textflag.h"

#define SYS_WRITE 64
#define SYS_PPOLL 73

// The bits of SIGILL, SIGBUS, SIGFPE and SIGSEGV.
#define FAULTS (1<<4|1<<7|1<<8|1<<11)

// In the kernel's siginfo_t.
#define CODE    8
#define ADDRESS 16

// The interrupted registers, in the kernel's struct ucontext.
#define SAVED_R0  184
#define SAVED_R20 344
#define SAVED_SP  432
#define SAVED_PC  440

// Generated code uses less of C's stack than this.
#define NEAR 4096

// crashHandler is called as a C function, with the signal in R0, its description in R1 and the context in R2.
TEXT crashHandler<>(SB), NOSPLIT|NOFRAME, $0
	MOVD $FAULTS, R3
	LSR  R0, R3
	TBZ  $0, R3, forGo
	MOVW CODE(R1), R3
	CMP  $0, R3
	BLE  forGo // another process has sent it
	MOVD SAVED_PC(R2), R9
	MOVD $runtime·text(SB), R3
	CMP  R3, R9
	BLO  notInGo
	MOVD $runtime·etext(SB), R3
	CMP  R3, R9
	BLO  forGo

notInGo:
	MOVD $·generated(SB), R8
	MOVD (R8), R8
	MOVD Generated_Start(R8), R3
	CMP  R3, R9
	BLO  crashed
	MOVD Generated_End(R8), R3
	CMP  R3, R9
	BHS  crashed
	MOVD SAVED_R20(R2), R3
	MOVD Generated_StackOffset(R8), R4
	MOVD (R3)(R4), R3
	MOVD SAVED_SP(R2), R4
	SUB  R4, R3, R4
	CMP  $NEAR, R4
	BHS  forGo
	MOVD R3, SAVED_SP(R2)
	MOVD Generated_WayBackOffset(R8), R4
	MOVD (R3)(R4), R4
	MOVD R4, SAVED_PC(R2)
	MOVD Generated_FaultResult(R8), R4
	MOVD R4, SAVED_R0(R2)
	RET

forGo:
	MOVD $·goHandler(SB), R16
	MOVD (R16), R16
	JMP  (R16)

crashed:
	MOVD ADDRESS(R1), R3
	MRS  TPIDR_EL0, R4
	SUB  $Crash__size, RSP
	MOVD RSP, R1
	MOVD R0, Crash_Signal(R1)
	MOVD R9, Crash_PC(R1)
	MOVD R3, Crash_Address(R1)
	MOVD R4, Crash_Thread(R1)
	MOVD ·crashesOut(SB), R0
	MOVD $Crash__size, R2
	MOVD $SYS_WRITE, R8
	SVC

forever: // waits for no descriptor, without a time limit
	MOVD ZR, R0
	MOVD ZR, R1
	MOVD ZR, R2
	MOVD ZR, R3
	MOVD $SYS_PPOLL, R8
	SVC
	JMP  forever

// func crashHandlerAddress() uintptr
TEXT ·crashHandlerAddress(SB), NOSPLIT, $0-8
	MOVD $crashHandler<>(SB), R0
	MOVD R0, ret+0(FP)
	RET
