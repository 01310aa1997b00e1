package randomjava

import (
	"fmt"
	"strconv"
)

// programClass returns the source of a whole program. Consecutive seeds take the themes in turn.
func (g *generator) programClass(seed uint64) string {
	g.chooseTypes()
	g.lateness, g.usesHandles = pick(g, 0, 5, 20, 40), g.chance(15)
	g.addMember(fmt.Sprintf("{ calmTicks = %s; }", pick(g, "0", "WARM_TICKS", "WARM_TICKS")))
	g.addMember(g.fields(), g.reset(), g.trouble(), g.digest())
	for range g.between(1, 3) {
		g.newCallee(g.anyCallee())
	}
	var names, calls []string
	all := g.themes()
	for i := range uint64(MethodsPerProgram) {
		theme := all[(seed*MethodsPerProgram+i)%uint64(len(all))]
		name := g.newName(theme.name)
		names = append(names, strconv.Quote(name))
		calls = append(calls, fmt.Sprintf("case %d -> mix(%s);", i, g.testedMethod(name, theme)))
	}
	return lines(fmt.Sprintf("final class %s extends Fuzz {", g.class), lines(g.members...),
		"String[] methods() { return new String[] {"+commas(names)+"}; }",
		"void run(int method) {", "advance();", "switch (method) {", lines(calls...), "}", "}", "}")
}

// fields declares, for each type, a static and an instance field, a volatile one of each kind, and accessors.
func (g *generator) fields() string {
	statics := []string{"static Object disguised;", "static final Node FIXED = new Node();", "static final int[] TABLE = new int[8];"}
	node := []string{"static class Node {"}
	for _, t := range g.types {
		static, field := t.member("s"), t.member("f")
		statics = append(statics, fmt.Sprintf("static %s %s; static volatile %[1]s %[3]s;", t, static, t.member("sv")))
		if g.hasHandle(t) {
			const declaration = `static final java.lang.invoke.VarHandle %s = fieldHandle(Node.class, "%s", %s.class);`
			statics = append(statics, fmt.Sprintf(declaration, t.member("handle"), field, t))
		}
		initial := ""
		if !t.isPrimitive() {
			initial = " = " + static
		}
		node = append(node, fmt.Sprintf("%s %s%s; volatile %[1]s %[4]s%[3]s;", t, field, initial, t.member("fv")),
			fmt.Sprintf("%s %s() { return %s; }", t, t.member("get"), field),
			fmt.Sprintf("%s%s %s(%[2]s x) { %[2]s old = %[4]s; %[4]s = x; return old; }",
				pick(g, "", "", "final ", "synchronized "), t, t.member("swap"), field))
	}
	subclass := "static final class Leaf extends Node { int get_int() { return ++f_int; } }"
	return lines(lines(statics...), lines(node...), "}", subclass)
}

// hasHandle reports whether the program also reaches the plain field of type t through a VarHandle.
func (g *generator) hasHandle(t javaType) bool {
	return g.usesHandles && (t == intType || t == longType || t == nodeType)
}

// reset writes a method for each type that makes a value, and the method that sets every field with them.
func (g *generator) reset() string {
	var makers, statics, fields []string
	for _, t := range g.types {
		makers = append(makers, fmt.Sprintf("static %s %s() { %s }", t, t.member("make"), maker(t)))
		statics = append(statics, fmt.Sprintf("%s = %s(); %s = %[1]s;", t.member("s"), t.member("make"), t.member("sv")))
		const assignments = "n.%s = noise() < 0 ? %s : %s(); n.%s = n.%[1]s;"
		fields = append(fields, fmt.Sprintf(assignments, t.member("f"), t.member("s"), t.member("make"), t.member("fv")))
	}
	return lines(lines(makers...), "static Node[] nodes;", "void reset() {",
		fmt.Sprintf("nodes = new Node[] {FIXED, new Node(), phase >= %d ? new Leaf() : new Node()};", g.between(0, 4)),
		lines(statics...), "disguised = make_Node();", "for (Node n : nodes) {", lines(fields...), "}", "}")
}

func maker(t javaType) string {
	switch {
	case t.isArray() && t.element().isArray():
		const body = "%s x = %s(), y = %s; return new %s {x, y, x, x, y, %[2]s(), y, x};"
		return fmt.Sprintf(body, t.element(), t.element().member("make"), t.element().member("s"), t)
	case t.isArray():
		const body = "%s a = %s; for (int i = 0; i < 8; i++) a[i] = %s(); return a;"
		return fmt.Sprintf(body, t, t.allocation("8"), t.element().member("make"))
	case t == nodeType:
		return "return nodes[(int) (noise() & 0xffff) % 3];"
	case t == objectType:
		return `return noise() < 0 ? make_Node() : noise() < 0 ? "text" : (Object) make_int();`
	case t == booleanType:
		return "return noise() < 0;"
	case t.isFloating():
		return fmt.Sprintf("return noise() / (%s) 48;", t)
	case t.isNumeric():
		return fmt.Sprintf("return (%s) noise();", t)
	}
	return fmt.Sprintf("return %s();", t.unboxed().member("make"))
}

func (g *generator) trouble() string {
	spoilers := []string{`disguised = "text"`, "disguised = null"}
	for _, t := range g.types {
		if t.isPrimitive() {
			continue
		}
		for _, place := range []string{t.member("s"), "make_Node()." + t.member("f")} {
			spoilers = append(spoilers, place+" = null")
			if t.isArray() {
				spoilers = append(spoilers, fmt.Sprintf("%s = java.util.Arrays.copyOf(%[1]s, tick %% 8)", place))
			}
			if t.isArray() && !t.element().isPrimitive() {
				spoilers = append(spoilers, place+"[tick % 8] = null")
			}
			if t == objectType.array() {
				spoilers = append(spoilers, place+" = new Node[8]")
			}
		}
	}
	for i, spoiler := range spoilers {
		spoilers[i] = fmt.Sprintf("case %d -> %s;", i, spoiler)
	}
	return lines("void trouble(int choice) {", fmt.Sprintf("switch (choice %% %d) {", len(spoilers)), lines(spoilers...), "}", "}")
}

// digest writes an overload of see for each array type and for nodes, and the method that sees every field.
func (g *generator) digest() string {
	see := func(t javaType, value string) string {
		if t.isArray() || t == nodeType {
			return "see(" + value + ");"
		}
		return "mix(" + value + ");"
	}
	overloads := []string{"static void see(Node n) { if (n != null) mix(n.f_int); }"}
	var statics, fields []string
	for _, t := range g.types {
		if t.isArray() {
			const overload = "static void see(%s a) { if (a != null) for (%s x : a) %s }"
			overloads = append(overloads, fmt.Sprintf(overload, t, t.element(), see(t.element(), "x")))
		}
		statics = append(statics, see(t, t.member("s"))+" mix("+t.member("sv")+");")
		fields = append(fields, see(t, "n."+t.member("f"))+" mix(n."+t.member("fv")+");")
	}
	return lines(lines(overloads...), "void digest() {", "mix(Thread.holdsLock(getClass()));", lines(statics...),
		"for (Node n : nodes) {", lines(fields...), "mix(Thread.holdsLock(n));", "}", "}")
}
