// Package vmflag knows HotSpot's -XX flags: their names, types and defaults, and how they are written.
// It gives none of them an effect.
package vmflag

import (
	_ "embed"
	"iter"
	"strings"
)

//go:embed flags.txt
var table string

// A Flag is one of HotSpot's -XX options.
type Flag struct {
	Name     string
	Kind     Kind
	Category Category
	// initial is the default as it would be written.
	initial string
}

// A Category says who may see and set a flag.
type Category string

// The categories. A manageable flag can be set while the VM runs; an obsolete one has no value.
const (
	Product      Category = "product"
	Manageable   Category = "manageable"
	Diagnostic   Category = "diagnostic"
	Experimental Category = "experimental"
	Obsolete     Category = "obsolete"
)

// Find returns the flag that has a name, or for which the name is an alias.
func Find(name string) (f Flag, found bool) {
	at := strings.Index(table, "\n"+name+" ")
	if at < 0 {
		return f, false
	}
	row, _, _ := strings.Cut(table[at+1:], "\n")
	f, found = parseRow(row)
	if f.Kind == alias {
		return Find(f.initial)
	}
	return f, found && f.Name == name
}

// All yields the flags in the order of their names, without aliases.
func All() iter.Seq[Flag] {
	return func(yield func(Flag) bool) {
		for row := range strings.Lines(table) {
			if f, ok := parseRow(row); ok && f.Kind != alias && !yield(f) {
				return
			}
		}
	}
}

// parseRow reports false for a comment.
func parseRow(row string) (f Flag, ok bool) {
	if strings.HasPrefix(row, "#") {
		return f, false
	}
	words := strings.Fields(row)
	return Flag{words[0], Kind(words[1]), Category(words[2]), strings.Join(words[3:], " ")}, true
}

// Default returns HotSpot's value before any option or ergonomics.
func (f Flag) Default() Value {
	v, _ := f.Kind.Parse(f.initial) // an empty number is zero
	return v
}
