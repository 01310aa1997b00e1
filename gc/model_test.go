package gc

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
)

// An object is the model of what one object of the heap must contain.
type object struct {
	class   heap.ClassID
	size    uint64
	id      uint32
	mark    heap.Mark // without the age
	offsets []uint32  // of the strong fields
	fields  []*object
	// referent is strong in the model only as far as the heap has not cleared it.
	referent *object
}

// A model mutates a heap and a graph of Go objects in step.
type model struct {
	*program
	random *rand.Rand
	// roots mirrors strong and then cells; named mirrors weak.
	roots, named []*object
	cells        []heap.Cell
	lastID       uint32
	exhaustions  int
}

const modelRoots, modelCells, modelWeakRoots = 24, 70, 16

func newModel(t *testing.T, config Config, random *rand.Rand) *model {
	m := &model{program: newProgram(t, config), random: random}
	m.strong, m.roots = make([]heap.Ref, modelRoots), make([]*object, modelRoots+modelCells)
	m.weak, m.named = make([]heap.Ref, modelWeakRoots), make([]*object, modelWeakRoots)
	for range modelCells {
		cell, err := m.arena.NewCell(heap.Null)
		if err != nil {
			t.Fatal(err)
		}
		m.cells = append(m.cells, cell)
	}
	return m
}

func (m *model) root(i int) heap.Ref {
	if i < modelRoots {
		return m.strong[i]
	}
	return *m.Cell(m.cells[i-modelRoots])
}

func (m *model) setRoot(i int, r heap.Ref, o *object) {
	m.roots[i] = o
	if i < modelRoots {
		m.strong[i] = r
	} else {
		m.SetCell(m.cells[i-modelRoots], r)
	}
}

// pick walks a little way from a random root.
func (m *model) pick() (heap.Ref, *object) {
	i := m.random.IntN(len(m.roots))
	r, o := m.root(i), m.roots[i]
	for o != nil && m.random.IntN(5) > 0 {
		if o.referent != nil && m.GetRef(r, referentOffset) != heap.Null {
			r, o = m.GetRef(r, referentOffset), o.referent
			continue
		}
		if len(o.fields) == 0 {
			break
		}
		field := m.random.IntN(len(o.fields))
		if o.fields[field] == nil {
			break
		}
		r, o = m.GetRef(r, o.offsets[field]), o.fields[field]
	}
	return r, o
}

func (m *model) link(r heap.Ref, o *object, target heap.Ref, model *object) {
	if o != nil && len(o.fields) > 0 {
		field := m.random.IntN(len(o.fields))
		m.SetRef(r, o.offsets[field], target)
		o.fields[field] = model
	}
}

func (m *model) chooseClass() (class heap.ClassID, length int32) {
	limit := int32(40)
	if m.random.IntN(60) == 0 {
		limit = int32(m.c.policy.max / 24)
	}
	switch n := m.random.IntN(20); {
	case n < 2:
		return m.empty, 0
	case n < 3:
		return m.wide, 0
	case n < 6:
		return m.bytes, m.random.Int32N(4 * limit)
	case n < 9:
		return m.array, m.random.Int32N(limit)
	case n < 11:
		return m.references[heap.SoftReference+heap.Kind(m.random.IntN(4))], 0
	}
	return m.node, 0
}

func (m *model) create() {
	class, length := m.chooseClass()
	shape := m.Shape(class)
	m.lastID++
	o := &object{class: class, size: uint64(shape.Size), id: m.lastID}
	if shape.IsArray() {
		o.size = heap.ArraySize(length, shape.ElementShift)
	}
	r := m.allocate(o.size)
	if r == heap.Null {
		m.exhaustions++
		m.check()
		for i := range m.roots {
			if m.random.IntN(8) > 0 {
				m.setRoot(i, heap.Null, nil)
			}
		}
		return
	}
	if memory := m.Bytes(r.Address(), r.Address()+heap.Address(o.size)); bytes.Count(memory, []byte{0}) != len(memory) {
		m.t.Fatalf("object %d was not zeroed", o.id)
	}
	m.initialise(r, o, length)
	i := m.random.IntN(len(m.roots))
	m.link(r, o, m.root(i), m.roots[i])
	if m.random.IntN(2) == 0 {
		m.setRoot(i, r, o)
	} else {
		holder, model := m.pick()
		m.link(holder, model, r, o)
	}
}

func (m *model) initialise(r heap.Ref, o *object, length int32) {
	shape := m.Shape(o.class)
	m.InitObject(r, o.class)
	if shape.IsArray() {
		m.InitArray(r, o.class, length)
	}
	if o.class != m.empty {
		*m.id(r) = o.id
	}
	switch {
	case o.class == m.bytes:
		for i := range length {
			heap.Elements[byte](m.Memory, r)[i] = byte(o.id) | 1
		}
	case o.class == m.array:
		// Only a few elements are used, so that long arrays do not swamp the graph.
		for i := length - 1; i >= 0; i -= 1 + length/8 {
			o.offsets = append(o.offsets, heap.ArrayBase+uint32(i)*heap.RefSize)
		}
	case isReference(shape.Kind):
		var referent heap.Ref
		referent, o.referent = m.pick()
		m.SetRef(r, referentOffset, referent)
	default:
		o.offsets = shape.RefOffsets()
	}
	o.fields = make([]*object, len(o.offsets))
}

func (m *model) step() {
	switch n := m.random.IntN(1000); {
	case n < 700:
		m.create()
	case n < 850:
		r, o := m.pick()
		target, model := m.pick()
		m.link(r, o, target, model)
	case n < 860:
		m.setRoot(m.random.IntN(len(m.roots)), heap.Null, nil)
	case n < 900:
		i := m.random.IntN(len(m.weak))
		m.weak[i], m.named[i] = m.pick()
	case n < 990:
		if r, o := m.pick(); o != nil {
			o.mark = heap.Mark(0).With(heap.Mark(m.random.IntN(3)), m.random.Uint32N(1<<heap.PayloadBits))
			m.CompareAndSwapMark(r, m.Mark(r), m.Mark(r)&heap.AgeMask|o.mark)
		}
	case n < 994:
		m.handleReferences()
	case n < 995:
		// Heaps this small would never resize their nursery by themselves.
		m.c.policy.wanted = minNursery + m.random.Uint64N(m.c.policy.max/2)
	case n < 999:
		m.collectYoung()
	case m.random.IntN(4) == 0:
		m.collectFully()
	}
}

// handleReferences does the work of the Reference Handler and Finalizer threads.
func (m *model) handleReferences() {
	for r := m.c.TakePendingReferences(); r != heap.Null; {
		final := m.ShapeOf(r).Kind == heap.FinalReference
		if held := m.GetRef(r, referentOffset) != heap.Null; held != final {
			m.t.Fatalf("pending reference %d: holds its referent: %v", *m.id(r), held)
		}
		next := m.GetRef(r, discoveredOffset)
		m.SetRef(r, discoveredOffset, heap.Null)
		r = next
	}
}

// check compares all that is reachable, and that no object has been split or merged.
func (m *model) check() {
	places, models := map[*object]heap.Ref{}, map[heap.Ref]*object{}
	var weaklyHeld []*object
	var visit func(r heap.Ref, o *object)
	visit = func(r heap.Ref, o *object) {
		if (r == heap.Null) != (o == nil) || places[o] != heap.Null && places[o] != r || models[r] != nil && models[r] != o {
			m.t.Fatalf("found %#x where %+v should be", r, o)
		}
		if o == nil || places[o] == r {
			return
		}
		places[o], models[r] = r, o
		m.checkContent(r, o)
		for i, offset := range o.offsets {
			visit(m.GetRef(r, offset), o.fields[i])
		}
		if o.referent != nil {
			weaklyHeld = append(weaklyHeld, o)
		}
	}
	for i, o := range m.roots {
		visit(m.root(i), o)
	}
	for i, o := range m.named {
		if m.weak[i] == heap.Null && places[o] != heap.Null {
			m.t.Fatalf("the weak root to the live object %d was cleared", o.id)
		}
	}
	for _, o := range weaklyHeld {
		if m.GetRef(places[o], referentOffset) == heap.Null && places[o.referent] != heap.Null {
			m.t.Fatalf("reference %d to the live object %d was cleared", o.id, o.referent.id)
		}
	}
	for i := 0; i < len(weaklyHeld); i++ {
		o := weaklyHeld[i]
		if referent := m.GetRef(places[o], referentOffset); referent == heap.Null {
			o.referent = nil
		} else {
			visit(referent, o.referent)
		}
	}
	for i, r := range m.weak {
		if r == heap.Null {
			m.named[i] = nil
		} else {
			visit(r, m.named[i])
		}
	}
}

func (m *model) checkContent(r heap.Ref, o *object) {
	if m.ClassOf(r) != o.class || m.SizeOf(r) != o.size || m.Mark(r)&^heap.AgeMask != o.mark ||
		o.class != m.empty && *m.id(r) != o.id {
		m.t.Fatalf("%#x with the header %#x is not %+v", r, *m.Header(r), o)
	}
	if o.class == m.bytes {
		if data := heap.Elements[byte](m.Memory, r); bytes.Count(data, []byte{byte(o.id) | 1}) != len(data) {
			m.t.Fatalf("the bytes of object %d changed", o.id)
		}
	}
}

func (m *model) checkAccounts() {
	s := m.c.Stats()
	for _, u := range []Usage{s.Eden, s.Survivor, s.Old, s.Total} {
		if !slices.IsSorted([]uint64{u.Used, u.Committed, u.Max}) {
			m.t.Fatalf("usage out of order: %+v", s)
		}
	}
	if n := m.c.Collections(); s.RemarkCount == 0 && m.c.cycle.id == 0 && (n != m.weakVisits || n != s.YoungCount+s.FullCount) {
		m.t.Fatalf("%d collections, %d visits of weak roots, %+v", n, m.weakVisits, s)
	}
}

func TestRandomGraphsMatchTheirModel(t *testing.T) {
	var young, full, cycles, evacuated int64
	var exhaustions, shared int
	for seed := range uint64(64) {
		random := rand.New(rand.NewPCG(seed, 0))
		config := Config{MaxSize: 64 << 10 << random.IntN(7), InitialSize: 64 << 10}
		if seed%3 == 0 {
			config.NurserySize = 1 + random.Uint64N(config.MaxSize)
		}
		if seed%2 == 0 {
			config.Stress = 50 + random.IntN(1000)
		}
		if seed >= 48 {
			config.MaxSize, config.NurserySize, config.CyclesAlways, config.VerifyMarks = 4<<20, 32<<10, true, true
		}
		if seed%5 < 3 {
			config.Workers, config.Verify = 2+random.IntN(3), true
			config.SurvivorRatio, config.PromoteBy = random.Uint64N(10), random.IntN(5)
		}
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := newModel(t, config, random)
			if config.Workers > 0 {
				m.c.teamwork = teamwork{workers: config.Workers, chunk: 64 << random.IntN(7), stride: 1 + random.IntN(4)}
			}
			for range 12000 {
				before := m.c.Collections()
				m.step()
				if m.c.Collections() != before {
					m.check()
					m.checkAccounts()
					if m.c.hasGaps {
						shared++
					}
				}
			}
			young += m.c.young.count
			full += m.c.full.count
			cycles += m.c.cycles
			evacuated += int64(m.c.evacuated)
			exhaustions += m.exhaustions
		})
	}
	t.Logf("%d cycles have evacuated %d bytes", cycles, evacuated)
	if min(young, full, cycles, evacuated, int64(exhaustions), int64(shared)) == 0 {
		t.Errorf("a kind is missing: %d young collections, %d full ones, %d exhaustions, %d with a team", young, full, exhaustions, shared)
	}
}
