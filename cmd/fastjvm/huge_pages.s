#include "funcdata.h"
#include "go_asm.h"

TEXT ·growStack(SB), $const_largeFrame-0
	NO_LOCAL_POINTERS
	RET
