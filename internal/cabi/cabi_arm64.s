#include "go_asm.h"
#include "textflag.h"

// caller is called as a C function, with a Call in R0.
TEXT caller<>(SB), NOSPLIT|NOFRAME, $0
	SUB  $32, RSP
	STP  (R29, R30), 0(RSP)
	MOVD R19, 16(RSP)
	MOVD RSP, R29
	MOVD R0, R19

	MOVD Call_Stack(R19), R1
	MOVD (Call_Stack+8)(R19), R2
	SUB  R2<<3, R29, R3
	AND  $-16, R3
	MOVD R3, RSP
	CBZ  R2, registers

copy:
	MOVD.P 8(R1), R0
	MOVD.P R0, 8(R3)
	SUB    $1, R2
	CBNZ   R2, copy

registers:
	FLDPD (Call_Floats+0)(R19), (F0, F1)
	FLDPD (Call_Floats+16)(R19), (F2, F3)
	FLDPD (Call_Floats+32)(R19), (F4, F5)
	FLDPD (Call_Floats+48)(R19), (F6, F7)
	LDP   (Call_Integers+0)(R19), (R0, R1)
	LDP   (Call_Integers+16)(R19), (R2, R3)
	LDP   (Call_Integers+32)(R19), (R4, R5)
	LDP   (Call_Integers+48)(R19), (R6, R7)
	MOVD  (Call_Integers+64)(R19), R8
	MOVD  Call_Function(R19), R9
	CALL  (R9)
	STP   (R0, R1), (Call_Results+Results_Integers)(R19)
	FSTPD (F0, F1), (Call_Results+Results_Floats)(R19)
	FSTPD (F2, F3), (Call_Results+Results_Floats+16)(R19)

	MOVD Call_ErrnoLocation(R19), R9
	CBZ  R9, done
	CALL (R9)
	MOVW (R0), R0
	MOVW R0, Call_Errno(R19)

done:
	MOVD R29, RSP
	MOVD 16(RSP), R19
	LDP  0(RSP), (R29, R30)
	ADD  $32, RSP
	RET

// func callerAddress() uintptr
TEXT ·callerAddress(SB), NOSPLIT, $0-8
	MOVD $caller<>(SB), R0
	MOVD R0, ret+0(FP)
	RET

// The frame of enter is an Incoming, and then two registers that it keeps. Go's assembler overwrites R27 to read a variable.
#define KEPT  ((Incoming__size+15)&~15)
#define FRAME (KEPT+16)

// enter is jumped to by an entry, whose number is in R16.
TEXT enter<>(SB), NOSPLIT|NOFRAME, $0
	MOVD  RSP, R9
	SUB   $FRAME, RSP
	STP   (R27, R30), KEPT(RSP)
	STP   (R0, R1), (Incoming_Integers+0)(RSP)
	STP   (R2, R3), (Incoming_Integers+16)(RSP)
	STP   (R4, R5), (Incoming_Integers+32)(RSP)
	STP   (R6, R7), (Incoming_Integers+48)(RSP)
	MOVD  R8, (Incoming_Integers+64)(RSP)
	FSTPD (F0, F1), (Incoming_Floats+0)(RSP)
	FSTPD (F2, F3), (Incoming_Floats+16)(RSP)
	FSTPD (F4, F5), (Incoming_Floats+32)(RSP)
	FSTPD (F6, F7), (Incoming_Floats+48)(RSP)
	MOVD  R9, Incoming_Stack(RSP)
	MRS   TPIDR_EL0, R9
	MOVD  R9, Incoming_Thread(RSP)
	MOVD  R16, Incoming_number(RSP)
	STP   (ZR, ZR), (Incoming_Results+Results_Integers)(RSP)
	STP   (ZR, ZR), (Incoming_Results+Results_Floats)(RSP)
	STP   (ZR, ZR), (Incoming_Results+Results_Floats+16)(RSP)

	// This is how cgo's own code calls Go: with the function, its argument, and no context.
	MOVD ·enteredFunction(SB), R0
	MOVD (R0), R0
	MOVD RSP, R1
	MOVD ZR, R3
	CALL crosscall2(SB)

	LDP   (Incoming_Results+Results_Integers)(RSP), (R0, R1)
	FLDPD (Incoming_Results+Results_Floats)(RSP), (F0, F1)
	FLDPD (Incoming_Results+Results_Floats+16)(RSP), (F2, F3)
	LDP   KEPT(RSP), (R27, R30)
	ADD   $FRAME, RSP
	RET

// func enterAddress() uintptr
TEXT ·enterAddress(SB), NOSPLIT, $0-8
	MOVD $enter<>(SB), R0
	MOVD R0, ret+0(FP)
	RET

// func CurrentThread() uintptr
TEXT ·CurrentThread(SB), NOSPLIT, $0-8
	MRS  TPIDR_EL0, R0
	MOVD R0, ret+0(FP)
	RET
