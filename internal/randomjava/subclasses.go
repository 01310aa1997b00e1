package randomjava

import "fmt"

// lateSubclassWork calls a method that has one implementation, until a second is loaded in a loop or further down the stack.
func (g *generator) lateSubclassWork() string {
	name := g.newName("Sole")
	// In these forms, 1 is the receiver's declared type. The class that ends in First is at first its only concrete class.
	hierarchy := pick(g,
		"static class %[1]s { int call(int x) { return x + 1; } }\nstatic class %[1]sFirst extends %[1]s {}",
		"abstract static class %[1]s { abstract int call(int x); }\n"+
			"static class %[1]sFirst extends %[1]s { int call(int x) { return x + s_int; } }",
		"interface %[1]s { int call(int x); }\nstatic class %[1]sFirst implements %[1]s { public int call(int x) { return x * 3; } }",
		"interface %[1]s { default int call(int x) { return x ^ 5; } }\nstatic class %[1]sFirst implements %[1]s {}")
	g.addMember(fmt.Sprintf(hierarchy, name))
	// Only the late class names its own type, or else the verifier would load it early.
	g.addMember(fmt.Sprintf(`static class %sLate extends %[1]sFirst {
		public int call(int x) { s_int++; return %[2]s; }
		static Object make() { return new %[1]sLate(); }
		}
		static %[1]s the%[1]s = new %[1]sFirst();
		static %[3]svoid load%[1]s(int step) { if (tick >= %[4]d && step == %[5]d) the%[1]s = (%[1]s) %[1]sLate.make(); }
		static int below%[1]s(int depth, int step) {
		int before = the%[1]s.call(depth);
		if (depth > 0) before += below%[1]s(depth - 1, step); else load%[1]s(step);
		return before * 31 + the%[1]s.call(before);
		}`,
		name, pick(g, "x - 7", "super.call(x) * 2"), pick(g, "", "synchronized "), g.between(1410, 1900), g.between(0, 2)))

	const iterations = 3
	step, sum, receiver := g.newName("step"), g.newName("sum"), "the"+name
	use := func() string {
		return g.choose(
			g.form(5, 0, "%s = %[1]s * 31 + %s.call(%s);", sum, receiver, intType),
			g.form(1, 0, "%s += ((%sFirst) %s).call(%[1]s);", sum, name, receiver),
			g.form(1, 0, "if (%s.getClass() == %sFirst.class) %s++;", receiver, name, sum))
	}
	load := pick(g, fmt.Sprintf("load%s(%s);", name, step), fmt.Sprintf("%s += below%s(%d, %s);", sum, name, pick(g, 0, 1, 2, 4, 9), step))
	if g.chance(25) {
		load = g.locked("FIXED", func() string { return load })
	}
	g.repeats *= iterations
	loop := lines(fmt.Sprintf("for (int %s = 0; %[1]s < %d; %[1]s++) {", step, iterations), use(), load, use(), use(), g.block(0), "}")
	g.repeats /= iterations
	return lines("int "+sum+" = 0;", loop, "mix("+sum+");", g.statements(2, 2))
}
