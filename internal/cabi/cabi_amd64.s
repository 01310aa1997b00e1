#include "go_asm.h"
#include "textflag.h"


// caller is called as a C function, with a Call in DI.
TEXT caller<>(SB), NOSPLIT|NOFRAME, $0
	PUSHQ BP
	MOVQ  SP, BP
	PUSHQ BX
	PUSHQ R12 // which leaves the stack aligned
	MOVQ  DI, BX

	MOVQ  Call_Stack(BX), SI
	MOVQ  (Call_Stack+8)(BX), CX
	LEAQ  1(CX), AX
	ANDQ  $-2, AX
	SHLQ  $3, AX
	SUBQ  AX, SP
	TESTQ CX, CX
	JEQ   registers

copy:
	MOVQ -8(SI)(CX*8), AX
	MOVQ AX, -8(SP)(CX*8)
	DECQ CX
	JNE  copy

registers:
	MOVQ (Call_Floats+0)(BX), X0
	MOVQ (Call_Floats+8)(BX), X1
	MOVQ (Call_Floats+16)(BX), X2
	MOVQ (Call_Floats+24)(BX), X3
	MOVQ (Call_Floats+32)(BX), X4
	MOVQ (Call_Floats+40)(BX), X5
	MOVQ (Call_Floats+48)(BX), X6
	MOVQ (Call_Floats+56)(BX), X7
	MOVQ (Call_Integers+0)(BX), DI
	MOVQ (Call_Integers+8)(BX), SI
	MOVQ (Call_Integers+16)(BX), DX
	MOVQ (Call_Integers+24)(BX), CX
	MOVQ (Call_Integers+32)(BX), R8
	MOVQ (Call_Integers+40)(BX), R9
	MOVQ (Call_Integers+48)(BX), AX
	MOVQ Call_Function(BX), R11
	CALL R11
	MOVQ AX, (Call_Results+Results_Integers)(BX)
	MOVQ DX, (Call_Results+Results_Integers+8)(BX)
	MOVQ X0, (Call_Results+Results_Floats)(BX)
	MOVQ X1, (Call_Results+Results_Floats+8)(BX)

	MOVQ  Call_ErrnoLocation(BX), R11
	TESTQ R11, R11
	JEQ   done
	CALL  R11
	MOVL  (AX), AX
	MOVL  AX, Call_Errno(BX)

done:
	LEAQ -16(BP), SP
	POPQ R12
	POPQ BX
	POPQ BP
	RET

// func callerAddress() uintptr
TEXT ·callerAddress(SB), NOSPLIT, $0-8
	LEAQ caller<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET

#define FRAME ((Incoming__size+15)&~15)

// enter is jumped to by an entry, whose number is in R10.
TEXT enter<>(SB), NOSPLIT|NOFRAME, $0
	PUSHQ BP
	MOVQ  SP, BP
	ADJSP $FRAME
	MOVQ  DI, (Incoming_Integers+0)(SP)
	MOVQ  SI, (Incoming_Integers+8)(SP)
	MOVQ  DX, (Incoming_Integers+16)(SP)
	MOVQ  CX, (Incoming_Integers+24)(SP)
	MOVQ  R8, (Incoming_Integers+32)(SP)
	MOVQ  R9, (Incoming_Integers+40)(SP)
	MOVQ  X0, (Incoming_Floats+0)(SP)
	MOVQ  X1, (Incoming_Floats+8)(SP)
	MOVQ  X2, (Incoming_Floats+16)(SP)
	MOVQ  X3, (Incoming_Floats+24)(SP)
	MOVQ  X4, (Incoming_Floats+32)(SP)
	MOVQ  X5, (Incoming_Floats+40)(SP)
	MOVQ  X6, (Incoming_Floats+48)(SP)
	MOVQ  X7, (Incoming_Floats+56)(SP)
	LEAQ  16(BP), AX
	MOVQ  AX, Incoming_Stack(SP)
	MOVQ  0(FS), AX
	MOVQ  AX, Incoming_Thread(SP)
	MOVQ  R10, Incoming_number(SP)
	PXOR  X0, X0
	MOVUPS X0, (Incoming_Results+Results_Integers)(SP)
	MOVUPS X0, (Incoming_Results+Results_Floats)(SP)
	MOVUPS X0, (Incoming_Results+Results_Floats+16)(SP)

	// This is how cgo's own code calls Go: with the function, its argument, and no context.
	MOVQ ·enteredFunction(SB), DI
	MOVQ (DI), DI
	MOVQ SP, SI
	XORL CX, CX
	CALL crosscall2(SB)

	MOVQ  (Incoming_Results+Results_Integers)(SP), AX
	MOVQ  (Incoming_Results+Results_Integers+8)(SP), DX
	MOVQ  (Incoming_Results+Results_Floats)(SP), X0
	MOVQ  (Incoming_Results+Results_Floats+8)(SP), X1
	ADJSP $-FRAME
	POPQ  BP
	RET

// func enterAddress() uintptr
TEXT ·enterAddress(SB), NOSPLIT, $0-8
	LEAQ enter<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET

// func CurrentThread() uintptr
TEXT ·CurrentThread(SB), NOSPLIT, $0-8
	MOVQ 0(FS), AX // the thread's control block starts with its own address
	MOVQ AX, ret+0(FP)
	RET
