package amd64

import (
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// The vector registers of a scan.
const (
	hits = xmm0 + iota
	moreHits
	pattern
	otherPattern
)

// Scan's last vector ends where the bytes do.
func (a *assembler) Scan(s Search) {
	const offset, last = r10, r12
	long, found, done := a.NewLabel(), a.NewLabel(), a.NewLabel()
	// findInLast drops the bits that come before the offset, and sets one for the end.
	findInLast := func(width Size) {
		a.find(s, width, last)
		a.Arithmetic(Sub, Bits32, Direct(last), Direct(offset))
		a.unary(negate, Bits32, Direct(last))
		a.vex(shrx, Bits32, rax, last, Direct(rax))
		a.LoadValue(last, Direct(s.Count), ssa.Int)
		a.Arithmetic(Sub, Bits32, Direct(last), Direct(offset))
		a.op(setBit, Bits64, last, Direct(rax))
	}
	a.Arithmetic(Xor, Bits32, Direct(offset), Direct(offset))
	a.Arithmetic(cmp, Bits64, Direct(s.Count), Immediate(vectorSize))
	a.Hop(Above, long)
	a.loadPatterns(s, Bits128)
	a.op(lea, Bits64, last, At(s.Count, -vectorSize))
	findInLast(Bits128)
	a.op(tzcnt, Bits32, rax, Direct(rax))
	a.Jump(Always, done)

	a.Bind(long)
	a.loadPatterns(s, Bits256)
	a.op(lea, Bits64, last, At(s.Count, -wideVectorSize))
	isAtLast := a.NewLabel()
	a.op(test, Bits64, last, Direct(last))
	a.Hop(LessOrEqual, isAtLast)
	again := a.Here()
	a.find(s, Bits256, offset)
	a.op(test, Bits32, rax, Direct(rax))
	a.Hop(NotEqual, found)
	a.Arithmetic(Add, Bits64, Direct(offset), Immediate(wideVectorSize))
	a.Arithmetic(cmp, Bits64, Direct(offset), Direct(last))
	a.Hop(Less, again)
	a.Bind(isAtLast)
	findInLast(Bits256)
	a.Bind(found)
	a.op(tzcnt, Bits64, rax, Direct(rax))
	a.Arithmetic(Add, Bits64, Direct(rax), Direct(offset))
	a.raw(vzeroupper)
	a.Bind(done)
}

func (a *assembler) loadPatterns(s Search, width Size) {
	switch s.For {
	case Char:
		a.vex(integerToXMM, Bits32, pattern, unused, s.First)
		a.vex(broadcasts[s.Size], width, pattern, unused, Direct(pattern))
	case Ends:
		a.vex(broadcasts[Bits8], width, pattern, unused, s.First)
		a.vex(broadcasts[Bits8], width, otherPattern, unused, s.Last)
	}
}

// find sets a bit in EAX for each hit in the vector at an offset.
func (a *assembler) find(s Search, width Size, offset Register) {
	x, y := Indexed(s.X, offset, 0, 0), Indexed(s.Y, offset, 0, 0)
	switch s.For {
	case Difference:
		a.vex(loadVector, width, hits, unused, x)
		a.vex(equalBytes, width, hits, hits, y)
	case NegativeByte:
		a.vex(loadVector, width, hits, unused, x)
	case Char:
		a.vex([...]opcode{equalBytes, equalChars}[s.Size], width, hits, pattern, x)
	case Ends:
		a.vex(equalBytes, width, hits, pattern, x)
		a.vex(equalBytes, width, moreHits, otherPattern, y)
		a.vex(andVector, width, hits, hits, Direct(moreHits))
	}
	a.vex(signsOfBytes, width, rax, unused, Direct(hits))
	if s.For == Difference {
		a.unary(not, Bits32, Direct(rax))
	}
}
