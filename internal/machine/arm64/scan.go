package arm64

import (
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// The vector registers of a scan.
const (
	hits = Float0 + iota
	moreHits
	pattern
	otherPattern
)

// hitShift is the logarithm of the bits that stand for each byte in a mask of hits.
const hitShift = 2

// Scan's last vector ends where the bytes do.
func (a *assembler) Scan(s Search) {
	const offset, last = Temp1, Temp2
	isAtLast, found := a.NewLabel(), a.NewLabel()
	a.loadPatterns(s)
	a.LoadNumber(offset, 0)
	a.operate(subs, Bits64, last, s.Count, Immediate(vectorSize))
	a.Jump(LessOrEqual, isAtLast)
	again := a.Here()
	a.find(s, offset)
	a.jumpOn(cbnz, Bits64, Result, found)
	a.addNumber(Bits64, offset, offset, vectorSize)
	a.Compare(Bits64, Direct(offset), Direct(last))
	a.Jump(Less, again)

	a.Bind(isAtLast)
	a.find(s, last)
	const seen = last // the bits for bytes before the offset
	a.three(sub.in(Bits64), seen, offset, last)
	a.Shift(Shl, Bits64, seen, Direct(seen), Immediate(hitShift))
	a.Shift(Shr, Bits64, Result, Direct(Result), Direct(seen))
	a.Bind(found)
	a.TrailingZeros(Result) // which gives 64 for zero
	a.Shift(Shr, Bits64, Result, Direct(Result), Immediate(hitShift))
	a.three(add.in(Bits64), Result, Result, offset)
	a.integerOperation(ssa.Min, Bits64, Result, Result, Direct(s.Count))
}

func (a *assembler) loadPatterns(s Search) {
	if s.For == Char || s.For == Ends {
		a.Broadcast(Lanes{Size: s.Size}, pattern, a.inRegister(s.Size, s.First, value))
	}
	if s.For == Ends {
		a.Broadcast(Lanes{Size: s.Size}, otherPattern, a.inRegister(s.Size, s.Last, value))
	}
}

// find sets four bits in Result for each hit in the vector at an offset.
func (a *assembler) find(s Search, offset Register) {
	a.LoadVector(vectorSize, hits, Indexed(s.X, offset, 0, 0))
	if s.For == Difference || s.For == Ends {
		a.LoadVector(vectorSize, moreHits, Indexed(s.Y, offset, 0, 0))
	}
	switch s.For {
	case Difference:
		a.three(cmeq, hits, hits, moreHits)
		a.two(notVector, hits, hits)
	case NegativeByte:
		a.two(cmltZero, hits, hits)
	case Char:
		a.three(cmeq.onLanes(s.Size), hits, hits, pattern)
	case Ends:
		a.three(cmeq, hits, hits, pattern)
		a.three(cmeq, moreHits, moreHits, otherPattern)
		a.three(andVector, hits, hits, moreHits)
	}
	const middleOfEachPair = (16 - 4) << 16
	a.two(shrn|middleOfEachPair, hits, hits)
	a.LoadValue(Result, Direct(hits), ssa.Long)
}
