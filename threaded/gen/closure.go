package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/ir"
)

var (
	goTypes     = map[byte]string{'i': "int32", 'l': "int64", 'f': "float32", 'd': "float64", 'r': "heap.Ref", 'x': "rt.Value"}
	registers   = []string{"a", "b", "c", "d"}
	placeholder = regexp.MustCompile(`\$(target|site|slow|rest|three|[0-3a-cA-DT])`)
	usesMemory  = regexp.MustCompile(`\bm[.,]`)
)

func (f form) text() string { return f.provided + "\n" + f.do + "\n" + f.value }

// immediates returns which of A to D the form uses as 32 and as 64 bits, a bit for each.
func (f form) immediates() (narrow, wide uint8) {
	for _, match := range placeholder.FindAllStringSubmatch(f.text(), -1) {
		if name := match[1]; len(name) == 1 && name >= "a" {
			narrow |= 1 << (name[0] - 'a')
		} else if name >= "A" && name <= "D" {
			wide |= 1 << (name[0] - 'A')
		}
	}
	return narrow, wide
}

// ends reports whether the form always returns.
func (f form) ends(op ir.Op) bool { return op.IsFinal() || f.do == "$slow" }

// A value is one that a closure has computed or was passed.
type value struct {
	name string
	kind byte
}

func (v value) as(kind byte) string {
	bits := v.name
	switch v.kind {
	case kind:
		return v.name
	case 'i':
		bits = "rt.Value(uint32(" + v.name + "))"
	case 'l', 'r':
		bits = "rt.Value(" + v.name + ")"
	case 'f':
		bits = "rt.Value(math.Float32bits(" + v.name + "))"
	case 'd':
		bits = "rt.Value(math.Float64bits(" + v.name + "))"
	}
	switch kind {
	case 'x':
		return bits
	case 'f':
		return "math.Float32frombits(uint32(" + bits + "))"
	case 'd':
		return "math.Float64frombits(uint64(" + bits + "))"
	}
	return goTypes[kind] + "(" + bits + ")"
}

// A closure is the code of one pattern, as it is being written.
type closure struct {
	// The code is body and then closing, which ends each if that is still open.
	body    strings.Builder
	closing string
	// loops is set if the pattern can be the whole body of a loop.
	loops bool
	stack []value
	// spare is what to return in registers that hold nothing: what came in them, which takes
	// no instruction, or zeros where the closure needs the machine's registers for itself.
	spare []string
	// taken is how many of the registers have been consumed.
	taken int
	// emptied is set once a statement has shown that the registers hold nothing else.
	emptied                    bool
	links, sites, wide, narrow int
}

func compose(pattern []ir.Op) *closure {
	c := &closure{}
	if slices.ContainsFunc(pattern, func(op ir.Op) bool { return strings.Contains(table[op].text(), "FindInterface") }) {
		c.spare = []string{"0", "0", "0", "0"}
	} else {
		c.spare = registers
	}
	last := pattern[len(pattern)-1]
	if !table[last].ends(last) {
		c.links = 1
	}
	for i, op := range pattern {
		c.add(op, fmt.Sprint("v", i), wantedKind(pattern[i+1:]))
	}
	if !table[last].ends(last) {
		var results []string
		for _, v := range slices.Backward(c.stack) {
			results = append(results, v.as('x'))
		}
		if !c.emptied {
			results = append(results, registers[c.taken:]...)
		}
		c.loops = last == ir.Poll && c.taken == 0 && slices.ContainsFunc(pattern, ir.Op.IsBranch)
		if c.loops {
			c.body.WriteString("if o.link[0] == nil {\ncontinue\n}\n")
		}
		if last == ir.Poll {
			fmt.Fprintf(&c.body, "return t, f, %s, restartAt(o.link[0]), nil\n", strings.Join(c.spare[:3], ", "))
		} else {
			fmt.Fprintf(&c.body, "return t, f, %s, o.link[0]\n", c.padded(results))
		}
	}
	return c
}

// padded fills a list of values up to the number of registers.
func (c *closure) padded(values []string) string {
	return strings.Join(append(values, c.spare[min(len(values), len(registers)):]...)[:len(registers)], ", ")
}

// wantedKind returns the kind in which the Ops that follow consume the value on top of the stack.
func wantedKind(rest []ir.Op) byte {
	above := 0
	for _, op := range rest {
		f := table[op]
		if len(f.in) > above {
			return f.in[len(f.in)-1-above]
		}
		above += len(f.out) - len(f.in)
	}
	return 'x'
}

func (c *closure) pop() value {
	if last := len(c.stack) - 1; last >= 0 {
		v := c.stack[last]
		c.stack = c.stack[:last]
		return v
	}
	c.taken++
	return value{registers[c.taken-1], 'x'}
}

func (c *closure) add(op ir.Op, name string, wanted byte) {
	f := table[op]
	meaning := map[string]string{"rest": c.padded(nil), "three": strings.Join(c.spare[:3], ", ")}
	slow := make([]string, len(f.in))
	for i := len(f.in) - 1; i >= 0; i-- {
		operand := c.pop()
		meaning[fmt.Sprint(i)], slow[i] = operand.as(f.in[i]), operand.as('x')
		if operand.kind != f.in[i] && strings.Count(f.text(), fmt.Sprint("$", i)) > 1 {
			converted := fmt.Sprint(name, "_", i)
			fmt.Fprintf(&c.body, "%s := %s\n", converted, operand.as(f.in[i]))
			meaning[fmt.Sprint(i)], slow[i] = converted, value{converted, f.in[i]}.as('x')
		}
	}
	narrow, wide := f.immediates()
	for i := range 4 {
		if narrow>>i&1 != 0 {
			meaning[string(rune('a'+i))] = fmt.Sprintf("o.narrow[%d]", c.narrow)
			c.narrow++
		}
		if wide>>i&1 != 0 {
			meaning[string(rune('A'+i))] = fmt.Sprintf("o.wide[%d]", c.wide)
			c.wide++
		}
	}
	if op.IsBranch() {
		meaning["target"] = fmt.Sprintf("o.link[%d]", c.links)
		c.links++
	}
	if op.NeedsSite() {
		site := fmt.Sprintf("unsafe.Add(o.sites, %d*siteSize)", c.sites)
		meaning["site"] = "(*site)(" + site + ")"
		meaning["slow"] = "return t, f, " + c.padded(append([]string{"rt.Value(uintptr(" + site + "))"}, slow...)) + ", slowPath"
		c.sites++
	}
	result := value{name: name}
	if f.out != "" {
		result.kind = loadedKind(f.out[0], wanted)
		meaning["T"] = goTypes[result.kind]
		c.stack = append(c.stack, result)
	}
	c.emptied = c.emptied || op.IsStatement()
	for _, line := range f.code(result) {
		c.write(placeholder.ReplaceAllStringFunc(line, func(found string) string { return meaning[found[1:]] }), meaning["slow"])
	}
}

func loadedKind(out, wanted byte) byte {
	switch {
	case out == '8' || out == '4' && strings.IndexByte("ifr", wanted) >= 0:
		return wanted
	case out == '4':
		return 'r' // any unsigned 32 bits
	}
	return out
}

// write adds a line of a form. What follows a condition goes inside its if,
// because Go lays that side out first, and a branch not taken is the cheaper.
func (c *closure) write(line, slow string) {
	condition, isCondition := strings.CutPrefix(strings.TrimSpace(line), "provided ")
	if !isCondition {
		c.body.WriteString(line + "\n")
		return
	}
	condition, otherwise, hasOwn := strings.Cut(condition, " else ")
	if !hasOwn {
		otherwise = slow
	}
	c.body.WriteString("if " + condition + " {\n")
	c.closing = "}\n" + otherwise + "\n" + c.closing
}

// code returns the form's lines.
func (f form) code(result value) (lines []string) {
	if f.provided != "" {
		lines = append(lines, "provided "+f.provided)
	}
	if f.do != "" {
		lines = append(lines, strings.Split(f.do, "\n")...)
	}
	if f.out != "" {
		lines = append(lines, result.name+" := "+f.value)
	}
	return lines
}

// words returns the size of the closure.
func (c *closure) words() int { return 1 + c.links + min(c.sites, 1) + c.wide + (c.narrow+1)/2 }

// operandType returns the name and the definition of the closure's type.
func (c *closure) operandType() (name, definition string) {
	field := func(count int, text string) {
		if count > 0 {
			definition += strings.ReplaceAll(text, "N", fmt.Sprint(count)) + "\n"
		}
	}
	field(c.links, "link [N]op")
	field(c.sites, "sites unsafe.Pointer")
	field(c.wide, "wide [N]uint64")
	field((c.narrow+1)&^1, "narrow [N]uint32")
	return fmt.Sprintf("operands%d_%d_%d_%d", c.links, min(c.sites, 1), c.wide, (c.narrow+1)&^1), "struct {\n_ uintptr\n" + definition + "}"
}

// function returns the closure's code.
func (c *closure) function(name string) string {
	typeName, _ := c.operandType()
	body := c.body.String() + c.closing
	if c.loops {
		body = "for {\n" + body + "}\n"
	}
	if usesMemory.MatchString(body) {
		body = "m := t.Memory\n" + body
	}
	return fmt.Sprintf("func %s(t thread, f frame, a, b, c, d value, self op) (_ thread, _ frame, _, _, _, _ value, _ op) {\n"+
		"o := (*%s)(self.address())\n%s}\n", name, typeName, body)
}
