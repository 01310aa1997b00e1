#include "go_asm.h"
#include "textflag.h"

#define SYS_GETPID   39
#define SYS_KILL     62
#define SYS_UNLINKAT 263

// tidy removes the leftovers, whose paths are absolute. It keeps DI, SI and DX, and the registers that C keeps.
TEXT tidy<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ SI, R9
	MOVQ DX, R10
	LEAQ ·leftovers(SB), R8

next:
	MOVQ  leftover_path(R8), SI
	TESTQ SI, SI
	JEQ   done
	MOVQ  leftover_flags(R8), DX
	MOVL  $SYS_UNLINKAT, AX
	SYSCALL
	ADDQ  $leftover__size, R8
	JMP   next

done:
	MOVQ R9, SI
	MOVQ R10, DX
	RET

// The handlers are called as C functions, with the signal in DI.
TEXT beforeGo<>(SB), NOSPLIT|NOFRAME, $0
	CALL tidy<>(SB)
	MOVQ ·goHandler(SB), AX
	JMP  AX

TEXT beforeDeath<>(SB), NOSPLIT|NOFRAME, $0
	CALL tidy<>(SB)
	MOVQ DI, SI
	MOVL $SYS_GETPID, AX
	SYSCALL
	MOVQ AX, DI
	MOVL $SYS_KILL, AX
	SYSCALL
	RET

TEXT ·tidyFunction(SB), NOSPLIT, $0-8
	LEAQ tidy<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET

TEXT ·tidyHandlers(SB), NOSPLIT, $0-16
	LEAQ beforeGo<>(SB), AX
	MOVQ AX, beforeGo+0(FP)
	LEAQ beforeDeath<>(SB), AX
	MOVQ AX, beforeDeath+8(FP)
	RET
