#include "textflag.h"

// disown clears the thread's current goroutine.
TEXT disown<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ TLS, CX
	MOVQ $0, 0(CX)(TLS*1)
	RET

// func disownAddress() uintptr
TEXT ·disownAddress(SB), NOSPLIT, $0-8
	LEAQ disown<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET
