package hprof

import (
	"io"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/census"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// firstMadeUp is beyond every address. Identifiers from there on are for what is no object in the heap.
const firstMadeUp = id(heap.MaxSize) + id(heap.FirstAddress)

// A dump is the state of one pass over a VM.
type dump struct {
	encoder
	heap.Memory
	vm *rt.VM

	lastMadeUp id
	names      map[string]id
	classes    []*class
	byShape    map[heap.ClassID]*class
	recent     census.Recent[heap.ClassID, *class]
	arenas     map[*heap.Arena]id
	statics    staticsTable
	// madeUpDepth counts the frames that the dump puts on top of those of the dumper.
	dumper      *rt.Thread
	madeUpDepth int
	truncated   int
}

// write needs the world stopped.
func write(t *rt.Thread, file io.Writer, options Options) (summary Summary, err error) {
	out := newOutput(file, options.GzipLevel)
	defer func() { summary.Bytes, err = out.close() }()
	d := &dump{encoder: newEncoder(out), Memory: t.Memory, vm: t.VM, dumper: t, lastMadeUp: firstMadeUp, names: map[string]id{}}
	// Readers want each name, class and frame before the first record that refers to it.
	d.numberArenas()
	d.declareClasses()
	d.writeTraces(options.OutOfMemory)
	for _, c := range d.classes {
		d.writeClass(c)
	}
	d.writeObjects()
	d.writeArenas()
	d.writeRoots()
	d.record(tagEndOfDump, 0)
	d.flush()
	return Summary{Truncated: d.truncated}, nil
}

func (d *dump) makeUpID() id {
	d.lastMadeUp += heap.Alignment
	return d.lastMadeUp
}

// name returns the identifier of a name, and writes its record the first time. That must not be within another record.
func (d *dump) name(text string) id {
	known := d.names[text]
	if known == 0 {
		known = d.makeUpID()
		d.names[text] = known
		d.record(tagName, idSize+len(text))
		d.id(known)
		d.buffer = append(d.buffer, text...)
	}
	return known
}

// idOf returns the identifier of an object, or 0 for null.
func (d *dump) idOf(r heap.Ref) id {
	if d.statics.mayHave(r) {
		return d.statics.idOf(r)
	}
	return id(r.Address())
}

// A staticsTable gives an object of static fields the identifier of its class, which is what Unsafe.staticFieldBase
// returns on HotSpot. Every reference is looked up, so a filter comes first.
type staticsTable struct {
	filter  [1 << 15]uint64
	classes map[heap.Ref]id
}

func (s *staticsTable) word(r heap.Ref) *uint64 { return &s.filter[int(r/64)%len(s.filter)] }

func (s *staticsTable) mayHave(r heap.Ref) bool { return *s.word(r)>>(r%64)&1 != 0 }

func (s *staticsTable) add(r heap.Ref, class id) {
	*s.word(r) |= 1 << (r % 64)
	s.classes[r] = class
}

func (s *staticsTable) idOf(r heap.Ref) id {
	if class, found := s.classes[r]; found {
		return class
	}
	return id(r.Address())
}
