package randomjava

import (
	"fmt"
	"slices"
)

// gate returns an int that is mostly 0 and otherwise 1: seldom or often, and only after warm-up or from the start.
// It has no branch, so optimized code gets no warning of the change.
func (g *generator) gate() string {
	return pick(g, "(phase & tick & 1)", "(phase >> 1 & tick >> 1 & 1)", "(tick % 13 / 12 * (phase + 3 >> 2))",
		"(tick % 29 / 28 * (phase >> 1))", "(tick % 7 / 6 * (phase / 3))", "(tick % 61 / 60)", "(tick % 5 / 4)")
}

// fault returns a statement that throws when a gate opens.
func (g *generator) fault() string {
	const cost = 20
	if !g.spend(cost) {
		return ";"
	}
	gate := g.gate()
	return g.choose(
		g.form(2, 0, "mix(%s %s (1 - %s));", pick(g, intType, longType), pick(g, "/", "%"), gate),
		g.form(2, 0, "TABLE[%s * %s] %s %s;", gate, pick(g, "8", "-1", "Integer.MIN_VALUE"), pick(g, "=", "+="), intType),
		g.form(2, 0, "mix(ARRAY_OR_NULL[%s]%s);", gate, pick(g, ".length", "[0]")),
		g.form(1, 0, "synchronized (ARRAY_OR_NULL[%s]) { s_int++; }", gate),
		g.form(1, 0, "mix(new long[-%s].length);", gate),
		g.form(1, 0, "mix((String) TEXT_OR_NUMBER[%s]);", gate),
		g.form(1, 0, "((Object[]) new String[1])[0] = TEXT_OR_NUMBER[%s];", gate),
		g.form(1, 0, "mix(Math.addExact(Integer.MAX_VALUE, %s));", gate),
		g.form(3, 0, "if (%s != 0) throw new Failure(%s);", gate, intType),
		g.form(1, 0, "if (%s != 0) throw %s;", gate, pick(g, "PREALLOCATED", "PREALLOCATED", "null")))
}

// locked runs code under a lock, and notes whether the lock is held inside and, on every path, afterwards.
func (g *generator) locked(object string, code func() string) string {
	lock := g.newName("lock")
	note := func() string { return pick(g, "", "mix(Thread.holdsLock("+lock+"));") }
	text := lines("synchronized ("+lock+") {", code(), note(), "}")
	if after := note(); after != "" {
		text = lines("try {", text, "} finally {", "if ("+lock+" != null) "+after, "}")
	}
	return lines("{", "Object "+lock+" = "+object+";", text, "}")
}

func (g *generator) tryStatement(depth int) string {
	return g.guarded(depth, lines(g.block(depth), g.block(0)))
}

// guarded puts handlers or a finally block around code.
func (g *generator) guarded(depth int, body string) string {
	code := []string{"try {", body}
	classes := []string{"NullPointerException", "IndexOutOfBoundsException", "ArithmeticException", "ClassCastException | Failure"}
	classes = slices.DeleteFunc(classes, func(string) bool { return g.chance(75) })
	if g.chance(55) {
		classes = append(classes, "RuntimeException")
	}
	for _, class := range classes {
		name := g.newName("e")
		code = append(code, fmt.Sprintf("} catch (%s %s) {", class, name), pick(g, "", "caught("+name+");", "caught("+name+");"),
			g.mixVariables(pick(g, 0, 30, 70)))
		if g.chance(40) {
			code = append(code, g.block(depth/2))
		}
		if g.chance(15) {
			code = append(code, fmt.Sprintf("if (%s) throw %s;", g.condition(0), name))
		}
	}
	if len(classes) == 0 || g.chance(25) {
		code = append(code, "} finally {", g.block(0))
	}
	return lines(append(code, "}")...)
}

// guardedFault has a fault between two changes of state, so that its handlers must see the first and not the second.
func (g *generator) guardedFault() string {
	change := func() string { return g.assignment(pick(g, g.numbers...), 1) + ";" }
	code := func() string { return lines(change(), g.fault(), pick(g, change, g.callStatement, g.jump)(), change()) }
	outer := g.scope
	var text string
	if g.chance(30) {
		text = g.locked(g.expression(nodeType, 0), code)
	} else {
		text = code()
	}
	g.scope = outer
	return g.guarded(0, text)
}

// guardedCallee is small enough to inline. It catches its own fault, or leaves it to its callers.
func (g *generator) guardedCallee(c *callee) string {
	name := g.newName("guard")
	g.startBody(c.result, calleeBudget, c.parameters...)
	text := lines(fmt.Sprintf("static %s%s %s%s {", pick(g, "", "synchronized "), c.result, name, c.declaration()),
		pick(g, g.guardedFault, g.guardedFault, g.fault)(), g.fill(1, "return %s;", c.result), "}")
	c.cost, c.calls = g.cost, []string{name + "(%s)"}
	return text
}

func (g *generator) prepareHandlers() string {
	for range 2 {
		c := g.newCallee(g.guardedCallee)
		g.addExtra(15, func() string {
			if !g.spend(c.cost) {
				return ";"
			}
			return g.guarded(0, "mix("+g.callOf(c, 0)+");")
		})
	}
	return ""
}

func (g *generator) handlerWork() string {
	return lines(g.guarded(1, lines(g.extra(), g.guardedFault(), g.block(2))), g.statements(2, 2))
}
