#include "go_asm.h"
#include "textflag.h"

#define SYS_UNLINKAT 35
#define SYS_KILL     129
#define SYS_GETPID   172

// TIDY removes the leftovers, whose paths are absolute. It keeps R0 to R2, and the registers that C keeps.
#define TIDY \
	MOVD R0, R9                   \
	MOVD R1, R10                  \
	MOVD R2, R11                  \
	MOVD $·leftovers(SB), R12     \
next:                             \
	MOVD leftover_path(R12), R1   \
	CBZ  R1, done                 \
	MOVD leftover_flags(R12), R2  \
	MOVD $SYS_UNLINKAT, R8        \
	SVC                           \
	ADD  $leftover__size, R12     \
	B    next                     \
done:                             \
	MOVD R9, R0                   \
	MOVD R10, R1                  \
	MOVD R11, R2

TEXT tidy<>(SB), NOSPLIT|NOFRAME, $0
	TIDY
	RET

TEXT ·tidyFunction(SB), NOSPLIT, $0-8
	MOVD $tidy<>(SB), R0
	MOVD R0, ret+0(FP)
	RET

// The handlers are called as C functions, with the signal in R0.
TEXT beforeGo<>(SB), NOSPLIT|NOFRAME, $0
	TIDY
	MOVD $·goHandler(SB), R9
	MOVD (R9), R9
	B    (R9)

TEXT beforeDeath<>(SB), NOSPLIT|NOFRAME, $0
	TIDY
	MOVD R0, R1
	MOVD $SYS_GETPID, R8
	SVC
	MOVD $SYS_KILL, R8
	SVC
	RET

TEXT ·tidyHandlers(SB), NOSPLIT, $0-16
	MOVD $beforeGo<>(SB), R0
	MOVD R0, beforeGo+0(FP)
	MOVD $beforeDeath<>(SB), R0
	MOVD R0, beforeDeath+8(FP)
	RET
