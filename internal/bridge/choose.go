package bridge

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A phase is one pass of the search for an overload. The first three are those of JLS §15.12.2.
type phase struct {
	fit    fit
	spread bool // the last arguments make up a varargs array
	// converts admits converted arguments too. Such phases come last, so a call that fits without them never changes its meaning.
	converts bool
}

// choose returns the overload that the arguments mean.
func (c *caller) choose(candidates []*overload, args []any) (chosen *overload, spread bool, err error) {
	for _, converts := range [...]bool{false, true} {
		for _, p := range [...]phase{{fit: exact}, {fit: boxed}, {fit: boxed, spread: true}, {fit: loose}, {fit: loose, spread: true}} {
			p.converts = converts
			var buffer [8]*overload
			applicable := c.appendApplicable(buffer[:0], candidates, args, p)
			if len(applicable) > 1 {
				applicable = mostSpecific(applicable, len(args), p.spread)
			}
			if len(applicable) == 1 {
				return applicable[0], p.spread, nil
			} else if len(applicable) > 1 {
				return nil, false, c.mismatch("is ambiguous for", applicable, args)
			}
		}
	}
	return nil, false, c.mismatch("cannot take", candidates, args)
}

// appendApplicable keeps the overloads that take the arguments with the fewest conversions.
func (c *caller) appendApplicable(applicable, candidates []*overload, args []any, p phase) []*overload {
	fewest := len(args)
	for _, o := range candidates {
		conversions, ok := c.takes(o, args, p)
		if ok && conversions < fewest {
			applicable, fewest = applicable[:0], conversions
		}
		if ok && conversions == fewest {
			applicable = append(applicable, o)
		}
	}
	return applicable
}

func (c *caller) takes(o *overload, args []any, p phase) (conversions int, ok bool) {
	arityMatches := len(args) == len(o.parameters)
	if p.spread {
		arityMatches = o.isVariadic() && len(args) >= len(o.parameters)-1
	}
	if !arityMatches {
		return 0, false
	}
	worst := p.fit
	if p.converts {
		worst = converted
	}
	for i, arg := range args {
		f := c.fitOf(reflect.ValueOf(arg), o.parameter(i, p.spread), worst, 0)
		if f > p.fit && (f != converted || !p.converts) {
			return 0, false
		}
		// For a Duration it is the number that counts as the conversion, since a number has lost its unit.
		if _, isDuration := arg.(time.Duration); p.converts && (f == converted) != isDuration {
			conversions++
		}
	}
	return conversions, true
}

func (o *overload) isVariadic() bool {
	return o.Flags.Has(classfile.Varargs) && len(o.parameters) > 0 && o.parameters[len(o.parameters)-1].IsArray()
}

func (o *overload) parameter(i int, spread bool) *loader.Class {
	if last := len(o.parameters) - 1; spread && i >= last {
		return o.parameters[last].Component
	}
	return o.parameters[i]
}

// mostSpecific drops the overloads than which another is more specific (JLS §15.12.2.5).
func mostSpecific(all []*overload, count int, spread bool) (best []*overload) {
	asSpecific := func(a, b *overload) bool {
		compared := count
		if spread {
			compared = max(count, len(a.parameters), len(b.parameters))
		}
		for i := range compared {
			if !isSubtype(a.parameter(i, spread), b.parameter(i, spread)) {
				return false
			}
		}
		return true
	}
	for _, o := range all {
		if !slices.ContainsFunc(all, func(other *overload) bool { return asSpecific(other, o) && !asSpecific(o, other) }) {
			best = append(best, o)
		}
	}
	return best
}

func isSubtype(a, b *loader.Class) bool {
	if a.IsPrimitive() || b.IsPrimitive() {
		_, widens := boxing.Widen(0, a.Type, b.Type)
		return widens
	}
	return a.IsSubtypeOf(b)
}

func (c *caller) mismatch(problem string, candidates []*overload, args []any) error {
	var methods []*loader.Method
	for _, o := range candidates {
		methods = append(methods, o.Method)
	}
	reason := c.whyUnfit(candidates, args)
	if len(args) > 0 && !slices.ContainsFunc(methods, func(m *loader.Method) bool { return kindOf(m.Member) == staticMembers }) {
		if this := reflect.ValueOf(args[0]); c.objectIn(args[0]) != nil && c.fitOf(this, candidates[0].parameters[0], exact, 0) == exact {
			args = args[1:]
		}
	}
	types := make([]string, len(args))
	for i, arg := range args {
		types[i] = c.describe(reflect.ValueOf(arg))
	}
	return fmt.Errorf("%s %s (%s)%s; the candidates are:%s", classfile.Printable(methods[0].Class.String()+"."+methods[0].Name),
		problem, strings.Join(types, ", "), reason, listMethods(methods))
}

// whyUnfit says what is wrong inside an argument, if only one overload has that many parameters.
func (c *caller) whyUnfit(candidates []*overload, args []any) string {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(o *overload) bool { return len(o.parameters) != len(args) })
	if len(candidates) != 1 {
		return ""
	}
	for i, arg := range args {
		if c.fitOf(reflect.ValueOf(arg), candidates[0].parameters[i], converted, 0) != unfit {
			continue
		}
		if _, err := c.toArgument(candidates[0], i, arg); err != nil {
			return ": " + c.export(err).Error()
		}
	}
	return ""
}
