package randomjava

import (
	"fmt"
	"strings"
)

// expression returns an expression of exactly type t, which is safe to use as an operand.
func (g *generator) expression(t javaType, depth int) string {
	g.cost += g.repeats
	if !g.has(t) && (depth <= 0 || g.chance(30)) {
		from := pick(g, g.numbers...)
		return g.choose(rule{1, func() string { return g.constant(t) }}, g.form(3, depth, "((%s) %s)", t.name(), from))
	}
	if depth <= 0 || g.cost > g.budget {
		return g.leaf(t)
	}
	depth--
	if !g.has(t) {
		return g.number(t, depth)
	}
	return g.choose(
		rule{10, func() string { return g.leaf(t) }},
		rule{10, func() string { return g.repeat(t, false) }},
		rule{14, func() string { return g.place(t, depth) }},
		rule{8, func() string { return "(" + g.assignment(t, depth) + ")" }},
		rule{12, func() string { return g.call(t, depth) }},
		rule{5, func() string { return g.fill(depth, "(%s\n? %s\n: %s)", g.condition(depth), t, t) }},
		rule{1, func() string { return g.switchExpression(t, depth) }},
		rule{12, func() string { return g.handleAccess(t, depth) }},
		g.form(3, depth, "%s\n.%s()", nodeType, t.member("get")),
		g.form(3, depth, "%s\n.%s(%s)", nodeType, t.member("swap"), t),
		rule{40, func() string { return g.remember(t, false, func() string { return g.operation(t, depth) }) }},
	)
}

func (g *generator) operation(t javaType, depth int) string {
	switch {
	case t == booleanType:
		return g.test(depth)
	case t.isNumeric():
		return g.number(t, depth)
	}
	return g.reference(t, depth)
}

func (g *generator) leaf(t javaType) string {
	switch {
	case t.isPrimitive() && g.chance(25):
		return g.constant(t)
	case t == intType && g.chance(10):
		return pick(g, "tick", "phase", "limit", "PAIR.first()")
	case t == nodeType && g.chance(10):
		return "FIXED"
	case t == intType.array() && g.chance(10):
		return "TABLE"
	}
	if name := g.variable(func(v variable) bool { return v.t == t }); name != "" && g.chance(80) {
		return name
	}
	if !g.has(t) {
		return g.constant(t)
	}
	return t.member("s")
}

// variable returns the name of some variable that is wanted, or "".
func (g *generator) variable(wanted func(variable) bool) string {
	for _, i := range g.random.Perm(len(g.variables)) {
		if wanted(g.variables[i]) {
			return g.variables[i].name
		}
	}
	return ""
}

func (g *generator) remember(t javaType, isPlace bool, write func() string) string {
	const longest = 120
	before := g.cost
	text := write()
	if len(text) <= longest {
		g.recent = append(g.recent, phrase{text, t, (g.cost - before) / g.repeats, isPlace})
	}
	return text
}

// repeat returns a recent expression, or "".
func (g *generator) repeat(t javaType, mustBePlace bool) string {
	for i := len(g.recent) - 1; i >= 0; i-- {
		if p := g.recent[i]; p.t == t && (p.isPlace || !mustBePlace) && g.chance(60) && g.spend(p.cost) {
			return p.text
		}
	}
	return ""
}

// place returns a field or an array element.
func (g *generator) place(t javaType, depth int) string {
	if again := g.repeat(t, true); again != "" && g.chance(50) {
		return again
	}
	return g.remember(t, true, func() string {
		return g.choose(
			g.form(3, 0, t.member("s")),
			g.form(1, 0, t.member("sv")),
			g.form(8, depth, "%s.%s", nodeType, t.member("f")),
			g.form(1, depth, "%s.%s", nodeType, t.member("fv")),
			rule{14, func() string {
				if !g.has(t.array()) {
					return ""
				}
				return g.fill(depth, "%s[%s]", t.array(), g.index(depth))
			}},
		)
	})
}

func (g *generator) index(depth int) string {
	counter := g.variable(func(v variable) bool { return v.isIndex })
	if counter != "" && g.chance(65) {
		return fmt.Sprintf(pick(g, "%s", "%s", "%s", "%s", "7 - %s", "%s + 1 & 7", "%s >> 1", "%s + one - 1"), counter)
	}
	return g.choose(
		g.form(5, 0, fmt.Sprint(g.between(0, 7))),
		g.form(4, depth, "%s & 7", intType),
		g.form(3, depth, "%s & mask", intType),
		g.form(1, depth, "(%s >>> 1) %% 8", intType),
		g.form(1, depth, "%s >>> 29", intType),
		g.form(1, 0, pick(g, "one - 1", "mask", "phase", "phase * 3 - phase / 3 * (tick & 3)")),
		rule{2, func() string { return g.target(intType, 0) + pick(g, "++", "--") + " & 7" }},
	)
}

// target returns something to assign to.
func (g *generator) target(t javaType, depth int) string {
	if name := g.variable(func(v variable) bool { return v.t == t && !v.readOnly }); name != "" && g.chance(45) {
		return name
	}
	return g.place(t, depth)
}

func (g *generator) assignment(t javaType, depth int) string {
	target := g.target(t, depth)
	switch {
	case t == booleanType:
		return g.fill(depth, "%s %s %s", target, pick(g, "=", "=", "&=", "|=", "^="), t)
	case (t.isNumeric() || t.unboxed() != "") && g.chance(25):
		return fmt.Sprintf(pick(g, "%s++", "%s--", "++%s", "--%s"), target)
	case !t.isNumeric() || g.chance(40):
		return g.fill(depth, "%s = %s", target, t)
	case g.chance(20):
		return g.fill(depth, "%s %s= %s", target, pick(g, "+", "-", "*"), pick(g, numericTypes()...))
	}
	operator, operand := g.operator(t, depth)
	return fmt.Sprintf("%s %s= %s", target, operator, operand)
}

// operator returns a binary operator for a left operand of type t, and its right operand.
func (g *generator) operator(t javaType, depth int) (operator, operand string) {
	if t.isFloating() {
		return pick(g, "+", "+", "-", "-", "*", "*", "/", "%"), g.expression(t, depth)
	}
	switch operator = pick(g, "+", "+", "+", "-", "-", "*", "&", "|", "^", "^", "<<", ">>", ">>>", "/", "%"); operator {
	case "<<", ">>", ">>>":
		return operator, g.expression(pick(g, intType, intType, longType), depth)
	case "/", "%":
		return operator, g.choose(
			g.form(4, depth, "(%s | 1)", t),
			g.form(4, depth, "(%s * one | one)", t),
			g.form(3, 0, "(%s == 0 ? -1 : %[1]s)", g.constant(t)),
			g.form(3, 0, fmt.Sprint(g.between(1, 17))),
		)
	}
	return operator, g.expression(t, depth)
}

func convert(from, to javaType, text string) string {
	if from == to {
		return text
	}
	return fmt.Sprintf("((%s) %s)", to, text)
}

func (g *generator) number(t javaType, depth int) string {
	// Arithmetic on the narrow types yields an int.
	wide := t
	if t == byteType || t == charType || t == shortType {
		wide = intType
	}
	return convert(wide, t, g.choose(
		rule{24, func() string {
			operator, operand := g.operator(wide, depth)
			// javac gives a division the line of its operator.
			if operator == "/" || operator == "%" {
				operator = "\n" + operator
			}
			return g.fill(depth, "(%s %s %s)", t, operator, operand)
		}},
		rule{4, func() string { return g.foldable(wide) }},
		g.form(2, depth, "(-%s)", t),
		g.form(6, depth, "((%s) %s)", wide.name(), pick(g, numericTypes()...)),
		rule{5, func() string { return g.libraryCall(wide, depth) }},
		rule{2, func() string {
			if !g.has(t.boxed()) {
				return g.fill(depth, "((%s) (%s) (Object) %s)", wide.name(), t.boxed().name(), t)
			}
			return g.fill(depth, "((%s) %s)", wide.name(), t.boxed())
		}},
	))
}

// foldable is arithmetic on edge values that are constants only to the optimizer.
func (g *generator) foldable(t javaType) string {
	operators := []string{"+", "-", "*", "/", "%"}
	if !t.isFloating() {
		operators = append(operators, "&", "|", "^", "<<", ">>", ">>>")
	}
	operator, right := pick(g, operators...), g.constant(t)
	if !t.isFloating() && (operator == "/" || operator == "%") {
		right = fmt.Sprintf("(%s == 0 ? -1 : %[1]s)", right)
	}
	return fmt.Sprintf("((%s) hide(%s) %s %s)", t, g.constant(pick(g, t, t, pick(g, numericTypes()...))), operator, right)
}

// handleAccess reads or writes a node's field behind the back of getfield and putfield. It returns "" if there is no handle.
func (g *generator) handleAccess(t javaType, depth int) string {
	if !g.hasHandle(t) {
		return ""
	}
	access, mode := "(("+t.name()+") "+t.member("handle"), "getAndAdd"
	if t == nodeType || g.chance(25) {
		mode = "getAndSet"
	}
	return g.choose(
		g.form(1, depth, "%s.%s(%s))", access, pick(g, "get", "getVolatile"), nodeType),
		g.form(3, depth, "%s.%s(%s, %s))", access, mode, nodeType, t),
		g.form(2, 0, "(%s.compareAndSet(%s, %s.%s, %s) ? %s : %s)", t.member("handle"), nodeType, nodeType, t.member("f"), t, t, t))
}

// libraryCall calls one of the JDK's methods, most of which are intrinsics.
func (g *generator) libraryCall(t javaType, depth int) string {
	whole, array := pick(g, intType, longType), g.arrayType()
	rules := []rule{g.form(3, depth, "Math.%s(%s, %s)", pick(g, "min", "max"), t, t), g.form(2, depth, "Math.abs(%s)", t)}
	if !t.isFloating() {
		rules = append(rules,
			g.form(1, depth, "(~%s)", t),
			g.form(2, depth, "%s.%s(%s, %s)", t.boxed().name(), pick(g, "rotateLeft", "rotateRight"), t, intType),
			g.form(1, depth, "%s.%s(%s)", t.boxed().name(), pick(g, "reverseBytes", "highestOneBit"), t),
			g.form(1, depth, "Math.floorMod(%s, %s | 1)", t, t))
	}
	switch t {
	case intType:
		compared := pick(g, numericTypes()...)
		rules = append(rules,
			g.form(4, depth, "%s.length", array),
			g.form(3, depth, "%s.%s(%s)", whole.boxed().name(),
				pick(g, "bitCount", "numberOfLeadingZeros", "numberOfTrailingZeros", "signum"), whole),
			g.form(1, depth, "%s.compare(%s, %s)", compared.boxed().name(), compared, compared),
			g.form(1, depth, "Float.floatToIntBits(%s)", floatType),
			g.form(1, depth, "new Pair(%s, %s).%s()", intType, longType, pick(g, "first", "hashCode")),
			g.form(1, depth, `((int) "%s".charAt(%s & mask))`, pick(g, "abcdefgh", `abc\u20acefgh`), intType),
			g.form(1, depth, `("" + %s + %s).hashCode()`, whole, charType))
	case longType:
		rules = append(rules,
			g.form(1, depth, "Math.multiplyHigh(%s, %s)", t, t),
			g.form(1, depth, "Double.doubleToLongBits(%s)", doubleType),
			g.form(1, depth, "new Pair(%s, %s).second()", intType, t))
	case floatType:
		rules = append(rules, g.form(1, depth, "Float.intBitsToFloat(%s)", intType))
	case doubleType:
		rules = append(rules,
			g.form(3, depth, "Math.%s(%s)", pick(g, "sqrt", "floor", "ceil", "rint"), t),
			g.form(1, depth, "Double.longBitsToDouble(%s)", longType))
	}
	return g.choose(rules...)
}

// condition returns a boolean to branch on.
func (g *generator) condition(depth int) string {
	if g.chance(g.lateness) {
		test := pick(g, "(phase == %d)", "(phase >= %d)", "(phase < %d)", "(phase != %d)", "((tick & phase) == %d)")
		return fmt.Sprintf(test, g.between(1, 3))
	}
	if g.chance(70) {
		return g.test(depth)
	}
	return g.expression(booleanType, depth)
}

// rarely returns a condition that holds for few ticks, and mostly for late ones.
func (g *generator) rarely() string {
	test := pick(g, "tick %% 61 == %d", "phase > 0 && tick %% 13 == %d", "phase == 2 && tick %% 11 == %d", "tick == 1700 + %d")
	return fmt.Sprintf(test, g.between(0, 10))
}

func (g *generator) test(depth int) string {
	number, reference := pick(g, g.numbers...), g.referenceType()
	relation, equality := g.relation(), pick(g, "==", "!=")
	return g.choose(
		g.form(10, depth, "(%s %s %s)", number, relation, number),
		g.form(4, depth, "(%s %s %s)", number, relation, g.constant(number)),
		g.form(2, depth, "(%s %s %s.%s)", number, relation, number.boxed().name(), pick(g, "MIN_VALUE", "MAX_VALUE")),
		g.form(1, depth, "(hide(%s) %s %s)", g.constant(number), relation, number),
		g.form(4, depth, "((%s & %d) %s 0)", intType, g.between(1, 7), equality),
		g.form(6, depth, "(%s %s %s)", booleanType, pick(g, "&&", "||", "&&", "||", "&", "|", "^", "=="), booleanType),
		g.form(2, depth, "(!%s)", booleanType),
		g.form(2, depth, "(%s %s %s)", reference, equality, reference),
		g.form(2, depth, "(%s %s null)", reference, equality),
		g.form(3, depth, "(%s instanceof %s)", objectType,
			pick(g, reference.name(), "Leaf", "Node", "Number", "Comparable", "Object[]", "Cloneable")),
		g.form(1, depth, "(%s.getClass() == Node.class)", pick(g, objectType, nodeType)),
		g.form(1, depth, "Thread.holdsLock(%s)", nodeType),
		g.form(1, depth, "Thread.holdsLock(%s.class)", g.class),
	)
}

func (g *generator) reference(t javaType, depth int) string {
	rules := []rule{
		{4, func() string { return g.place(t, depth) }},
		g.form(1, depth, "((%s) (Object) %s)", t.name(), t),
		{1, func() string { return g.fill(depth, "(%s ? null : %s)", g.rarely(), t) }},
	}
	if t != objectType {
		const patternMatch = "(%s instanceof %s %s ? %[3]s : %[4]s)"
		rules = append(rules, g.form(2, depth, patternMatch, objectType, t.name(), g.newName("matched"), g.leaf(t)))
	}
	switch {
	case t == objectType:
		rules = append(rules, g.form(10, depth, "((Object) %s)", g.anyType()))
	case t == nodeType:
		rules = append(rules,
			g.form(2, 0, "((Node) disguised)"),
			g.form(1, 0, "Node.class.cast(disguised)"),
			g.form(2, 0, "((Node) new %s())", pick(g, "Node", "Leaf")))
	case !t.isArray():
		rules = append(rules, g.form(10, depth, "((%s) %s)", t.name(), t.unboxed()))
	case strings.HasPrefix(t.name(), "Node") || strings.HasPrefix(t.name(), "Object"): // new ones would be full of nulls
		rules = append(rules, g.form(2, depth, "%s.clone()", t))
	default:
		rules = append(rules, g.form(1, depth, "%s.clone()", t), g.form(2, 0, "(%s)", t.allocation(pick(g, "8", "8", "9 * one - 1"))))
	}
	return g.choose(rules...)
}

// switchExpression may run statements, even loops, while operands wait on the stack.
func (g *generator) switchExpression(t javaType, depth int) string {
	// Without the cast, javac refuses some of these as the argument of a variable handle.
	head := g.fill(depth, "(("+string(t)+") switch (%s & 3) {\ncase 0 -> %s;\ncase 2 -> %s;", intType, t, t)
	outer, result := g.scope, g.result
	g.jumps, g.extras, g.result, g.inExpression = nil, nil, "", true
	block := lines(g.statements(1, 1), g.fill(depth, "yield %s;", t))
	g.scope, g.result = outer, result
	return lines(head, "default -> {", block, "}", "})")
}
