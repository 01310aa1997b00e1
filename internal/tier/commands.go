package tier

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The values of -XX:CompileCommand that have an effect.
const excludeCommand, dontInlineCommand, printCommand, quietCommand = "exclude", "dontinline", "print", "quiet"

// Commands are those of -XX:CompileCommand, in order.
type Commands struct {
	list    []command
	isQuiet bool
}

type command struct {
	name    string
	methods methodPattern
	on      bool
	// isQuiet says that a quiet came before it.
	isQuiet bool
}

// Add reads one command, such as "exclude,java/lang/String.indexOf". Those that have no effect here are not looked into.
func (cs *Commands) Add(line string) error {
	name, rest, _ := strings.Cut(strings.TrimSpace(strings.NewReplacer(",", " ", "\t", " ").Replace(line)), " ")
	switch name = strings.ToLower(name); name {
	case quietCommand:
		cs.isQuiet = true
	case excludeCommand, dontInlineCommand, printCommand:
		methods, value, err := parseMethodPattern(rest)
		if err != nil {
			return err
		}
		if value != "" && value != "true" && value != "false" {
			return fmt.Errorf("only true or false may follow the method, not %q", value)
		}
		cs.list = append(cs.list, command{name, methods, value != "false", cs.isQuiet})
	}
	return nil
}

// Apply makes the options obey the commands. out gets what they print, which starts with HotSpot's echo of each.
func (cs *Commands) Apply(o *CompilerOptions, out io.Writer) {
	o.Excludes, o.NeverInlines, o.Prints = cs.matcher(excludeCommand), cs.matcher(dontInlineCommand), cs.matcher(printCommand)
	o.Listings = out
	for _, c := range cs.list {
		if !c.isQuiet {
			_, _ = fmt.Fprintf(out, "CompileCommand: %s %v bool %[1]s = %[3]t\n", c.name, c.methods, c.on)
		}
	}
}

// matcher returns nil if no command has that name. Of those that match a method, the last one counts.
func (cs *Commands) matcher(name string) func(*loader.Method) bool {
	named := slices.DeleteFunc(slices.Clone(cs.list), func(c command) bool { return c.name != name })
	if len(named) == 0 {
		return nil
	}
	return func(m *loader.Method) bool {
		for _, c := range slices.Backward(named) {
			if c.methods.matches(m) {
				return c.on
			}
		}
		return false
	}
}

// A methodPattern has the names of a class file. Its signature is the start of a descriptor.
type methodPattern struct {
	class, name namePattern
	signature   string
}

// parseMethodPattern reads "a/B.m", "a.B::m" or "a/B m", and then perhaps a signature. It returns what follows too.
func parseMethodPattern(text string) (p methodPattern, rest string, err error) {
	names, signature, hasSignature := strings.Cut(text, "(")
	switch hasColons := strings.Contains(names, "::"); {
	case hasColons && strings.Contains(names, "/"):
		return p, "", errors.New("the pattern has both / and ::; write a/B.m or a.B::m")
	case hasColons:
		names = strings.NewReplacer(".", "/", "::", " ").Replace(names)
	case strings.Count(names, ".") > 1:
		return p, "", errors.New("the pattern has several dots; write a/B.m or a.B::m")
	}
	words := strings.Fields(strings.ReplaceAll(names, ".", " "))
	if len(words) < 2 {
		return p, "", errors.New("name a class and a method, as in a/B.m or a.B::*")
	}
	p.class, p.name, words = namePattern(words[0]), namePattern(words[1]), words[2:]
	if hasSignature {
		signature, rest, _ = strings.Cut(signature, " ")
		p.signature = "(" + strings.ReplaceAll(strings.TrimSuffix(signature, "*"), ".", "/")
		words = append(words, strings.Fields(rest)...)
	}
	if strings.Contains(p.class.fixedPart()+p.name.fixedPart()+p.signature, "*") {
		return p, "", errors.New("a * may only start or end a name")
	}
	return p, strings.Join(words, " "), nil
}

func (p methodPattern) matches(m *loader.Method) bool {
	return p.class.matches(m.Class.Name) && p.name.matches(m.Name) && strings.HasPrefix(classfile.StandardText(m.Descriptor), p.signature)
}

func (p methodPattern) String() string { return fmt.Sprintf("%s.%s%s", p.class, p.name, p.signature) }

// A namePattern may start or end with a *, which stands for any text.
type namePattern string

func (p namePattern) fixedPart() string { return strings.Trim(string(p), "*") }

func (p namePattern) matches(name string) bool {
	name = classfile.StandardText(name)
	switch anyStart, anyEnd := p[0] == '*', p[len(p)-1] == '*'; {
	case anyStart && anyEnd:
		return strings.Contains(name, p.fixedPart())
	case anyStart:
		return strings.HasSuffix(name, p.fixedPart())
	case anyEnd:
		return strings.HasPrefix(name, p.fixedPart())
	}
	return name == string(p)
}
