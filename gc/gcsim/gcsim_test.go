package gcsim

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func run(script string, options Options) (string, error) {
	var out strings.Builder
	err := Run(strings.NewReader(script), &out, options)
	return out.String(), err
}

func expectOutput(t *testing.T, script string, options Options, want string) {
	t.Helper()
	if got, err := run(script, options); got != want[1:] || err != nil {
		t.Errorf("error %v, output:\n%swant:%s", err, got, want)
	}
}

func TestOneSpace(t *testing.T) {
	const want = `
a B 10      BBBBBBBBBB__________
r A B       BBBBBBBBBB__________  A->B
a C 10      BBBBBBBBBBCCCCCCCCCC  A->B
r B C       BBBBBBBBBBCCCCCCCCCC  A->B B->C
k A B       BBBBBBBBBBCCCCCCCCCC  B->C
* full GC   ____________________  collected: freed B C
a D 10      DDDDDDDDDD__________
`
	expectOutput(t, "a B 10\nr A B\na C 10\nr B C\nk A B\na D 10\n", Options{Size: 20}, want)
	expectOutput(t, "# so\nA b 10\nR A B # and\na c 10#\nr b c\nK a B\nA D 10", Options{Size: 20}, want)
	expectOutput(t, "\uFEFFa B 10\r\n// so\r\n\r\n r\tA  B \r\na C 10// and\rr B C\r\nk A B\r\na D 10", Options{Size: 20}, want)
}

func TestGenerations(t *testing.T) {
	expectOutput(t, "a B 2\nr A B\na C 4\na D 6\na E 6\na F 3\nr B F\na G 6\na H 7", Options{Size: 20, Generations: true}, `
            old | eden | survivor | survivor
a B 2       __________|BB____|__|__
r A B       __________|BB____|__|__  A->B
a C 4       __________|BBCCCC|__|__  A->B
* young GC  __________|______|__|BB  collected: freed C; copied B
a D 6       __________|DDDDDD|__|BB  A->B
* young GC  __________|______|BB|__  collected: freed D; copied B
a E 6       __________|EEEEEE|BB|__  A->B
* young GC  BB________|______|__|__  collected: freed E; promoted B
a F 3       BB________|FFF___|__|__  A->B
r B F       BB________|FFF___|__|__  A->B B->F
* young GC  BBFFF_____|______|__|__  collected: freed nothing; promoted F
a G 6       BBFFF_____|GGGGGG|__|__  A->B B->F
* full GC   BBFFF_______|______|_|_  collected: freed G
a H 7       BBFFFHHHHHHH|______|_|_  A->B B->F
`)
}

func TestErrors(t *testing.T) {
	for script, want := range map[string]string{
		"\n// no\nx B 1":             `line 3: "x B 1" is not like`,
		"a B":                        `line 1: "a B" is not like`,
		"a 7 1":                      `line 1: "7" is not a name`,
		"a A 1":                      "line 1: cannot allocate A",
		"a B 0":                      `line 1: the size "0"`,
		"a B 99999999999999999999":   "line 1: the size",
		"a B 21":                     "line 1: out of memory",
		"a B 1\nr B A":               "line 2: nothing can refer to A",
		"a B 1\na B 1":               "line 2: B is already on the heap",
		"a B 1\nk A B":               "line 2: A does not refer to B",
		"a B 20\na C 1\nr A B":       "line 3: B is not on the heap",
		"a B 15\nr A B\na C 6":       "line 3: out of memory: the heap is full; C needs 6 cells, and a collection left 5 of 20 free",
		strings.Repeat(" ", 100_000): "line 1: longer than 64 KiB",
	} {
		if _, err := run(script, Options{Size: 20}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", script, err, want)
		}
	}
}

// A model knows the references and sizes that a script has asked for.
type model struct {
	refers [nameCount][nameCount]bool
	cells  [nameCount]int
}

func (m *model) reach(from name, reached map[name]bool) (cells int) {
	reached[from] = true
	for to := range nameCount {
		if m.refers[from][to] && !reached[to] {
			cells += m.reach(to, reached)
		}
	}
	return cells + m.cells[from]
}

// TestRandomScripts checks that nothing reachable is lost, and that the heap is full only if live objects fill it.
func TestRandomScripts(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		options := Options{Size: []int{1, 2, 7, 20, 33, MaxSize}[seed/2%6], Generations: seed%2 == 0}
		s, err := newSimulation(options, &strings.Builder{})
		if err != nil {
			t.Fatal(err)
		}
		var m model
		for range 400 {
			from := name(random.IntN(12))
			to := firstObject + name(random.IntN(11))
			reached := map[name]bool{}
			if random.IntN(2) == 0 {
				from = stack
			}
			live := m.reach(stack, reached)
			switch {
			case s.objects[to] == 0:
				cells := 1 + random.IntN(1+options.Size/(1+random.IntN(9))*9/10)
				err := s.runLine(fmt.Sprint("a ", to, cells))
				if (err == nil) != (live+cells <= options.Size) {
					t.Fatalf("seed %d: %d cells beside %d live ones: %v", seed, cells, live, err)
				}
				m.refers[to], m.cells[to] = [nameCount]bool{}, cells
			case from == stack || s.objects[from] != 0:
				m.refers[from][to] = !m.refers[from][to]
				if err := s.link(from, to, m.refers[from][to]); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
			m.check(t, s)
		}
		if err := s.collector.Close(); err != nil {
			t.Fatal(err)
		}
	}
}

func (m *model) check(t *testing.T, s *simulation) {
	t.Helper()
	row, references, reached := string(s.row()), s.references(), map[name]bool{}
	m.reach(stack, reached)
	for from := range reached {
		if strings.Count(row, from.String()) != m.cells[from] || !strings.Contains(row, strings.Repeat(from.String(), m.cells[from])) {
			t.Fatalf("%v of %d cells is not in %s", from, m.cells[from], row)
		}
		for to := range nameCount {
			if strings.Contains(references, from.String()+"->"+to.String()) != m.refers[from][to] {
				t.Fatalf("%v->%v is wrong in %s", from, to, references)
			}
		}
	}
}
