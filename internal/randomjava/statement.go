package randomjava

import (
	"fmt"
)

// statements returns code that, as far as javac can tell, may reach its end. What it declares stays in scope.
func (g *generator) statements(count, depth int) string {
	return lines(several(count, func() string { return g.statement(depth) })...)
}

// block is statements in a scope of their own.
func (g *generator) block(depth int) string {
	outer := g.scope
	defer func() { g.scope = outer }()
	return g.statements(g.between(1, 3), depth)
}

func (g *generator) statement(depth int) string {
	rules := []rule{
		{30, func() string { return g.assignment(g.anyType(), g.between(0, 3)) + ";" }},
		{10, g.declaration},
		{6, func() string { return g.fill(g.between(0, 3), "mix(%s);", g.anyType()) }},
		{8, g.callStatement},
		{8, g.readWriteRead},
		{8, g.temporary},
		{6, g.jump},
		{1, g.arrayCopy},
	}
	rules = append(rules, g.extras...)
	if depth > 0 && g.cost < g.budget {
		depth--
		rules = append(rules,
			rule{14, func() string { return g.ifStatement(depth) }},
			rule{18, func() string { return g.loop(depth) }},
			rule{5, func() string { return g.switchStatement(depth) }},
			rule{2, func() string { return g.labelled(depth) }})
		if !g.inExpression {
			rules = append(rules,
				rule{12, func() string { return g.tryStatement(depth) }},
				rule{3, func() string { return g.locked(g.expression(nodeType, 1), func() string { return g.block(depth) }) }})
		}
	}
	return g.choose(rules...)
}

func (g *generator) declaration() string {
	v := variable{name: g.newName("v"), t: g.anyType()}
	text := g.fill(g.between(0, 3), "%s %s = %s;", v.t.name(), v.name, v.t)
	g.variables = append(g.variables, v)
	return text
}

func (g *generator) callStatement() string {
	if len(g.callees) == 0 {
		return ""
	}
	c := pick(g, g.callees...)
	call := g.call(c.result, 1)
	if call == "" {
		return ""
	}
	return g.choose(g.form(2, 0, "mix(%s);", call), g.form(1, 0, "{ var unused%s = %s; }", g.newName(""), call),
		rule{2, func() string { return g.target(c.result, 1) + " = " + call + ";" }})
}

// readWriteRead reads one place twice, around something that may change it under another name.
func (g *generator) readWriteRead() string {
	t := g.anyType()
	read := "mix(" + g.place(t, 0) + ");"
	assignReference := func() string { return g.assignment(g.referenceType(), 0) + ";" }
	return lines(read, g.choose(rule{2, g.callStatement}, rule{3, func() string { return g.assignment(t, 1) + ";" }},
		g.form(2, 1, "mix(%s);", t), rule{1, assignReference}, rule{1, g.arrayCopy}), read)
}

// temporary reads a variable once, right after another operand. Its value may move there only if the two do not interfere.
func (g *generator) temporary() string {
	t, name := pick(g, g.numbers...), g.newName("t")
	effect := func() string {
		handleAccess := func() string { return g.handleAccess(t, 0) }
		return g.choose(g.form(3, 1, "%s", t), g.form(2, 0, "%s.%s", nodeType, t.member("f")), rule{6, handleAccess})
	}
	return lines(fmt.Sprintf("%s %s = %s;", t, name, effect()), fmt.Sprintf("%s = (%s) (%s - %s);", g.target(t, 0), t, effect(), name))
}

func (g *generator) arrayCopy() string {
	t := g.arrayType()
	return g.choose(
		g.form(2, 1, "System.arraycopy(%s, %d, %s, %d, mask - 3);", t, g.between(0, 4), t, g.between(0, 4)),
		g.form(1, 1, "java.util.Arrays.fill(%s, %s);", t, t.element()))
}

func (g *generator) jump() string {
	return g.choose(
		rule{8, func() string {
			if len(g.jumps) == 0 {
				return ""
			}
			return fmt.Sprintf("if (%s) %s;", g.condition(1), pick(g, g.jumps...))
		}},
		rule{2, func() string {
			if g.result == "" {
				return ""
			}
			return g.fill(1, "if (%s && %s) return %s;", pick(g, g.rarely(), "tick % 3 == 0"), g.condition(1), g.result)
		}},
		g.form(1, 1, "if (%s) throw new Failure(%s);", g.rarely(), intType),
	)
}

func (g *generator) ifStatement(depth int) string {
	text := lines("if ("+g.condition(g.between(0, 2))+") {", g.block(depth), "}")
	if g.chance(50) {
		text += lines(" else {", g.block(depth), "}")
	}
	return text
}

func (g *generator) labelled(depth int) string {
	outer, label := g.scope, g.newName("block")
	defer func() { g.scope = outer }()
	g.jumps = append(g.jumps, "break "+label)
	return lines(label+": {", g.block(depth), g.jump(), g.block(depth), "}")
}

func (g *generator) loop(depth int) string {
	const iterations = 6 // on average
	if g.cost+10*iterations*g.repeats > g.budget {
		return ""
	}
	outer, label := g.scope, g.newName("loop")
	head, tail, counter := g.loopHead(label)
	g.variables, g.jumps = append(g.variables, counter), append(g.jumps, "break "+label, "continue "+label)
	g.repeats *= iterations
	code := g.block(pick(g, 0, depth))
	g.repeats /= iterations
	g.scope = outer
	return lines(head, code, tail)
}

// loopHead returns the text around the body of a loop of at most a few dozen iterations, and its variable.
func (g *generator) loopHead(label string) (head, tail string, counter variable) {
	counter, tail = variable{name: g.newName("i"), t: intType, readOnly: true, isIndex: true}, "}"
	array := g.arrayType()
	bound := g.choose(
		g.form(3, 0, "8"),
		g.form(1, 0, fmt.Sprint(g.between(0, 7))),
		g.form(4, 0, "limit"),
		g.form(4, 0, "%s.length", array),
		g.form(1, 1, "(%s & 7)", intType))
	// In these forms, 1 is the label, 2 the variable and 3 the bound.
	var form string
	switch g.between(0, 9) {
	case 0:
		counter = variable{name: counter.name, t: array.element()}
		form, bound = "%s: for (var %s : %s) {", g.expression(array, 1)
	case 1:
		form, tail = "{ int %[2]s = -1;\n%[1]s: while (++%[2]s < %[3]s) {", "} }"
	case 2:
		form, tail = "{ int %[2]s = 0;\n%[1]s: do {", fmt.Sprintf("} while (++%s < %s); }", counter.name, bound)
	case 3:
		counter.isIndex = false
		form = pick(g,
			"%[1]s: for (int %[2]s = Integer.MAX_VALUE - limit; %[2]s > 0; %[2]s++) {",
			"%[1]s: for (int %[2]s = Integer.MAX_VALUE - limit; %[2]s < Integer.MAX_VALUE; %[2]s++) {",
			"%[1]s: for (int %[2]s = Integer.MIN_VALUE + limit; %[2]s < 0; %[2]s -= 2) {",
			"%[1]s: for (int %[2]s = -5; %[2]s <= 3 * %[3]s; %[2]s += 3) {",
			"%[1]s: for (int %[2]s = 1; %[2]s != 0; %[2]s <<= 5) {")
	case 4:
		counter.isIndex = false
		if g.has(longType) {
			counter.t, form = longType, "%[1]s: for (long %[2]s = 0x7ffffffdL; %[2]s < 0x7ffffffdL + %[3]s; %[2]s++) {"
		} else {
			form = "%[1]s: for (int %[2]s = 0; %[2]s < 2 * %[3]s; %[2]s++) {\nif ((%[2]s + tick) %% 3 == 0) %[2]s++;"
		}
	default:
		form = "%[1]s: for (int %[2]s = " + pick(g,
			"0; %[2]s < %[3]s; %[2]s++", "0; %[2]s < %[3]s; %[2]s++", "0; %[2]s < %[3]s; %[2]s++", "1; %[2]s < %[3]s; %[2]s += 2",
			"one - 1; %[2]s <= %[3]s - 1; %[2]s++", "%[3]s - 1; %[2]s >= 0; %[2]s--", "%[3]s; %[2]s-- > 0; ") + ") {"
	}
	return fmt.Sprintf(form, label, counter.name, bound), tail, counter
}

func (g *generator) switchStatement(depth int) string {
	// A sparse switch is a lookupswitch.
	scale, offset := pick(g, 1, 1, 1000, 1<<29), pick(g, 0, 0, -2, 2147483644, -2147483648)
	key := g.choose(g.form(3, 1, "(%s & 7)", intType), g.form(1, 0, "phase"), g.form(1, 0, "(tick & phase)"))
	code := []string{fmt.Sprintf("switch (%s * %d + %d) {", key, scale, offset)}
	labels := []string{"default"}
	for _, n := range g.random.Perm(6)[:g.between(1, 4)] {
		labels = append(labels, fmt.Sprint("case ", int32(n*scale+offset)))
	}
	for _, i := range g.random.Perm(len(labels)) {
		code = append(code, labels[i]+": {", g.block(depth/2), pick(g, "break;\n}", "break;\n}", "}"))
	}
	return lines(append(code, "}")...)
}
