// Package rehearsal has an idle core load and translate what an application needed the last time, before it is needed again.
//
// A [Script] lists that work in the order in which it came. A [Rehearsal] follows one, and notes what it lacks.
//
// Invariants:
//   - A script is only advice. It names classes and places, and whatever is done for it is done from the classes of this run,
//     in the way that a thread of the program would. So a script that is stale or wrong costs time and nothing else.
//   - A rehearsal runs no Java code and initialises nothing. It loads only the JDK's own classes, and waits for the others.
//   - It keeps to the three built-in loaders, whose classes are never unloaded.
package rehearsal

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// maxSteps bounds a script, and so the time and memory that following it can waste.
const maxSteps = 200_000

// A Script is the decoded content of a file. The zero Script is empty.
type Script struct {
	classes []class
	steps   []step
}

type class struct {
	name   string
	isBoot bool
}

// A step translates one segment of a method, says that a method gets hot, or only loads a class.
type step struct {
	class int32
	// method is the index in the class, or justLoad.
	method int32
	// start is where the segment starts, which may be ir.MethodEntry or rt.WhenHot. It stops before end, if no branch comes sooner.
	start, end int32
}

const justLoad = -1

// Encode returns the content of a file.
func (s *Script) Encode() []byte {
	e := new(cache.Encoder)
	cache.EncodeList(e, s.classes, func(c class) {
		e.Text(c.name)
		e.Bool(c.isBoot)
	})
	cache.EncodeList(e, s.steps, func(st step) {
		e.Int(int(st.class))
		e.Int(int(st.method + 1))
		e.Int(int(st.start - rt.WhenHot))
		e.Int(int(st.end))
	})
	return *e
}

// Decode reads the content of a file, which it keeps.
func Decode(content []byte) (*Script, error) {
	d := cache.NewDecoder(content)
	s := &Script{classes: cache.DecodeList(d, func() class { return class{d.Text(), d.Bool()} })}
	short := func() int32 { return int32(d.Below(math.MaxUint16 + 1 - rt.WhenHot)) }
	s.steps = cache.DecodeList(d, func() step { return step{int32(d.Below(len(s.classes))), short() - 1, short() + rt.WhenHot, short()} })
	return s, d.Err()
}
