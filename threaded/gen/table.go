package main

import "github.com/fastjvm/fastjvm/internal/ir"

// A form is the Go code of one ir.Op. In it:
//
//	$0 … $3   the operands, with the kinds in `in`
//	$a $b $c  the immediates A, B and C as uint32; $A … $D as uint64
//	$T        the Go type in which the next Op wants a loaded value
//	$target   the closure that a branch goes to; $site the node's site
//	$slow     leaving for the slow path, which gets the operands
//	$rest     the four registers, when they hold nothing; $three is the first three
//	t, f, m   the thread, the frame and the heap's memory
//
// A kind is i (int32), l (int64), f, d, r (heap.Ref) or x (any 64 bits). A result
// of kind 4 or 8 is a load of that many bytes, typed by whatever consumes it.
type form struct {
	in, out string
	// provided is the condition for staying on the fast path.
	provided string
	// do is statements, and value the result, which may use what do declares. A line "provided
	// CONDITION" in do is like the field, and "provided CONDITION else STATEMENTS" leaves another way.
	do, value string
	// alone is set if the code calls a Go function. That gives a closure a Go frame, so it is never fused.
	alone bool
}

func pure(in, out, value string) form { return form{in: in, out: out, value: value} }

func divide(kind, operator string) form {
	return form{in: kind + kind, out: kind, provided: "$1 != 0", value: "$0 " + operator + " $1"}
}

// A place is a way to address memory, for the loads and stores that are made from it.
type place struct{ in, provided, pointer, address string }

const rawPointer = "anywhere(t, f, $site, $0, $1)"

var (
	field = place{"r", "$0 != 0", "m.At($0, $a)", "$0.Address() + heap.Address($a)"}
	raw   = place{"rl", "", rawPointer, "$0.Address() + heap.Address($1)"}
)

// element needs no test for null, whose length reads as zero.
func element(size string) place {
	return place{"ri", "uint64(uint32($1)) < uint64(uint32(m.Length($0)))",
		"unsafe.Add(m.At($0, 0), heap.ArrayBase+uint64(uint32($1))*" + size + ")", "heap.ElementAddress($0, $1)"}
}

func (p place) load(out, as string) form {
	value := "*(*" + as + ")(" + p.pointer + ")"
	if out == "i" {
		value = "int32(" + value + ")"
	}
	return form{in: p.in, out: out, provided: p.provided, value: value}
}

func (p place) last() string { return "$" + string(rune('0'+len(p.in))) }

func (p place) store(kind, as string) form {
	return form{in: p.in + kind, provided: p.provided, do: "*(*" + as + ")(" + p.pointer + ") = " + as + "(" + p.last() + ")"}
}

func (p place) storeRef() form {
	return form{in: p.in + "r", provided: p.provided, do: "m.StoreRef(" + p.address + ", " + p.last() + ")"}
}

const (
	superAtDepth   = "m.ShapeOf($0).Supers[$b%heap.DisplaySize]"
	interfaceTable = "m.ShapeOf($0).FindInterface(heap.ClassID($a), $b)"
	isOther        = "isInstance(m, $0, heap.ClassID($a))"

	outOfRange           = "uint32($0)-$a > $b"
	differenceOutOfRange = "uint64(int64($0)-int64($1))-$A > $B"

	// enter ends a call, once callee is known.
	enter = `next := f.Callee(int32($a))
		next.Header(callee.Locals).Set(f, &$site.Site)
		entry := entryOf(callee)
		provided entry != nil && t.Proceeds(next) else return t, next, rt.Value(callee.Address()), 0, 0, 0, enterSlowly
		return t, next, $three, restartAt(entry), nil`
	// leave ends a return. The result may overwrite the header, so that is read first.
	readHeader = "header := f.Header(int32($a))\ncaller, resume := header.Frame(), opAt(header.Site().Resume)\n"
	leave      = "return t, caller, $three, restartAt(resume), nil"
	chooseCase = `if $c != 0 {
			*m.Word(heap.Word($c).Plus(int(index)))++
		}
		return t, f, $rest, *(*op)(pointerAt($D + uint64(index)*8))`
)

func branch(in, notTaken string) form {
	return form{in: in, do: "provided " + notTaken + " else return t, f, $rest, $target"}
}

func countedBranch(in, notTaken string) form {
	const countTaken, countNotTaken = "*m.Word(heap.Word($c))++", "*m.Word(heap.Word($c).Plus(1))++"
	return form{in: in, do: "provided " + notTaken + " else " + countTaken + "; return t, f, $rest, $target\n" + countNotTaken}
}

var table = [ir.OpCount]form{
	ir.Slot:          pure("", "8", "*(*$T)(f.At(int32($a)))"),
	ir.Const:         pure("", "x", "rt.Value(int32($a))"),
	ir.WideConst:     pure("", "x", "rt.Value($A)"),
	ir.Cell:          pure("", "r", "*m.Cell(heap.Cell($a))"),
	ir.CurrentThread: pure("", "r", "t.Object()"),

	ir.Add: pure("xx", "x", "$0 + $1"),
	ir.Sub: pure("xx", "x", "$0 - $1"),
	ir.Mul: pure("xx", "x", "$0 * $1"),
	ir.And: pure("xx", "x", "$0 & $1"),
	ir.Or:  pure("xx", "x", "$0 | $1"),
	ir.Xor: pure("xx", "x", "$0 ^ $1"),
	ir.Neg: pure("x", "x", "-$0"),

	ir.ShlInt:   pure("ii", "i", "$0 << ($1 & 31)"),
	ir.ShrInt:   pure("ii", "i", "$0 >> ($1 & 31)"),
	ir.UshrInt:  pure("ii", "i", "int32(uint32($0) >> ($1 & 31))"),
	ir.ShlLong:  pure("li", "l", "$0 << ($1 & 63)"),
	ir.ShrLong:  pure("li", "l", "$0 >> ($1 & 63)"),
	ir.UshrLong: pure("xi", "x", "$0 >> ($1 & 63)"),

	ir.DivInt:   divide("i", "/"),
	ir.RemInt:   divide("i", "%"),
	ir.DivLong:  divide("l", "/"),
	ir.RemLong:  divide("l", "%"),
	ir.DivIntBy: pure("i", "i", "quotient($0, $B)"),
	ir.RemIntBy: pure("i", "i", "$0 - quotient($0, $B)*int32($a)"),

	ir.DivLongBy: pure("l", "l", "longQuotient($0, $B, $c)"),
	ir.RemLongBy: pure("l", "l", "$0 - longQuotient($0, $B, $c)*int64($A)"),

	// The conversion around a product stops Go from fusing it with an addition.
	ir.AddFloat:  pure("ff", "f", "$0 + $1"),
	ir.SubFloat:  pure("ff", "f", "$0 - $1"),
	ir.MulFloat:  pure("ff", "f", "float32($0 * $1)"),
	ir.DivFloat:  pure("ff", "f", "$0 / $1"),
	ir.NegFloat:  pure("f", "f", "-$0"),
	ir.AddDouble: pure("dd", "d", "$0 + $1"),
	ir.SubDouble: pure("dd", "d", "$0 - $1"),
	ir.MulDouble: pure("dd", "d", "float64($0 * $1)"),
	ir.DivDouble: pure("dd", "d", "$0 / $1"),
	ir.NegDouble: pure("d", "d", "-$0"),
	ir.RemDouble: {in: "dd", out: "d", value: "remainder($0, $1)", alone: true},

	ir.IntToLong:         pure("i", "l", "int64($0)"),
	ir.IntToByte:         pure("i", "i", "int32(int8($0))"),
	ir.IntToChar:         pure("i", "i", "int32(uint16($0))"),
	ir.IntToShort:        pure("i", "i", "int32(int16($0))"),
	ir.LongToFloat:       pure("l", "f", "float32($0)"),
	ir.LongToDouble:      pure("l", "d", "float64($0)"),
	ir.FloatToDouble:     pure("f", "d", "float64($0)"),
	ir.DoubleToFloat:     pure("d", "f", "float32($0)"),
	ir.DoubleToInt:       pure("d", "i", "rt.DoubleToInt($0)"),
	ir.DoubleToLong:      pure("d", "l", "rt.DoubleToLong($0)"),
	ir.Retype:            pure("x", "x", "$0"),
	ir.CompareLong:       pure("ll", "i", "bit($0 > $1) - bit($0 < $1)"),
	ir.CompareDoubleLow:  pure("dd", "i", "bit($0 > $1) + bit($0 >= $1) - 1"),
	ir.CompareDoubleHigh: pure("dd", "i", "1 - bit($0 < $1) - bit($0 <= $1)"),

	ir.MinInt:        pure("ii", "i", "min($0, $1)"),
	ir.MaxInt:        pure("ii", "i", "max($0, $1)"),
	ir.MinLong:       pure("ll", "l", "min($0, $1)"),
	ir.MaxLong:       pure("ll", "l", "max($0, $1)"),
	ir.AbsInt:        pure("i", "i", "max($0, -$0)"),
	ir.AbsLong:       pure("l", "l", "max($0, -$0)"),
	ir.RotateInt:     pure("ii", "i", "int32(bits.RotateLeft32(uint32($0), int($1)))"),
	ir.RotateLong:    pure("li", "l", "int64(bits.RotateLeft64(uint64($0), int($1)))"),
	ir.MultiplyHigh:  pure("ll", "l", "multiplyHigh($0, $1)"),
	ir.Sqrt:          pure("d", "d", "math.Sqrt($0)"),
	ir.LeadingZeros:  pure("l", "i", "int32(bits.LeadingZeros64(uint64($0)))"),
	ir.TrailingZeros: pure("l", "i", "int32(bits.TrailingZeros64(uint64($0)))"),
	ir.ReverseBytes:  pure("l", "l", "int64(bits.ReverseBytes64(uint64($0)))"),
	// Go calls a function for these three if the processor lacks the instruction.
	ir.Floor:    {in: "d", out: "d", value: "math.Floor($0)", alone: true},
	ir.Ceil:     {in: "d", out: "d", value: "math.Ceil($0)", alone: true},
	ir.BitCount: {in: "l", out: "i", value: "int32(bits.OnesCount64(uint64($0)))", alone: true},

	ir.SameBytes: {in: "rr", out: "i", alone: true,
		value: "bit(string(heap.Elements[byte](m, $0)) == string(heap.Elements[byte](m, $1)))"},
	ir.IdentityHash: {in: "r", out: "i", value: "t.IdentityHash($0)", alone: true},

	ir.GetField8:   field.load("i", "int8"),
	ir.GetField16:  field.load("i", "int16"),
	ir.GetFieldU16: field.load("i", "uint16"),
	ir.GetField32:  field.load("4", "$T"),
	ir.GetField64:  field.load("8", "$T"),
	ir.PutField8:   field.store("i", "int8"),
	ir.PutField16:  field.store("i", "int16"),
	ir.PutField32:  field.store("i", "int32"),
	ir.PutField64:  field.store("l", "int64"),
	ir.PutFieldRef: field.storeRef(),

	ir.Length:        {in: "r", out: "i", provided: "$0 != 0", value: "m.Length($0)"},
	ir.GetElement8:   element("1").load("i", "int8"),
	ir.GetElement16:  element("2").load("i", "int16"),
	ir.GetElementU16: element("2").load("i", "uint16"),
	ir.GetElement32:  element("4").load("4", "$T"),
	ir.GetElement64:  element("8").load("8", "$T"),
	ir.PutElement8: {in: "rii", provided: element("1").provided,
		do: "*(*int8)(" + element("1").pointer + ") = int8($2 & (bit(m.ClassOf($0) == heap.ClassID($a)) - 1 | 1))"},
	ir.PutElement16: element("2").store("i", "int16"),
	ir.PutElement32: element("4").store("i", "int32"),
	ir.PutElement64: element("8").store("l", "int64"),
	ir.PutElementRef: {in: "rir", do: element("4").storeRef().do,
		provided: element("4").provided + " && (plainlyExtends(m, m.ClassOf($2), m.ShapeOf($0).Element) || $2 == 0)"},

	ir.Load8:    raw.load("i", "int8"),
	ir.Load16:   raw.load("i", "int16"),
	ir.LoadU16:  raw.load("i", "uint16"),
	ir.Load32:   raw.load("4", "$T"),
	ir.Load64:   raw.load("8", "$T"),
	ir.Store8:   raw.store("i", "int8"),
	ir.Store16:  raw.store("i", "int16"),
	ir.Store32:  raw.store("i", "int32"),
	ir.Store64:  raw.store("l", "int64"),
	ir.StoreRef: raw.storeRef(),

	ir.LoadVolatile32:      pure("rl", "i", "atomic.LoadInt32((*int32)("+rawPointer+"))"),
	ir.LoadVolatile64:      pure("rl", "l", "atomic.LoadInt64((*int64)("+rawPointer+"))"),
	ir.LoadVolatileNarrow:  {in: "rl", out: "x", value: "rt.LoadVolatileAt(" + rawPointer + ", classfile.Type($a))", alone: true},
	ir.StoreVolatile32:     {in: "rli", do: "atomic.StoreInt32((*int32)(" + rawPointer + "), $2)"},
	ir.StoreVolatile64:     {in: "rll", do: "atomic.StoreInt64((*int64)(" + rawPointer + "), $2)"},
	ir.StoreVolatileRef:    {in: "rlr", do: "m.SwapRef(" + raw.address + ", $2)"},
	ir.StoreVolatileNarrow: {in: "rlx", do: "rt.StoreVolatileAt(" + rawPointer + ", classfile.Type($a), $2)", alone: true},
	ir.CompareAndSet32:     pure("rlii", "i", "bit(atomic.CompareAndSwapInt32((*int32)("+rawPointer+"), $2, $3))"),
	ir.CompareAndSet64:     pure("rlll", "i", "bit(atomic.CompareAndSwapInt64((*int64)("+rawPointer+"), $2, $3))"),
	ir.CompareAndSetRef:    pure("rlrr", "i", "bit(m.CompareAndSwapRef("+raw.address+", $2, $3))"),
	ir.GetAndAdd32:         pure("rli", "i", "atomic.AddInt32((*int32)("+rawPointer+"), $2) - $2"),
	ir.GetAndAdd64:         pure("rll", "l", "atomic.AddInt64((*int64)("+rawPointer+"), $2) - $2"),

	ir.ClassOf:       pure("r", "i", "int32(m.ClassOf($0))"),
	ir.HasMethod:     pure("r", "i", "bit($0 != 0 && *m.ShapeOf($0).VirtualMethod($a) == uintptr($B))"),
	ir.MirrorOf:      {in: "r", out: "r", provided: "*m.Cell(m.ShapeOf($0).Mirror) != 0", value: "*m.Cell(m.ShapeOf($0).Mirror)"},
	ir.IsClass:       pure("r", "i", "bit("+superAtDepth+" == heap.ClassID($a))"),
	ir.IsInterface:   pure("r", "i", "bit("+interfaceTable+" != 0)"),
	ir.IsExactly:     pure("r", "i", "bit(m.ClassOf($0) == heap.ClassID($a))"),
	ir.IsOther:       {in: "r", out: "i", value: "bit(" + isOther + ")", alone: true},
	ir.CastClass:     {in: "r", out: "r", provided: superAtDepth + " == heap.ClassID($a) || $0 == 0", value: "$0"},
	ir.CastInterface: {in: "r", out: "r", provided: interfaceTable + " != 0 || $0 == 0", value: "$0"},
	ir.CastExactly:   {in: "r", out: "r", provided: "m.ClassOf($0) == heap.ClassID($a) || $0 == 0", value: "$0"},
	ir.CastOther:     {in: "r", out: "r", provided: "$0 == 0 || " + isOther, value: "$0", alone: true},

	ir.New: {out: "r", do: `r := t.Buffer.Allocate(uint64($b))
		provided r != 0
		m.InitObject(r, heap.ClassID($a))`, value: "r"},
	// A negative length, taken as unsigned, needs more room than any buffer has.
	ir.NewArray: {in: "i", out: "r",
		do: `r := t.Buffer.Allocate((uint64(uint32($0))<<($b&3) + heap.ArrayBase + heap.Alignment - 1) &^ (heap.Alignment - 1))
		provided r != 0
		m.InitArray(r, heap.ClassID($a), $0)`, value: "r"},
	ir.NewMultiArray: {do: "$slow", alone: true},

	ir.Set:            {in: "x", do: "*f.Slot(int32($a)) = $0"},
	ir.Keep:           {in: "x", out: "x", do: "*f.Slot(int32($a)) = $0", value: "$0"},
	ir.Increment:      {do: "*f.Slot(int32($a)) += rt.Value(int32($b))"},
	ir.Discard:        {in: "x", do: "_ = $0"},
	ir.CheckNull:      {in: "r", provided: "$0 != 0"},
	ir.CheckInterface: {in: "r", provided: interfaceTable + " != 0"},
	ir.Initialize:     {provided: "(*atomic.Bool)(pointerAt($A)).Load()"},
	ir.Construct:      {in: "r", provided: "!loader.ClassOf(m.ShapeOf($0)).HasFinalizer"},
	ir.Lock:           {in: "r", provided: "$0 != 0 && t.TryLock($0)"},
	ir.Unlock:         {in: "r", provided: "t.TryUnlock($0)"},
	ir.Track:          {in: "r", provided: "false"},
	ir.Poll:           {provided: "t.Proceeds(f)"},

	ir.If:               branch("i", outOfRange),
	ir.IfCompare:        branch("ii", differenceOutOfRange),
	ir.CountedIf:        countedBranch("i", outOfRange),
	ir.CountedIfCompare: countedBranch("ii", differenceOutOfRange),
	ir.TableSwitch:      {in: "i", do: "index := min(uint32($0)-$a, $b)\n" + chooseCase},
	ir.LookupSwitch:     {in: "i", do: "index := findKey($D+uint64($b)*8+8, $b, $0)\n" + chooseCase},

	ir.Call:        {do: "callee := (*loader.Method)(pointerAt($B))\n" + enter},
	ir.CallVirtual: {in: "r", provided: "$0 != 0", do: "callee := loader.MethodIn(m.ShapeOf($0).VirtualMethod($b))\n" + enter},
	ir.CallInterface: {in: "r", do: `shape := m.ShapeOf($0)
		methods := shape.FindInterface(heap.ClassID($b), $c&0xFFFF)
		provided methods != 0
		callee := loader.MethodIn(shape.InterfaceMethod(methods, $c>>16))
		provided callee != nil
		` + enter},
	ir.Return:     {in: "x", do: readHeader + "*f.Slot(0) = $0\n" + leave},
	ir.ReturnVoid: {do: readHeader + leave},
	ir.Throw:      {in: "r", do: "$slow"},

	ir.CountEntry: {provided: "count(m, $a) < $b"},
	ir.CountLoop:  {provided: "count(m, $a) < $b && t.Proceeds(f)"},
	ir.NoteReceiver: {in: "r", out: "r", value: "$0",
		do: "(*feedback.Receivers)(unsafe.Pointer(m.Word(heap.Word($a)))).Note(m.ClassOf($0))"},
	ir.Leave: {do: "$slow", alone: true},
}
