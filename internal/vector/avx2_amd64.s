#include "textflag.h"

// In every routine SI is the source, DI the destination, AX the index and CX the end of the last whole block.

#define BEGIN \
	ANDQ $~15, CX; \
	XORL AX, AX

#define NEXT(label) \
	ADDQ $16, AX; \
	CMPQ AX, CX;  \
	JB   label

#define BEGIN_WIDE \
	ANDQ $~31, CX; \
	XORL AX, AX

#define NEXT_WIDE(label) \
	ADDQ $32, AX; \
	CMPQ AX, CX;  \
	JB   label

// SPLAT repeats four bytes all over the register Y, whose lower half is X.
#define SPLAT(bytes, X, Y) \
	MOVL         $bytes, DX; \
	VMOVD        DX, X;      \
	VPBROADCASTD X, Y

// HASH keeps the lanes in Y0 and Y1. LOAD widens 8 elements of SIZE bytes. The factor is 31 to the 16th.
#define HASH(LOAD, SIZE) \
	SPLAT(0x50a9de01, X2, Y2);             \
	VMOVDQU      (DI), Y0;                 \
	VMOVDQU      32(DI), Y1;               \
loop:                                          \
	LOAD         (SI)(AX*SIZE), Y3;        \
	LOAD         (8*SIZE)(SI)(AX*SIZE), Y4; \
	VPMULLD      Y2, Y0, Y0;               \
	VPMULLD      Y2, Y1, Y1;               \
	VPADDD       Y3, Y0, Y0;               \
	VPADDD       Y4, Y1, Y1;               \
	NEXT(loop);                            \
	VMOVDQU      Y0, (DI);                 \
	VMOVDQU      Y1, 32(DI);               \
	VZEROUPPER

TEXT ·hashBytesAVX2(SB), NOSPLIT, $0-40
	MOVQ lanes+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), CX
	BEGIN
	HASH(VPMOVZXBD, 1)
	MOVQ AX, ret+32(FP)
	RET

TEXT ·hashCharsAVX2(SB), NOSPLIT, $0-40
	MOVQ lanes+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), CX
	BEGIN
	HASH(VPMOVZXWD, 2)
	MOVQ AX, ret+32(FP)
	RET

TEXT ·hashSignedBytesAVX2(SB), NOSPLIT, $0-40
	MOVQ lanes+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), CX
	BEGIN
	HASH(VPMOVSXBD, 1)
	MOVQ AX, ret+32(FP)
	RET

TEXT ·hashIntsAVX2(SB), NOSPLIT, $0-40
	MOVQ lanes+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), CX
	BEGIN
	HASH(VMOVDQU, 4)
	MOVQ AX, ret+32(FP)
	RET

TEXT ·widenAVX2(SB), NOSPLIT, $0-56
	MOVQ to_base+0(FP), DI
	MOVQ from_base+24(FP), SI
	MOVQ from_len+32(FP), CX
	BEGIN

loop:
	VPMOVZXBW (SI)(AX*1), Y0
	VMOVDQU   Y0, (DI)(AX*2)
	NEXT(loop)
	VZEROUPPER
	MOVQ      AX, ret+48(FP)
	RET

TEXT ·narrowAVX2(SB), NOSPLIT, $0-64
	MOVQ         to_base+0(FP), DI
	MOVQ         from_base+24(FP), SI
	MOVQ         from_len+32(FP), CX
	MOVWLZX      forbidden+48(FP), DX
	VMOVD        DX, X2
	VPBROADCASTW X2, Y2
	BEGIN

loop:
	VMOVDQU      (SI)(AX*2), Y0
	VPTEST       Y2, Y0
	JNZ          done
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	VMOVDQU      X0, (DI)(AX*1)
	NEXT(loop)

done:
	VZEROUPPER
	MOVQ AX, ret+56(FP)
	RET

TEXT ·skipOthersAVX2(SB), NOSPLIT, $0-40
	MOVQ         s_base+0(FP), SI
	MOVQ         s_len+8(FP), CX
	MOVWLZX      c+24(FP), DX
	VMOVD        DX, X2
	VPBROADCASTW X2, Y2
	BEGIN

loop:
	VPCMPEQW (SI)(AX*2), Y2, Y0
	VPTEST   Y0, Y0
	JNZ      done
	NEXT(loop)

done:
	VZEROUPPER
	MOVQ AX, ret+32(FP)
	RET

TEXT ·skipASCIIAVX2(SB), NOSPLIT, $0-32
	MOVQ s_base+0(FP), SI
	MOVQ s_len+8(FP), CX
	BEGIN_WIDE

loop:
	VMOVDQU   (SI)(AX*1), Y0
	VPMOVMSKB Y0, DX
	TESTL     DX, DX
	JNZ       done
	NEXT_WIDE(loop)

done:
	VZEROUPPER
	MOVQ AX, ret+24(FP)
	RET

DATA countdown<>+0(SB)/8, $0x191a1b1c1d1e1f20
DATA countdown<>+8(SB)/8, $0x1112131415161718
DATA countdown<>+16(SB)/8, $0x090a0b0c0d0e0f10
DATA countdown<>+24(SB)/8, $0x0102030405060708
GLOBL countdown<>(SB), RODATA|NOPTR, $32

TEXT ·sumsAVX2(SB), NOSPLIT, $0-40
	MOVQ    lanes+0(FP), DI
	MOVQ    s_base+8(FP), SI
	MOVQ    s_len+16(FP), CX
	VPXOR   Y0, Y0, Y0
	VPXOR   Y1, Y1, Y1
	VPXOR   Y2, Y2, Y2
	VPXOR   Y5, Y5, Y5
	VMOVDQU countdown<>(SB), Y6
	SPLAT(0x00010001, X7, Y7)
	BEGIN_WIDE

loop:
	VMOVDQU    (SI)(AX*1), Y3
	VPADDQ     Y0, Y1, Y1
	VPSADBW    Y5, Y3, Y4
	VPADDQ     Y4, Y0, Y0
	VPMADDUBSW Y6, Y3, Y3
	VPMADDWD   Y7, Y3, Y3
	VPADDD     Y3, Y2, Y2
	NEXT_WIDE(loop)
	VMOVDQU    Y0, (DI)
	VMOVDQU    Y1, 32(DI)
	VMOVDQU    Y2, 64(DI)
	VZEROUPPER
	MOVQ       AX, ret+32(FP)
	RET

TEXT ·translateAVX2(SB), NOSPLIT, $0-40
	MOVQ         s_base+0(FP), SI
	MOVQ         s_len+8(FP), CX
	LEAQ         first+24(FP), DX
	VPBROADCASTB (DX), Y3
	LEAQ         span+25(FP), DX
	VPBROADCASTB (DX), Y4
	LEAQ         offset+26(FP), DX
	VPBROADCASTB (DX), Y5
	BEGIN_WIDE

loop:
	VMOVDQU  (SI)(AX*1), Y0
	VPSUBB   Y3, Y0, Y1
	VPMINUB  Y4, Y1, Y2
	VPCMPEQB Y1, Y2, Y1
	VPAND    Y5, Y1, Y1
	VPADDB   Y1, Y0, Y0
	VMOVDQU  Y0, (SI)(AX*1)
	NEXT_WIDE(loop)
	VZEROUPPER
	MOVQ     AX, ret+32(FP)
	RET

DATA indexes<>+0(SB)/8, $0x0706050403020100
DATA indexes<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL indexes<>(SB), RODATA|NOPTR, $16

TEXT ·swapBytesAVX2(SB), NOSPLIT, $0-40
	MOVQ           s_base+0(FP), SI
	MOVQ           s_len+8(FP), CX
	LEAQ           mask+24(FP), DX
	VPBROADCASTB   (DX), Y1
	VBROADCASTI128 indexes<>(SB), Y2
	VPXOR          Y2, Y1, Y1
	BEGIN_WIDE

loop:
	VMOVDQU (SI)(AX*1), Y0
	VPSHUFB Y1, Y0, Y0
	VMOVDQU Y0, (SI)(AX*1)
	NEXT_WIDE(loop)
	VZEROUPPER
	MOVQ    AX, ret+32(FP)
	RET

// spread turns each group a b c into b a c b, so that each 16-bit word holds two of its values whole.
DATA spread<>+0(SB)/8, $0x0405030401020001
DATA spread<>+8(SB)/8, $0x0a0b090a07080607
GLOBL spread<>(SB), RODATA|NOPTR, $16

// The method is Wojciech Muła's: multiplications shift the words by different distances.
TEXT ·encodeBase64AVX2(SB), NOSPLIT, $0-64
	MOVQ           to_base+0(FP), DI
	MOVQ           to_len+8(FP), CX
	MOVQ           from_base+24(FP), SI
	MOVQ           offsets+48(FP), DX
	VBROADCASTI128 (DX), Y2
	VBROADCASTI128 spread<>(SB), Y3
	SPLAT(0x0fc0fc00, X4, Y4) // the first and third values
	SPLAT(0x04000040, X5, Y5) // right by 10 and by 6
	SPLAT(0x003f03f0, X6, Y6) // the second and fourth
	SPLAT(0x01000010, X7, Y7) // left by 4 and by 8
	SPLAT(0x19191919, X8, Y8) // the value of Z
	SPLAT(0x33333333, X9, Y9) // the value of z
	BEGIN_WIDE

loop:
	VMOVDQU     (SI), X0
	VINSERTI128 $1, 12(SI), Y0, Y0
	ADDQ        $24, SI
	VPSHUFB     Y3, Y0, Y0
	VPAND       Y4, Y0, Y1
	VPMULHUW    Y5, Y1, Y1
	VPAND       Y6, Y0, Y0
	VPMULLW     Y7, Y0, Y0
	VPOR        Y1, Y0, Y0
	VPSUBUSB    Y9, Y0, Y1
	VPCMPGTB    Y8, Y0, Y10
	VPSUBB      Y10, Y1, Y1
	VPSHUFB     Y1, Y2, Y1
	VPADDB      Y1, Y0, Y0
	VMOVDQU     Y0, (DI)(AX*1)
	NEXT_WIDE(loop)
	VZEROUPPER
	MOVQ        AX, ret+56(FP)
	RET

// gather takes the low three bytes of each 32-bit word, highest first.
DATA gather<>+0(SB)/8, $0x090a040506000102
DATA gather<>+8(SB)/8, $0x808080800c0d0e08
GLOBL gather<>(SB), RODATA|NOPTR, $16

// LOOK_UP moves Y0 on to the next 16 characters, whose values are in ROW, and adds those to Y1.
// Adding 0x70 sets the top bit of every other index, for which VPSHUFB gives zero.
#define LOOK_UP(ROW) \
	VPSUBB   Y9, Y0, Y0;  \
	VPADDUSB Y10, Y0, Y2; \
	VPSHUFB  Y2, ROW, Y2; \
	VPOR     Y2, Y1, Y1

TEXT ·decodeBase64AVX2(SB), NOSPLIT, $0-64
	MOVQ           to_base+0(FP), DI
	MOVQ           from_base+24(FP), SI
	MOVQ           from_len+32(FP), CX
	MOVQ           values+48(FP), DX
	VBROADCASTI128 0x20(DX), Y3
	VBROADCASTI128 0x30(DX), Y4
	VBROADCASTI128 0x40(DX), Y5
	VBROADCASTI128 0x50(DX), Y6
	VBROADCASTI128 0x60(DX), Y7
	VBROADCASTI128 0x70(DX), Y8
	SPLAT(0x10101010, X9, Y9)
	SPLAT(0x70707070, X10, Y10)
	SPLAT(0x3f3f3f3f, X11, Y11)
	SPLAT(0x01400140, X12, Y12) // joins two values
	SPLAT(0x00011000, X13, Y13) // joins two pairs
	VBROADCASTI128 gather<>(SB), Y14
	BEGIN_WIDE

loop:
	VMOVDQU      (SI)(AX*1), Y0
	VPSUBB       Y9, Y0, Y0
	VPXOR        Y1, Y1, Y1
	LOOK_UP(Y3)
	LOOK_UP(Y4)
	LOOK_UP(Y5)
	LOOK_UP(Y6)
	LOOK_UP(Y7)
	LOOK_UP(Y8)
	VPMOVMSKB    Y1, DX
	INCL         DX
	JNZ          done
	VPAND        Y11, Y1, Y1
	VPMADDUBSW   Y12, Y1, Y1
	VPMADDWD     Y13, Y1, Y1
	VPSHUFB      Y14, Y1, Y1
	VMOVDQU      X1, (DI)
	VEXTRACTI128 $1, Y1, X1
	VMOVQ        X1, 12(DI)
	VPEXTRD      $2, X1, 20(DI)
	ADDQ         $24, DI
	NEXT_WIDE(loop)

done:
	VZEROUPPER
	MOVQ AX, ret+56(FP)
	RET
