package randomjava

import (
	"fmt"
	"strings"
)

// anyValue returns an expression of a primitive type whose value changes with each call, and is often an edge.
func anyValue(t javaType) string {
	switch {
	case t == booleanType:
		return "(noise() < 0)"
	case t.isFloating():
		return convert(doubleType, t, "anyDouble()")
	case t == longType:
		return "anyLong()"
	}
	return convert(intType, t, "anyInt()")
}

// arithmeticWork has two operands of each wide type, with names such as intX and intY. Every result reaches the checksum.
func (g *generator) arithmeticWork() string {
	var code []string
	for _, t := range []javaType{intType, longType, floatType, doubleType} {
		code = append(code, fmt.Sprintf("%s %[1]sX = %s, %[1]sY = tick %% 5 == 0 ? %[1]sX : %[2]s;", t, anyValue(t)))
	}
	return lines(append(code, several(g.between(12, 20), func() string {
		whole, number := pick(g, intType, longType), pick(g, intType, longType, floatType, doubleType)
		return g.choose(
			rule{5, func() string { return g.constantDivision(whole) }},
			rule{6, func() string { return g.rangeTest(whole) }},
			rule{4, func() string { return g.selection(number) }},
			rule{5, func() string { return g.intrinsic(number) }},
			rule{1, g.wideSwitch})
	})...)...)
}

func (g *generator) constantDivision(t javaType) string {
	power := fmt.Sprintf("((%s) 1 << %d)", t, g.between(1, 63))
	divisor := pick(g, g.constant(t), fmt.Sprint(g.between(2, 1000)), fmt.Sprint(g.between(2, 25)), power, power+" + 1", power+" - 1")
	divisor = fmt.Sprintf("(%s(%s == 0 ? 7 : %[2]s))", pick(g, "", "", "-"), divisor)
	// A wrong multiplier shows first beside the largest multiples of the divisor.
	nearMultiple := fmt.Sprintf("(%s.%s / %s * %[3]s + intY %% 2)", t.boxed(), pick(g, "MAX_VALUE", "MIN_VALUE"), divisor)
	x := t.name() + "X"
	dividend := pick(g, x, x, nearMultiple, "("+x+" >>> 1)", "((char) "+x+")")
	const quotientAndRemainder = "mix(%s / %s); mix(%[1]s %% %[2]s);"
	return fmt.Sprintf(pick(g, quotientAndRemainder, quotientAndRemainder, quotientAndRemainder,
		"mix(%s %% %s == 0);", "mix(%s * %s);", "mix(Math.floorDiv(%s, %s)); mix(Math.floorMod(%[1]s, %[2]s));"), dividend, divisor)
}

// rangeTest narrows a value, changes it in a way that may overflow, and compares it with what becomes of one of its bounds.
func (g *generator) rangeTest(t javaType) string {
	x, n, k := t.name()+"X", g.between(1, 20), g.constant(t)
	least, greatest := t.boxed().name()+".MIN_VALUE", t.boxed().name()+".MAX_VALUE"
	type narrowing struct{ guard, value, low, high string }
	size := fmt.Sprint(n)
	r := pick(g,
		narrowing{"true", x + " & " + size, "0", size},
		narrowing{"true", x + " % " + size, "1 - " + size, size + " - 1"},
		narrowing{"true", x + " >>> -" + size, "0", fmt.Sprintf("(%s) -1 >>> -%d", t, n)},
		narrowing{"true", x + " >> -" + size, least + " >> -" + size, greatest + " >> -" + size},
		narrowing{"true", "(byte) " + x, "-128", "127"},
		narrowing{"true", "(char) " + x, "0", "65535"},
		narrowing{"true", "Math.abs(" + x + ")", least, "0"},
		narrowing{"true", "Math.min(Math.max(" + x + ", -3), " + size + ")", "-3", size},
		narrowing{x + " >= 0 && " + x + " < " + size, x, "0", size + " - 1"},
		narrowing{x + " > " + k, x, k + " + 1", greatest},
		narrowing{x + " <= " + k, x, least, k},
		narrowing{x + " < " + t.name() + "Y", x, least, greatest + " - 1"})
	change := pick(g, "%s", "%s", "-%s", "~%s", "%s + 1", "%s - 1", "%s + "+k, k+" - %s", "%s * "+k, "%s + ("+greatest+" - "+size+" / 2)",
		"%s << "+fmt.Sprint(g.between(1, 63)), "%s >>> "+size, "%s / -"+size, "%s | "+k, "%s ^ "+k,
		"(int) %s", "(short) %s", "(long) %s + 1")
	apply := func(value string) string { return "(" + fmt.Sprintf(change, "(("+t.name()+") ("+value+"))") + ")" }
	bound := apply(pick(g, r.low, r.high)) + pick(g, "", "", " + 1", " - 1")
	return fmt.Sprintf("if (%s) { if (%s %s %s) mix(%[2]s); else checksum++; }", r.guard, apply(r.value), g.relation(), bound)
}

func (g *generator) relation() string { return pick(g, "<", "<=", ">", ">=", "==", "!=") }

// selection is a branch that can become a conditional move.
func (g *generator) selection(compared javaType) string {
	operand := func(t javaType) string { return pick(g, t.name()+"X", t.name()+"Y", g.constant(t), "("+t.name()+") 0") }
	t := pick(g, compared, compared, intType, longType, doubleType)
	test := fmt.Sprintf("%s(%sX %s %s)", pick(g, "", "!"), compared, g.relation(), operand(compared))
	return fmt.Sprintf(pick(g,
		"mix(%[1]s ? %[2]sX : %[2]sY);", "mix(%[1]s ? -%[2]sX : %[2]sX);", "mix(%[1]s ? %[3]s : %[4]s);", "mix(%[1]s ? 1 : 0);",
		"if (%[1]s) %[2]sY += %[3]s;\nmix(%[2]sY);", "mix(%[1]s ? TEXT_OR_NUMBER : null);",
		"mix(intY != 0 && %[1]s ? intX / intY : %[3]s);"), test, t, operand(t), operand(t))
}

// In these lists, x and y are the operands, and T is their box.
const (
	numberIntrinsics = `Math.min(x,y) Math.max(x,y) Math.abs(x) T.compare(x,y) T.hashCode(x) (int)x (long)x (float)x (double)x (char)x
		x+0 0-x -x x*0 x*-1 x-x x/2 x+1>x`
	wholeIntrinsics = `T.bitCount(x) T.numberOfLeadingZeros(x) T.numberOfTrailingZeros(x) T.reverse(x) T.reverseBytes(x) T.signum(x)
		T.highestOneBit(x) T.lowestOneBit(x) T.rotateLeft(x,intY) T.rotateRight(x,intY) x<<y|x>>>-y T.compareUnsigned(x,y)
		T.divideUnsigned(x,y|1) T.remainderUnsigned(x,y|1) x/(y|1) x%(y|1) Math.floorDiv(x,y|1) Math.floorMod(x,y|1) Math.multiplyHigh(x,y)
		Math.addExact(x,y) Math.subtractExact(x,y) Math.multiplyExact(x,y>>-6) Math.negateExact(x) Math.incrementExact(x)
		Math.toIntExact(x>>28) Short.reverseBytes((short)x) Character.reverseBytes((char)x) Integer.toUnsignedLong((int)x)`
	floatingIntrinsics = `Math.sqrt(x) (float)Math.sqrt(x) Math.floor(x) Math.ceil(x) Math.rint(x) Math.round(x) Math.signum(x)
		Math.copySign(x,T.isNaN(y)?1:y) T.isNaN(x) T.isInfinite(x) T.isFinite(x) x*y+x x/y x%8 x/3 x!=x Math.min(x,-y) Math.max(x,-y)`
)

func (g *generator) intrinsic(t javaType) string {
	special := wholeIntrinsics
	if t.isFloating() {
		special = floatingIntrinsics
	}
	call := pick(g, strings.Fields(pick(g, numberIntrinsics, special, special))...)
	text := fmt.Sprintf("{ %s x = %[1]sX, y = %[1]sY; mix(%s); }", t, strings.ReplaceAll(call, "T.", t.boxed().name()+"."))
	if strings.Contains(call, "Exact") {
		return "try " + text + " catch (ArithmeticException e) { caught(e); }"
	}
	return text
}

// wideSwitch has many cases, dense or sparse, with holes and fall-through. Its key also lands just outside them.
func (g *generator) wideSwitch() string {
	count, scale := g.between(3, 24), pick(g, 1, 1, 1, 2, 37, 1<<26)
	first := pick(g, 0, 1, -5, 1000, 1<<31-count, -1<<31)
	key := fmt.Sprintf("(%s %% %d - 1) * %d + %d", pick(g, "tick", "(intX >>> 1)", "(tick % 3 + phase * tick)"), count+2, scale, first)
	code := []string{"switch (tick % 11 == 0 ? intX : " + key + ") {"}
	for i := range count {
		if g.chance(85) {
			label := int32(first + i*scale)
			code = append(code, fmt.Sprintf("case %d: intY += %d; %s", label, g.between(1, 999), pick(g, "break;", "break;", "")))
		}
	}
	return lines(lines(code...), pick(g, "", "default: intY = ~intY;"), "}", "mix(intY);")
}
