// Package snapshot spares a VM the part of the class library's start that is the same in every run: building the module graph.
//
// The library is written to take some of its static fields from an archive, if it finds them set when it initialises their
// class. A snapshot has those fields, all the fields of some classes whose initialisation makes only constants, and the
// objects that they reach. Everything else starts as it always does, so properties, threads and seeds are each run's own.
//
// Invariants:
//   - [Take] works in a VM that was started for the purpose, and fails rather than lose the identity of any object.
//   - No field is set until all objects have been made, so a snapshot that cannot be restored leaves no trace.
package snapshot

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/loader"
)

// A Snapshot is the decoded content of a file.
type Snapshot struct {
	// An object's number is its place, from 1, among the interned strings, the mirrors and the rest, in that order.
	interned, mirrors []string
	// classes are those of the rest. objects has, for each of these, its class, its identity hash and the size of its body.
	classes []string
	objects []byte
	count   int
	// bodies has each object without its header, and with numbers for its references.
	bodies  []byte
	presets []preset
	modules []module
}

// A preset has static fields of one class.
type preset struct {
	class string
	// isWhole says that the fields are all, and that the initialiser is not to run.
	isWhole bool
	fields  []field
}

type field struct {
	index int
	// value is a primitive's bits, or an object's number.
	value uint64
}

// A module is what the VM had been told of one. The order of a snapshot's modules gives them numbers from 1.
type module struct {
	object int
	loader.ModuleFacts
}

// Encode returns the content of a file.
func (s *Snapshot) Encode() []byte {
	e := new(cache.Encoder)
	e.Strings(s.interned)
	e.Strings(s.mirrors)
	e.Strings(s.classes)
	e.Bytes(s.objects)
	e.Int(s.count)
	e.Bytes(s.bodies)
	cache.EncodeList(e, s.presets, func(p preset) {
		e.Text(p.class)
		e.Bool(p.isWhole)
		cache.EncodeList(e, p.fields, func(f field) {
			e.Int(f.index)
			e.Uint(f.value)
		})
	})
	cache.EncodeList(e, s.modules, func(m module) {
		e.Int(m.object)
		e.Text(m.Name)
		e.Text(m.Version)
		e.Text(m.Location)
		e.Bool(m.Open)
		e.Strings(m.Packages)
		cache.EncodeList(e, m.Reads, e.Int)
		cache.EncodeList(e, m.Exports, func(x loader.ExportFacts) {
			e.Text(x.Package)
			e.Int(x.To)
			e.Int(int(x.Audience))
		})
	})
	return *e
}

// Decode reads the content of a file, which it keeps. Restoring checks the rest, which depends on the classes.
func Decode(content []byte) (*Snapshot, error) {
	d := cache.NewDecoder(content)
	number := func() int { return d.Below(math.MaxInt32) }
	s := &Snapshot{interned: d.Strings(), mirrors: d.Strings(), classes: d.Strings(), objects: d.Bytes()}
	s.count, s.bodies = d.Below(len(s.objects)+1), d.Bytes()
	s.presets = cache.DecodeList(d, func() preset {
		return preset{d.Text(), d.Bool(), cache.DecodeList(d, func() field { return field{number(), d.Uint()} })}
	})
	s.modules = cache.DecodeList(d, func() (m module) {
		m.object, m.Name, m.Version, m.Location, m.Open = number(), d.Text(), d.Text(), d.Text(), d.Bool()
		m.Packages, m.Reads = d.Strings(), cache.DecodeList(d, number)
		m.Exports = cache.DecodeList(d, func() loader.ExportFacts {
			return loader.ExportFacts{Package: d.Text(), To: number(), Audience: loader.Audience(d.Below(int(loader.AllUnnamed) + 1))}
		})
		return m
	})
	return s, d.Err()
}
