package hprof

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

const (
	// noTrace is the serial number of the empty trace, which stands for every object's unknown origin.
	noTrace = 1
	// noFrame is the depth of a root that is in none of its thread's frames.
	noFrame = math.MaxUint32
	// nativeLine is the line number of a native method.
	nativeLine = -3
)

// A place is a frame of a stack trace.
type place struct {
	method *loader.Method
	bci    int
}

func traceOf(t *rt.Thread) uint32 { return noTrace + t.Number }

func hasObject(t *rt.Thread) bool { return t != nil && t.Object() != heap.Null }

// writeTraces writes each thread's stack trace. Threads share the records of frames, since there may be a million of them.
func (d *dump) writeTraces(isOutOfMemory bool) {
	d.writeTrace(noTrace, 0, nil)
	known := map[place]id{}
	var trace []id
	add := func(p place) {
		if known[p] == 0 {
			known[p] = d.writeFrame(p)
		}
		trace = append(trace, known[p])
	}
	for _, t := range d.vm.Threads() {
		if !hasObject(t) {
			continue
		}
		trace = trace[:0]
		if isOutOfMemory && t == d.dumper {
			// Analysers know the thread that has run out by this frame, which HotSpot adds.
			add(place{method: d.vm.Classes.Boot.Loaded(rt.OutOfMemoryError).DeclaredMethod("<init>", "()V")})
			d.madeUpDepth = len(trace)
		}
		for method, bci := range t.Activations() {
			add(place{method, bci})
		}
		d.writeTrace(traceOf(t), t.Number, trace)
	}
}

func (d *dump) writeFrame(p place) id {
	m, frame := p.method, d.makeUpID()
	source, line := m.SourceFile(), m.Line(p.bci)
	if source == "" {
		source = "Unknown Source"
	}
	if m.IsNative() {
		line = nativeLine
	}
	ids := [...]id{frame, d.name(m.Name), d.name(m.Descriptor), d.name(source)}
	serial := d.declare(m.Class).serial
	d.record(tagFrame, len(ids)*idSize+4+4)
	for _, n := range ids {
		d.id(n)
	}
	d.u4(serial)
	d.u4(uint32(line))
	return frame
}

func (d *dump) writeTrace(serial, thread uint32, frames []id) {
	d.record(tagTrace, 4+4+4+len(frames)*idSize)
	d.u4(serial)
	d.u4(thread)
	d.u4(uint32(len(frames)))
	elements(&d.encoder, frames, idSize, encodeIDs)
}

func (d *dump) writeRoots() {
	for _, c := range d.classes {
		if c.Arena.IsPermanent() {
			d.root(tagStickyClass, c.id)
		}
	}
	d.vm.VisitRoots(d.writeRoot)
	// A running method keeps its class loaded.
	for _, t := range d.vm.Threads() {
		depth := 0
		for method := range t.Activations() {
			if c := method.Class; !c.Arena.IsPermanent() && hasObject(t) {
				d.frameRoot(d.byShape[c.ID].id, t, depth)
			}
			depth++
		}
	}
}

func (d *dump) writeRoot(root rt.Root) {
	object, t := d.idOf(root.Object), root.Thread
	switch {
	case root.Kind == rt.JNIRoot, root.Kind == rt.GoRoot:
		d.root(tagJNIGlobal, object, 0, 0) // the reference's own identifier, which no analyser uses
	case root.Kind == rt.MonitorRoot:
		d.root(tagMonitorUsed, object)
	case !hasObject(t):
		d.root(tagUnknownRoot, object)
	case root.Kind == rt.ThreadRoot:
		d.root(tagThreadObject, object, t.Number, traceOf(t))
	case root.Kind == rt.FrameRoot:
		d.frameRoot(object, t, root.Depth)
	default:
		d.root(tagJNILocal, object, t.Number, noFrame)
	}
}

func (d *dump) frameRoot(object id, t *rt.Thread, depth int) {
	if t == d.dumper {
		depth += d.madeUpDepth
	}
	d.root(tagJavaFrame, object, t.Number, uint32(depth))
}

func (d *dump) root(t tag, object id, details ...uint32) {
	d.item(t, idSize+4*len(details))
	d.id(object)
	for _, n := range details {
		d.u4(n)
	}
}
