package randomjava

import "fmt"

// A theme is a kind of tested method.
type theme struct {
	name string
	// prepare returns the method's first statements. It may add members, variables and extras.
	prepare func() string
	// work returns the statements to run for each tick.
	work func() string
	// loopChance is the percentage of methods that hold the loop over many ticks themselves, and so are optimized while they run.
	loopChance int
}

func (g *generator) themes() []theme {
	nothing := func() string { return "" }
	mixture := func() string { return g.statements(g.between(3, 8), 3) }
	return []theme{
		{"mixture", nothing, mixture, 25},
		{"arrays", nothing, g.arrayWork, 10},
		{"escapes", g.declareObjects, g.objectWork, 25},
		{"arithmetic", nothing, g.arithmeticWork, 15},
		{"handlers", g.prepareHandlers, g.handlerWork, 25},
		{"subclasses", nothing, g.lateSubclassWork, 40},
		{"pressure", g.declareLiveValues, g.pressureWork, 70},
	}
}

// testedMethod declares a method, and returns a call of it.
func (g *generator) testedMethod(name string, theme theme) (call string) {
	s := g.newSignature()
	for _, t := range []javaType{nodeType, nodeType, g.arrayType(), intType} {
		s.parameters = append(s.parameters, variable{name: g.newName("p"), t: t})
	}
	g.startBody(s.result, testedBudget)
	call = name + "(" + g.arguments(s, 0) + ")"

	g.startBody(s.result, testedBudget, s.parameters...)
	code := append(several(g.between(1, 3), g.declaration), theme.prepare())
	if g.chance(theme.loopChance) {
		code = append(code, g.tickLoop(theme.work))
	} else {
		code = append(code, theme.work())
	}
	// The variables that are left out die early.
	code = append(code, g.mixVariables(80), g.fill(2, "return %s;", s.result))
	g.addMember(fmt.Sprintf("static %s %s%s {", s.result, name, s.declaration()), lines(code...), "}")
	return call
}

// tickLoop runs work for many ticks, in one loop or in two nested ones.
func (g *generator) tickLoop(work func() string) string {
	outer := g.scope
	defer func() { g.scope = outer }()
	return lines(
		fmt.Sprintf("for (int round = 0; round < %d && tick < TICKS; round++) {", pick(g, 450, 2000)),
		pick(g, "{", "for (long step = 0; step < 7; step++) {"),
		"advance();", "try {", work(), "} catch (RuntimeException e) {", "caught(e);", "if (round % 32 == 31) break;", "}", "}", "}")
}

func (g *generator) addExtra(weight int, write func() string) {
	g.extras = append(g.extras, rule{weight, write})
}

// extra returns one of the theme's own statements.
func (g *generator) extra() string { return g.choose(g.extras...) }

// mixVariables adds some percentage of the variables to the checksum.
func (g *generator) mixVariables(percent int) string {
	text := ""
	for _, v := range g.variables {
		if g.chance(percent) {
			text += "mix(" + v.name + "); "
		}
	}
	return text
}
