package randomjava

import (
	"fmt"
	"slices"
)

// Budgets bound the expressions that one call evaluates, roughly.
const calleeBudget, testedBudget = 100, 400

// A body is the method being written.
type body struct {
	result javaType // "" if the code may not return
	scope
	// escape writes a statement that seldom publishes one of the method's objects, if its theme has any.
	escape func() string
	// cost counts the expressions evaluated so far, and repeats is how often the current one is.
	cost, budget, repeats int
}

// A scope is what the code at some point may refer to.
type scope struct {
	variables []variable
	// recent are expressions to be written again, so that loads and checks repeat with writes between them.
	recent []phrase
	// jumps are the break and continue statements that are allowed.
	jumps []string
	// extras are the statements that the method's theme adds.
	extras []rule
	// inExpression rules out handlers, around which javac does not always save the operand stack correctly.
	inExpression bool
}

type variable struct {
	name     string
	t        javaType
	readOnly bool
	// isIndex says that it normally runs from 0 to 7.
	isIndex bool
}

type phrase struct {
	text    string
	t       javaType
	cost    int
	isPlace bool
}

// A callee is a method or a family of them. Only later methods call it, so every call ends.
type callee struct {
	signature
	cost int
	// calls are formats of an expression that calls it, given the arguments.
	calls []string
}

type signature struct {
	result     javaType
	parameters []variable
}

func (s signature) declaration() string {
	var parts []string
	for _, p := range s.parameters {
		parts = append(parts, p.t.name()+" "+p.name)
	}
	return "(" + commas(parts) + ")"
}

func (g *generator) newSignature() signature {
	s := signature{result: g.anyType()}
	for range pick(g, 0, 1, 1, 2, 2, 3, 4, g.between(5, 12)) {
		s.parameters = append(s.parameters, variable{name: g.newName("p"), t: g.anyType()})
	}
	return s
}

func (g *generator) startBody(result javaType, budget int, variables ...variable) {
	g.body = &body{result: result, budget: budget, repeats: 1, scope: scope{variables: variables}}
}

// calleeBody returns a block for one of c's methods, often small enough to inline.
func (g *generator) calleeBody(c *callee, extra ...variable) string {
	g.startBody(c.result, calleeBudget, slices.Concat(c.parameters, extra)...)
	text := lines("{", g.statements(pick(g, 0, 0, 1, 1, 2, 4), g.between(0, 2)), g.fill(g.between(1, 2), "return %s;", c.result), "}")
	c.cost = max(c.cost, g.cost)
	return text
}

// A calleeWriter returns the declarations of a callee, and fills in its cost and calls.
type calleeWriter func(*callee) string

func (g *generator) anyCallee() calleeWriter {
	return pick(g, g.staticCallee, g.staticCallee, g.guardedCallee,
		g.virtualCallee, g.interfaceCallee, g.constructor, g.recursiveCallee, g.lateClass)
}

// newCallee declares a callee, which later code may then use.
func (g *generator) newCallee(write calleeWriter) callee {
	defer func(caller *body) { g.body = caller }(g.body)
	c := callee{signature: g.newSignature()}
	g.addMember(write(&c))
	g.callees = append(g.callees, c)
	return c
}

func (g *generator) staticCallee(c *callee) string {
	name := g.newName("call")
	c.calls = []string{name + "(%s)"}
	return fmt.Sprintf("static %s%s %s%s %s", pick(g, "", "", "", "synchronized "), c.result, name, c.declaration(), g.calleeBody(c))
}

func (g *generator) recursiveCallee(c *callee) string {
	name := g.newName("recurse")
	c.parameters = append(c.parameters, variable{name: "again", t: c.result})
	inner := signature{parameters: append(slices.Clone(c.parameters), variable{name: "depth", t: intType, readOnly: true})}
	g.startBody(c.result, calleeBudget/3, inner.parameters...)
	text := lines(fmt.Sprintf("static %s %s%s {", c.result, name, inner.declaration()), g.statements(g.between(0, 1), 1),
		fmt.Sprintf("if (depth > 0) again = %s(%s, depth - 1);", name, g.arguments(c.signature, 1)),
		g.statements(g.between(0, 1), 1), "return again;", "}")
	c.cost, c.calls = 4*g.cost, []string{name + "(%s, 2)", name + "(%s, tick & 3)", name + "(%s, phase)"}
	return text
}

// lateClass is a class whose initializer has effects, and runs when some optimized caller first needs it.
func (g *generator) lateClass(c *callee) string {
	name := g.newName("Late")
	text := lines("static class "+name+" {", "static { s_int++; FIXED.f_int--; mix(tick); }", g.staticCallee(c), "}")
	c.calls[0] = name + "." + c.calls[0]
	return text
}

func (g *generator) instanceMethod(c *callee) string {
	this := variable{name: "((Node) this)", t: nodeType, readOnly: true}
	return fmt.Sprintf("public %s%s call%s %s", pick(g, "", "", "", "synchronized "), c.result, c.declaration(), g.calleeBody(c, this))
}

// dispatchOver lets calls choose among four receivers in a table: one, two or all of them, from the start or late.
func (c *callee) dispatchOver(table string) {
	indexes := []string{"0", "1", "2", "3", "tick & 1", "tick & 2", "tick & 3", "phase", "3 - phase", "tick & phase", "mask / 4"}
	for _, index := range indexes {
		c.calls = append(c.calls, table+"["+index+"].call(%s)")
	}
}

func (g *generator) virtualCallee(c *callee) string {
	name := g.newName("Base")
	c.dispatchOver(name + "s()")
	c.calls = append(c.calls, "new "+name+"().call(%s)", "(phase < 2 ? "+name+"s()[0] : new "+name+"Late()).call(%s)")
	return lines(
		fmt.Sprintf("static class %s extends Node {", name), g.instanceMethod(c), "}",
		fmt.Sprintf("static class %sHeir extends %[1]s {}", name),
		fmt.Sprintf("static class %sOther extends %[1]s {", name), pick(g, "", g.instanceMethod(c)), "}",
		fmt.Sprintf("static final class %sLate extends %[1]sHeir {", name), g.instanceMethod(c), "}",
		receiverTable(name, fmt.Sprintf("new %s(), new %[1]sOther(), new %[1]sHeir(), new %[1]s() {}", name)))
}

func (g *generator) interfaceCallee(c *callee) string {
	name := g.newName("Face")
	c.dispatchOver(name + "s()")
	c.calls = append(c.calls, name+".CONSTANT.call(%s)", name+".capture(tick, s_Node).call(%s)", name+".capture(s_int, FIXED).call(%s)")
	captured := []variable{{name: "number", t: intType, readOnly: true}, {name: "node", t: nodeType, readOnly: true}}
	return lines(
		fmt.Sprintf("interface %s {", name), fmt.Sprintf("%s call%s;", c.result, c.declaration()),
		fmt.Sprintf("%s CONSTANT = %s -> %s;", name, c.declaration(), g.calleeBody(c)),
		fmt.Sprintf("static %s capture(int number, Node node) {\nreturn %s -> %s;\n}",
			name, c.declaration(), g.calleeBody(c, captured...)), "}",
		fmt.Sprintf("static class %sNode extends Node implements %[1]s {", name), g.instanceMethod(c), "}",
		receiverTable(name, fmt.Sprintf("new %sNode(), %[1]s.CONSTANT, %[1]s.capture(5, FIXED), new %[1]sNode()::call", name)))
}

// receiverTable keeps receivers until the next reset, since their fields may be spoilt like any node's.
func receiverTable(name, receivers string) string {
	return fmt.Sprintf(`static %s[] table%[1]s; static Object epoch%[1]s;
		static %[1]s[] %[1]ss() { if (epoch%[1]s != nodes) fill%[1]s(); return table%[1]s; }
		static void fill%[1]s() { epoch%[1]s = nodes; table%[1]s = new %[1]s[] {%s}; }`, name, receivers)
}

// constructor is a small object that is made, read once and dropped.
func (g *generator) constructor(c *callee) string {
	name := g.newName("Small")
	g.startBody("", calleeBudget, c.parameters...)
	text := lines("static final class "+name+" {", fmt.Sprintf("final %s value; %[1]s other;", c.result), name+c.declaration()+" {",
		g.fill(1, "other = %s;", c.result), g.statements(g.between(0, 1), 1), g.fill(2, "value = %s;", c.result), "}", "}")
	c.cost, c.calls = g.cost, []string{"new " + name + "(%s).value", "new " + name + "(%s).other"}
	return text
}

func (g *generator) arguments(s signature, depth int) string {
	var arguments []string
	for _, p := range s.parameters {
		arguments = append(arguments, g.expression(p.t, depth))
	}
	return commas(arguments)
}

// call returns a call that yields type t, or "" if there is none within the budget.
func (g *generator) call(t javaType, depth int) string {
	for _, i := range g.random.Perm(len(g.callees)) {
		c := g.callees[i]
		if (c.result == t || c.result.isNumeric() && t.isNumeric()) && g.spend(c.cost) {
			return convert(c.result, t, g.callOf(c, depth))
		}
	}
	return ""
}

func (g *generator) callOf(c callee, depth int) string {
	return fmt.Sprintf(pick(g, c.calls...), g.arguments(c.signature, depth))
}

// spend reports whether the budget allows for code of some cost here, and if so counts it.
func (b *body) spend(cost int) bool {
	if b.cost+cost*b.repeats > b.budget {
		return false
	}
	b.cost += cost * b.repeats
	return true
}
