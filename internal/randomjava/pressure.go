package randomjava

import "fmt"

// declareLiveValues declares more variables than a processor has registers.
func (g *generator) declareLiveValues() string {
	favourite := pick(g, intType, longType, doubleType, floatType)
	return lines(several(g.between(20, 36), func() string {
		if g.chance(15) {
			return g.declaration()
		}
		v := variable{name: g.newName("v"), t: pick(g, favourite, pick(g, numericTypes()...))}
		g.variables = append(g.variables, v)
		return fmt.Sprintf("%s %s = (%[1]s) (tick * %[3]d + s_int);", v.t, v.name, g.between(-99, 99))
	})...)
}

// pressureWork keeps those variables live across loops, calls, late branches and handlers.
func (g *generator) pressureWork() string {
	var live []variable
	for _, v := range g.variables {
		if v.t.isNumeric() && !v.readOnly {
			live = append(live, v)
		}
	}
	operand := func() string { return pick(g, live...).name }
	update := func() string {
		v := pick(g, live...)
		assign := fmt.Sprintf("%s = (%s)", v.name, v.t)
		if v.t.isFloating() {
			// Shrinking keeps it from ending up infinite.
			return fmt.Sprintf("%s (%s / 2 + (short) %s);", assign, v.name, operand())
		}
		return g.choose(
			g.form(4, 0, "%s (%s * 31 + (long) %s - (int) %s);", assign, v.name, operand(), operand()),
			g.form(2, 0, "%s ^= (long) %s %s (int) %s;", v.name, operand(), pick(g, "<<", ">>", ">>>"), operand()),
			g.form(1, 0, "%s += (int) %s %s ((int) %s | 1);", v.name, operand(), pick(g, "/", "%"), operand()))
	}
	// A rotation makes a cycle of moves on the loop's back edge.
	rotate := func() string {
		t, saved := pick(g, live...).t, g.newName("saved")
		moves := ""
		for _, v := range live {
			if v.t == t && g.chance(70) {
				moves += fmt.Sprintf(" = %s; %[1]s", v.name)
			}
		}
		if moves == "" {
			return ""
		}
		return fmt.Sprintf("{ %s %s%s = %[2]s; }", t, saved, moves)
	}
	wide := func() string { return g.wideCall(live) }
	steps := func(count int) string {
		return lines(several(count, func() string {
			return g.choose(rule{16, update}, rule{2, rotate}, rule{2, func() string { return g.block(1) }})
		})...)
	}
	inner := g.newName("i")
	return lines(steps(g.between(4, 10)), wide(),
		fmt.Sprintf("for (int %s = 0; %[1]s < %s; %[1]s++) {", inner, pick(g, "3", "(tick & 3)", "limit / 2")), steps(g.between(2, 5)), "}",
		"if ("+g.rarely()+") {", g.mixVariables(100), "}", pick(g, wide, g.guardedFault)(), steps(g.between(2, 6)))
}

// wideCall passes up to 12 arguments of mixed types, to a callee that may pass them on in another order.
func (g *generator) wideCall(live []variable) string {
	name, result := g.newName("wide"), pick(g, live...)
	var s signature
	var arguments, shifted []string
	hash := "0L"
	for range g.between(6, 12) {
		v := pick(g, live...)
		if g.chance(20) {
			v = variable{name: g.leaf(nodeType), t: nodeType}
		}
		p := variable{name: g.newName("p"), t: v.t}
		s.parameters, arguments = append(s.parameters, p), append(arguments, v.name)
		value := "(long) " + p.name
		if p.t == nodeType {
			value = "(" + p.name + " == FIXED ? 1 : 2)"
		}
		hash = fmt.Sprintf("(%s * 31 + %s)", hash, value)
	}
	for _, p := range s.parameters {
		other := pick(g, s.parameters...)
		if other.t.isNumeric() != p.t.isNumeric() {
			other = p
		}
		shifted = append(shifted, convert(other.t, p.t, other.name))
	}
	// Recursion keeps a real call there, whatever is inlined.
	again := fmt.Sprintf("if (++%sCalls %% 3 != 0) mix(%[1]s(%s));", name, commas(shifted))
	g.addMember(fmt.Sprintf("static int %sCalls;\nstatic %s %[1]s%[3]s {", name, result.t, s.declaration()),
		pick(g, "", again, again), fmt.Sprintf("return (%s) (%s %% 1000003);", result.t, hash), "}")
	return fmt.Sprintf("%s += %s(%s);", result.name, name, commas(arguments))
}
