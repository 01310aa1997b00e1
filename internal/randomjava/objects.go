package randomjava

import "fmt"

// declareObjects makes objects that need no allocation until they escape. Their fields join the variables,
// so that any statement may use them, and the extras let them escape, lock them, replace them and compare them.
func (g *generator) declareObjects() string {
	cell, t := g.newName("Cell"), pick(g, g.numbers...)
	g.addMember(fmt.Sprintf(`static final class %s {
		int a; %s b; %[1]s next; Object other;
		%[1]s(int a, %[2]s b) { this.a = a; this.b = b; next = this; }
		%[1]s(%[1]s next) { a = next.a + 1; this.next = next; }
		%[1]s plus(%[1]s that) { return new %[1]s(a + that.a, (%[2]s) (b - that.b)); }
		synchronized int bump(int gate) { a++; return a / (1 - gate); }
		static void inspect() {
		if (sink instanceof %[1]s c) { mix(c.a++); mix(c.b); mix(c.next.a); mix(c.next == c); mix(Thread.holdsLock(c)); mix(c.other); }
		else if (sink instanceof %[2]s[] array) { for (%[2]s x : array) mix(x); array[0]++; }
		else if (sink instanceof java.util.function.IntUnaryOperator f) mix(f.applyAsInt(1));
		else mix(sink);
		}
		}`, cell, t))
	newCell := func() string { return g.fill(0, "new %s(%s, %s)", cell, intType, t) }
	first, second := g.newName("c"), g.newName("c")
	code := []string{fmt.Sprintf("%s %s = %s, %s = %s;", cell, first, newCell(), second, pick(g, newCell(), "new "+cell+"("+first+")"))}
	for _, c := range []string{first, second} {
		g.variables = append(g.variables,
			variable{name: c + ".a", t: intType}, variable{name: c + ".b", t: t}, variable{name: c + ".next.a", t: intType})
	}
	objects := []string{first, second, second + ".next"}
	for _, declare := range []func(javaType, string) (string, string){g.declareSmallArray, g.declareBox, g.declareLambda} {
		if g.chance(50) {
			name, declaration := declare(t, first)
			objects, code = append(objects, name), append(code, declaration)
		}
	}
	g.addCellExtras(cell, []string{first, second}, newCell)
	g.addObjectExtras(cell, objects)
	return lines(code...)
}

// objectWork always has an escape, between uses of the objects.
func (g *generator) objectWork() string {
	uses := func() string { return lines(several(g.between(1, 3), g.extra)...) }
	return lines(uses(), g.statements(g.between(1, 3), 3), g.escape(), uses(), g.statements(g.between(0, 3), 2))
}

func (g *generator) addCellExtras(class string, cells []string, newCell func() string) {
	g.addExtra(30, func() string {
		x, y := pick(g, cells...), pick(g, cells...)
		return g.choose(
			g.form(3, 0, "%s = %s;", x, newCell()),
			g.form(3, 0, "%s = %[1]s.plus(%s);", x, y),
			g.form(3, 0, "for (int k%s = 0; k%[1]s < limit; k%[1]s++) %s = %[2]s.plus(%s);", g.newName(""), x, y),
			g.form(2, 0, "for (int k%s = 0; k%[1]s < limit; k%[1]s++) { %s.a += %s.a; %[2]s = %[3]s = %[2]s.plus(%[3]s); }",
				g.newName(""), x, y),
			g.form(2, 0, "%s = %s ? %s : %s;", x, g.condition(0), y, newCell()),
			g.form(1, 0, "{ %s %s = %s; %[3]s = %[4]s; %[4]s = %[2]s; }", class, g.newName("swap"), x, y),
			g.form(2, 0, "%s.next = %s;", x, pick(g, y, newCell())),
			g.form(1, 0, "%s.other = %s;", x, pick(g, intType, objectType)),
			g.form(2, 0, "mix(%s.bump(%s));", x, pick(g, "0", g.gate())))
	})
}

func (g *generator) addObjectExtras(class string, objects []string) {
	escape := func() string {
		when := pick(g, g.rarely(), g.rarely(), "phase == 2", g.gate()+" != 0")
		return fmt.Sprintf("if (%s) { sink = %s; %s.inspect(); }", when, pick(g, objects...), class)
	}
	g.escape = escape
	g.addExtra(15, escape)
	g.addExtra(5, func() string { return class + ".inspect();" })
	g.addExtra(12, func() string {
		return fmt.Sprintf("mix((Object) %s == %s);", pick(g, objects...), pick(g, "sink", "(Object) "+pick(g, objects...)))
	})
	g.addExtra(12, func() string {
		return g.locked(pick(g, objects...), func() string {
			return lines(g.assignment(intType, 1)+";", pick(g, escape, g.fault, g.jump)())
		})
	})
	g.addExtra(10, func() string {
		if g.cost > g.budget {
			return ""
		}
		return g.guardedFault()
	})
}

func (g *generator) declareSmallArray(t javaType, _ string) (name, declaration string) {
	name, length := g.newName("small"), g.between(1, 4)
	allocation := func() string {
		elements := several(length, func() string { return g.expression(t, 0) })
		return pick(g, t.array().allocation(fmt.Sprint(length)), fmt.Sprintf("new %s[] {%s}", t, commas(elements)))
	}
	declaration = fmt.Sprintf("%s[] %s = %s;", t, name, allocation())
	for i := range length {
		g.variables = append(g.variables, variable{name: fmt.Sprintf("%s[%d]", name, i), t: t})
	}
	g.addExtra(8, func() string {
		return pick(g, name+" = "+allocation()+";", name+" = "+name+".clone();", "mix("+name+".length);", name+"["+g.gate()+"]++;")
	})
	return name, declaration
}

// declareBox relies on valueOf, which shares small boxes and no others.
func (g *generator) declareBox(t javaType, _ string) (name, declaration string) {
	name = g.newName("box")
	declaration = g.fill(0, "%s %s = %s;", t.boxed().name(), name, t)
	g.variables = append(g.variables, variable{name: fmt.Sprintf("((%s) %s)", t, name), t: t, readOnly: true})
	g.addExtra(12, func() string {
		return g.choose(
			g.form(2, 0, "%s++;", name),
			g.form(2, 0, "if (%s) %s = %s;", g.condition(0), name, t),
			g.form(1, 0, "%s = (%s) (tick %% 4 + %d);", name, t.name(), pick(g, 126, -130)),
			g.form(2, 0, "mix(%s == %s.valueOf((%s) %[1]s));", name, t.boxed().name(), t.name()))
	})
	return name, declaration
}

func (g *generator) declareLambda(t javaType, cell string) (name, declaration string) {
	name = g.newName("lambda")
	declaration = lines(g.fill(0, "var %sCell = %s; var %[1]sValue = %[3]s;", name, cell, t),
		fmt.Sprintf("java.util.function.IntUnaryOperator %s = x -> %[1]sCell.a += x ^ (int) %[1]sValue;", name))
	g.variables = append(g.variables, variable{name: name + ".applyAsInt(tick)", t: intType, readOnly: true})
	return name, declaration
}
