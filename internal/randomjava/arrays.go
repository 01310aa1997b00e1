package randomjava

import (
	"fmt"
	"strings"
)

// arrayWork calls kernels: loops over arrays a, b and c of 0 to 70 elements, which may be one array.
// Their arguments are just within bounds, until a gate opens and spoils one.
func (g *generator) arrayWork() string {
	t := pick(g, append(numericTypes(), intType, intType, byteType, longType, booleanType, objectType)...)
	pool, element := g.newName("pool"), anyValue(t)
	switch {
	case t == objectType:
		element = `i % 9 == 0 ? (Object) "text" : (Object) i`
	case t.isFloating():
		// Frequent NaNs would swallow every sum.
		element = fmt.Sprintf("i > 60 ? %s : noise() %% 99999 / (%s) 7", element, t)
	}
	g.addMember(fmt.Sprintf(`static %s[] %s;
		static %[1]s[] %[2]s(int start, int length) {
		if (%[2]s == null) { %[2]s = new %[1]s[90]; for (int i = 0; i < 90; i++) %[2]s[i] = %[3]s; }
		return java.util.Arrays.copyOfRange(%[2]s, start, start + length);
		}`, t, pool, element))
	other := func(start int) string {
		fresh := fmt.Sprintf("%s(%d, length)", pool, start)
		return pick(g, fresh, fresh, "a", "tick % 3 == 0 ? a : "+fresh, "phase == 2 ? a : "+fresh)
	}
	code := []string{
		fmt.Sprintf("int length = tick %% %s;", pick(g, "71", "(tick % 4 == 0 ? 71 : 19)", "(phase == 0 ? 13 : 71)")),
		fmt.Sprintf("%s[] a = %s(tick %% 7, length), b = %s, c = %s;", t, pool, other(9), other(17)),
	}
	code = append(code, several(g.between(2, 3), func() string { return g.kernelCall(t) })...)
	return lines(append(code, "mix(java.util.Arrays.hashCode(a));")...)
}

func (g *generator) kernelCall(t javaType) string {
	name, margin := g.newName("kernel"), pick(g, 0, 0, 0, 1, 2, 4)
	g.addMember(fmt.Sprintf("static void %s(%s[] a, %[2]s[] b, %[2]s[] c, int from, int to, int offset, %[2]s x) {", name, t),
		g.kernel(t, margin), "}")
	a, b, from, to := "a", "b", fmt.Sprint(margin)+pick(g, "", "", " + tick % 3"), fmt.Sprint("length - ", margin)
	offset := fmt.Sprintf("tick %% %d - %d", 2*margin+1, margin)
	gate := g.gate()
	for range g.between(1, 2) {
		instead := func(usual string, spoilt ...string) string {
			return fmt.Sprintf("(%s != 0 && tick %% 3 != %d ? %s : %s)", gate, g.between(0, 3), pick(g, spoilt...), usual)
		}
		switch g.between(0, 5) {
		case 0:
			from = instead(from, fmt.Sprint(margin-1), "-1", "Integer.MIN_VALUE", "Integer.MAX_VALUE", "length")
		case 1, 2:
			to = instead(to, to+" + 1", to+" + 1", "length + 5", "Integer.MAX_VALUE", "Integer.MIN_VALUE")
		case 3:
			offset = instead(offset, fmt.Sprint(margin+1), fmt.Sprint(-margin-1), "Integer.MAX_VALUE", "Integer.MIN_VALUE")
		case 4:
			b = instead(b, "null", t.array().allocation("0"), "java.util.Arrays.copyOf(b, length * 7 / 8)")
		case 5:
			a = instead(a, "null", t.array().allocation("0"))
			if t == objectType {
				a = instead(a, "new Integer[length]")
			}
		}
	}
	x := "tick"
	if t != objectType {
		x = anyValue(t)
	}
	return lines("try {", fmt.Sprintf("%s(%s, %s, c, %s, %s, %s, %s);", name, a, b, from, to, offset, x),
		"} catch (RuntimeException e) {", "caught(e);", "}")
}

// kernel returns code that writes only to a. Its indexes stray at most margin from the loop's variable.
func (g *generator) kernel(t javaType, margin int) string {
	if g.chance(12) {
		source := pick(g, "a", "a", "b", "b", "(tick % 97 == 0 ? TEXT_OR_NUMBER : tick % 89 == 0 ? (Object) c.getClass() : b)")
		return pick(g, "if (from <= to || phase > 1) ", "if (a.length > 8) ") + pick(g,
			"System.arraycopy("+source+", from + offset, a, from, to - from);",
			"System.arraycopy("+source+", from, a, from + offset, to - from);",
			"System.arraycopy("+source+", from, a, from + 1, Math.min(to - from - 1, 4));",
			"java.util.Arrays.fill(a, from, to, x);")
	}
	setup, head, tail, index := g.kernelLoop(margin)
	element := func(array string) string {
		shift := pick(g, "", " + offset", " - offset", fmt.Sprint(" + ", g.between(-margin, margin)))
		if g.chance(6) {
			return fmt.Sprintf("%s[%[1]s.length - 1 - (%s)]", array, index)
		}
		return array + "[" + index + shift + "]"
	}
	sumType := pick(g, t, t, longType, intType)
	if !t.isNumeric() {
		sumType = intType
	}
	step := func() string { return g.kernelStep(t, sumType, element) }
	// The first step always indexes an array, which ends even a loop whose variable overflows.
	code := []string{head, step()}
	if g.chance(35) {
		exit := fmt.Sprintf("if (%s) %s;", pick(g, element("b")+" == x", index+" == tick % 50", index+" >= a.length - 5", "sum > 99"),
			pick(g, "break", "break", "continue", "{ mix(i); return; }"))
		code = append(code, pick(g, exit, exit, "sum += 3;", "s_int += i;", ""), step())
	}
	loop := lines(append(code, tail)...)
	if g.chance(25) {
		loop = lines("try {", loop, "} catch (IndexOutOfBoundsException | NullPointerException e) {", "caught(e);", "mix(i);", "}")
	}
	return lines(fmt.Sprintf("%s sum = %s;", sumType, pick(g, "0", "1")), setup, loop, "mix(sum);", pick(g, "", "mix(i);"))
}

// kernelLoop returns a loop of i, and the index, which runs between from and to.
func (g *generator) kernelLoop(margin int) (setup, head, tail, index string) {
	stride, low, high := pick(g, 1, 1, 1, g.between(1, 5), g.between(2, 5)), "from", "to"
	index = "i"
	switch g.between(0, 9) {
	case 0, 1:
		low, high = fmt.Sprint(margin), fmt.Sprintf("%s.length - %d", pick(g, "a", "b"), margin)
	case 2:
		low, high = fmt.Sprint(margin), fmt.Sprint(g.between(0, 9))
	case 3, 4:
		// The variable ends next to the greatest or least int, and its last step may overflow.
		slack := pick(g, fmt.Sprint(g.between(0, stride)), fmt.Sprintf("%d * (1 - %s)", stride, g.gate()))
		setup = "int base = " + pick(g, "Integer.MAX_VALUE - to - ", "Integer.MIN_VALUE - from + ") + slack + ";\n"
		low, high, index = "base + from", "base + to", "i - base"
	}
	start, test, step := low, pick(g, "i < "+high, "i < "+high, "i <= "+high+" - 1"), fmt.Sprint("i += ", stride)
	if g.chance(30) {
		start, test, step = high+" - 1", pick(g, "i >= "+low, "i > "+low+" - 1"), fmt.Sprint("i -= ", stride)
	} else if stride == 1 && g.chance(10) {
		test = "i != " + high
	}
	setup += "int i = " + start + ";"
	if g.chance(20) {
		stepAndTest := strings.Replace(test, "i", "("+step+")", 1)
		return setup, pick(g, "", "if (from < to) ") + "do {", "} while (" + stepAndTest + ");", index
	}
	return setup, fmt.Sprintf("for (; %s; %s) {", test, step), "}", index
}

// kernelStep returns a fill, a copy, a map or a reduction.
func (g *generator) kernelStep(t, sumType javaType, element func(array string) string) string {
	target, left, right := element("a"), element(pick(g, "a", "b", "b")), pick(g, element("c"), element("c"), "x")
	rules := []rule{g.form(2, 0, "%s = x;", target), g.form(2, 0, "%s = %s;", target, left),
		g.form(1, 0, "if (%s %s %s) sum++;", left, pick(g, "==", "!="), right)}
	if t == booleanType {
		rules = append(rules, g.form(4, 0, "%s = %s %s %s;", target, left, pick(g, "&", "|", "^"), right))
	}
	if !t.isNumeric() {
		return g.choose(rules...)
	}
	operators, reductions := []string{"+", "-", "*", "/"}, []string{"+", "+", "-", "*"}
	if !t.isFloating() {
		operators = []string{"+", "+", "-", "*", "&", "|", "^", "<<", ">>", ">>>"}
		reductions = append(reductions, "^", "|", "&")
	}
	operand := pick(g, right, right, g.constant(t), fmt.Sprint(g.between(1, 33)), "i")
	value := fmt.Sprintf("(%s %s %s)", left, pick(g, operators...), operand)
	value = pick(g, value, value, value, fmt.Sprintf("(%s %s %s)", value, pick(g, operators...), pick(g, right, "1")),
		"-"+left, "Math.abs("+left+")", fmt.Sprintf("Math.%s(%s, %s)", pick(g, "min", "max"), left, right))
	return g.choose(append(rules,
		g.form(9, 0, "%s = (%s) %s;", target, t.name(), value),
		g.form(3, 0, "%s %s= %s;", target, pick(g, operators...), right),
		g.form(5, 0, "sum %s= %s;", pick(g, reductions...), pick(g, left, value)),
		g.form(1, 0, "sum = (%s) (sum * 31 + %s);", sumType.name(), left),
		g.form(2, 0, "sum = (%s) Math.%s(sum, %s);", sumType.name(), pick(g, "min", "max"), left),
		g.form(1, 0, "if (%s %s %s) %s = x;", left, g.relation(), right, target))...)
}
