package classfile

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func codeOf(ops ...Opcode) *Code {
	code := &Code{}
	for _, op := range ops {
		code.Bytes = append(code.Bytes, byte(op))
	}
	return code
}

func TestEachCallGetsItsOwnCopy(t *testing.T) {
	code := codeOf(Jsr, 0, 7, Jsr, 0, 4, Return, Astore0, Nop, Ret, 0, Athrow)
	code.Handlers = []Handler{{Start: 8, End: 9, Target: 11}}
	if err := ExpandSubroutines(code, &Pool{}); err != nil {
		t.Fatal(err)
	}
	var path []int
	protected := 0
	for bci := 0; Opcode(code.Bytes[bci]) != Return; {
		path = append(path, code.Origin(bci))
		covered := slices.ContainsFunc(code.Handlers, func(h Handler) bool { return h.Covers(bci) && code.Origin(int(h.Target)) == 11 })
		if covered {
			protected++
		}
		if in := Decode(code.Bytes, bci); in.Op == Goto {
			bci = in.A
		} else {
			bci = in.Next
		}
	}
	if path = slices.Compact(path); !slices.Equal(path, []int{0, 7, 8, 9, 3, 7, 8, 9}) || protected != 2 {
		t.Errorf("the copies of %v ran, %d of them protected", path, protected)
	}
}

func TestCodeWithoutSubroutinesIsKept(t *testing.T) {
	code := codeOf(Bipush, Jsr, Ireturn)
	if err := ExpandSubroutines(code, &Pool{}); err != nil || code.Origins != nil || len(code.Bytes) != 3 {
		t.Errorf("got %v, %v", code, err)
	}
}

func TestBadSubroutines(t *testing.T) {
	// Each level calls the next one twice, so the copies double.
	doubling := []Opcode{Jsr, 0, 4, Return}
	for level := range Opcode(40) {
		doubling = append(doubling, Astore, level, Jsr, 0, 8, Jsr, 0, 5, Ret, level)
	}
	for want, code := range map[string]*Code{
		"limit of 65535 bytes":            codeOf(append(doubling, Astore, 40, Ret, 40)...),
		"Recursive":                       codeOf(Jsr, 0, 4, Return, Astore0, Jsr, 0xFF, 0xFF, Ret, 0),
		"does not contain return address": codeOf(Jsr, 0, 4, Return, Astore0, Ret, 1),
		"Falling off":                     codeOf(Goto, 0, 6, Astore0, Ret, 0, Jsr, 0xFF, 0xFD),
		"Illegal target":                  codeOf(Jsr, 0, 1, Return),
		"Bad instruction":                 codeOf(Jsr, 0),
	} {
		if err := ExpandSubroutines(code, &Pool{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRandomCodeExpandsOrIsRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	expanded := 0
	for range 20000 {
		code, length := codeOf(), 2+random.IntN(8)
		for i := range length {
			offset := 3 * (random.IntN(length) - i)
			high, low := Opcode(offset>>8), Opcode(offset)
			choices := [][]Opcode{{Jsr, high, low}, {Goto, high, low}, {Ifeq, high, low}, {Astore, low & 1, Nop},
				{Ret, low & 1, Nop}, {Dup, Swap, Pop}, {Return, Nop, Nop}, {Opcode(random.Int()), high, low}}
			code.Bytes = append(code.Bytes, codeOf(choices[random.IntN(len(choices))]...).Bytes...)
		}
		code.Handlers = []Handler{{End: 3, Target: int32(3 * random.IntN(length))}}
		before := slices.Clone(code.Bytes)
		if ExpandSubroutines(code, &Pool{}) != nil || code.Origins == nil {
			continue
		}
		expanded++
		if err := code.CheckInstructions(); err != nil || len(code.Origins) != len(code.Bytes) {
			t.Fatalf("% x became % x: %v", before, code.Bytes, err)
		}
		for _, in := range Instructions(code.Bytes) {
			if in.Op == Jsr || in.Op == Ret {
				t.Fatalf("% x still has %v", before, in.Op)
			}
		}
	}
	if expanded < 1000 {
		t.Errorf("only %d were expanded", expanded)
	}
}
