#include "textflag.h"

// disown clears the goroutine that Go has saved for the thread. It keeps the registers that C keeps.
TEXT disown<>(SB), NOSPLIT|NOFRAME, $0
	MOVD g, R1
	MOVD R27, R2
	MOVD R30, R3
	MOVD ZR, g
	CALL runtime·save_g(SB) // which overwrites only R0 and R27
	MOVD R1, g
	MOVD R2, R27
	MOVD R3, R30
	RET

// func disownAddress() uintptr
TEXT ·disownAddress(SB), NOSPLIT, $0-8
	MOVD $disown<>(SB), R0
	MOVD R0, ret+0(FP)
	RET
