// Package randomjava writes random Java programs, so that the engines can be compared with each other and with OpenJDK.
//
// A program is a class with a few tested methods, the callees that they may use, and fields of a few types: few, so
// that its reads and writes often meet. Each tested method has a theme, which aims at some optimizations. The driver,
// Fuzz.java, calls a method until it is optimized, then changes the phase, which brings new branches, receivers and faults.
//
// Invariants: a program compiles, ends soon, and prints the same on every correct JVM, whichever programs ran before it.
// Every array in a field has 8 elements and every reference is set, until trouble or a late branch spoils one.
// So most faults arise in optimized code.
package randomjava

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"
)

// MainClass is the driver's class. Its arguments are the class names of the programs to run.
const MainClass = "Fuzz"

// Driver is the source of MainClass.
//
//go:embed Fuzz.java
var Driver string

// MethodsPerProgram is the number of tested methods in a program. The driver prints a line for each.
const MethodsPerProgram = 2

// ClassName returns the name of a program's class.
func ClassName(seed uint64) string { return fmt.Sprint("Seed", seed) }

// Program returns the source of a program, which needs Driver. Equal seeds give equal source.
func Program(seed uint64) string {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0)), class: ClassName(seed)}
	return indent(g.programClass(seed))
}

// A generator writes one program.
type generator struct {
	random *rand.Rand
	class  string
	// members are the declarations of the class so far.
	members []string
	// types are those that have fields and variables, and numbers are the numeric ones among them.
	types, numbers []javaType
	callees        []callee
	names          int
	// lateness is the percentage of conditions that depend on the phase. Where it is 0, optimized code seldom exits.
	lateness    int
	usesHandles bool
	*body
}

func (g *generator) chance(percent int) bool { return g.random.IntN(100) < percent }

func (g *generator) between(low, high int) int { return low + g.random.IntN(high-low+1) }

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

// A rule is one way to write something. It returns "" if it does not apply here.
type rule struct {
	weight int
	write  func() string
}

// choose applies one of the rules, at least one of which must apply.
func (g *generator) choose(rules ...rule) string {
	total := 0
	for _, r := range rules {
		total += r.weight
	}
	for {
		n := g.random.IntN(total)
		for _, r := range rules {
			n -= r.weight
			if n < 0 {
				if text := r.write(); text != "" {
					return text
				}
				break
			}
		}
	}
}

// form is a rule that fills in a format. An argument that is a javaType stands for a random expression of that type.
func (g *generator) form(weight, depth int, format string, arguments ...any) rule {
	return rule{weight, func() string { return g.fill(depth, format, arguments...) }}
}

func (g *generator) fill(depth int, format string, arguments ...any) string {
	filled := make([]any, len(arguments))
	for i, argument := range arguments {
		filled[i] = argument
		if t, ok := argument.(javaType); ok {
			filled[i] = g.expression(t, depth)
		}
	}
	return fmt.Sprintf(format, filled...)
}

func (g *generator) newName(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) addMember(parts ...string) { g.members = append(g.members, lines(parts...)) }

// several returns the results of count calls.
func several(count int, write func() string) []string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = write()
	}
	return parts
}

func lines(parts ...string) string { return strings.Join(parts, "\n") }

func commas(parts []string) string { return strings.Join(parts, ", ") }

// indent lays out source by its braces.
func indent(source string) string {
	var out strings.Builder
	depth := 0
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		level := depth
		if strings.HasPrefix(line, "}") {
			level--
		}
		out.WriteString(strings.Repeat("  ", level) + line + "\n")
		depth += strings.Count(line, "{") - strings.Count(line, "}")
	}
	return out.String()
}
