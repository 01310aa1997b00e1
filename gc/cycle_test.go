package gc

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/xlog"
)

// pause runs a young collection after every step that the cycle can take.
func (p *program) pause(request youngRequest) {
	p.c.suspend()
	defer p.c.resume()
	for p.c.step() {
	}
	if !p.c.collectYoung(p, request) {
		p.t.Fatalf("promotion has failed")
	}
}

func (p *program) startCycle() { p.pause(youngRequest{cause: AllocationFailure, startsCycle: true}) }

func (p *program) completeCycle() {
	for p.c.Cycling() {
		p.pause(youngRequest{cause: AllocationFailure})
	}
}

// makeOld promotes what is held, and leaves nothing pending as long as all referents are held too.
func (p *program) makeOld() { p.collectFully() }

func (p *program) runCycle() {
	p.startCycle()
	p.completeCycle()
}

func newCheckedProgram(t *testing.T) *program {
	return newProgram(t, Config{MaxSize: 256 << 20, VerifyMarks: true})
}

func TestACycleClearsReferencesAndWeakRoots(t *testing.T) {
	p := newCheckedProgram(t)
	live, dead := p.holdNode(1), p.holdNode(2)
	kept := p.holdReference(heap.WeakReference, live)
	weak, phantom := p.holdReference(heap.WeakReference, dead), p.holdReference(heap.PhantomReference, dead)
	p.weak = []heap.Ref{p.strong[live], p.strong[dead]}
	p.makeOld()
	p.strong[dead] = heap.Null
	p.runCycle()
	expect(t, "live referent", p.referent(kept), p.strong[live])
	expect(t, "weak referent", p.referent(weak), heap.Null)
	expect(t, "weak roots", [2]heap.Ref(p.weak), [2]heap.Ref{p.strong[live], heap.Null})
	p.expectPending(weak, phantom)
	expect(t, "full collections", p.c.Stats().FullCount, 1)
}

func TestACycleKeepsWhatAwaitsItsFinalizer(t *testing.T) {
	p := newCheckedProgram(t)
	doomed, field := p.holdNode(1), p.holdNode(2)
	p.SetRef(p.strong[doomed], leftOffset, p.strong[field])
	final, phantom := p.holdReference(heap.FinalReference, doomed), p.holdReference(heap.PhantomReference, field)
	p.makeOld()
	p.strong[doomed], p.strong[field] = heap.Null, heap.Null
	p.runCycle()
	p.expectPending(final)
	expect(t, "its field", p.GetRef(p.referent(final), leftOffset), p.referent(phantom))
	expect(t, "that field's number", *p.id(p.referent(phantom)), 2)
}

// hideFromMarker has the marker finish while an object is only weakly held, and then stores it into a marked one.
func hideFromMarker(p *program, store func(holder, hidden heap.Ref)) (holder int) {
	holder, hidden := p.holdNode(1), p.holdNode(2)
	p.weak = []heap.Ref{p.strong[hidden]}
	p.makeOld()
	p.strong[hidden] = heap.Null
	p.startCycle()
	p.c.suspend()
	for p.c.step() {
	}
	store(p.strong[holder], p.weak[0])
	p.c.resume()
	p.weak = nil
	p.completeCycle()
	return holder
}

func TestAStoreDuringMarkingKeepsItsObject(t *testing.T) {
	p := newCheckedProgram(t)
	holder := hideFromMarker(p, func(holder, hidden heap.Ref) { p.SetRef(holder, leftOffset, hidden) })
	expect(t, "the stored object's number", *p.id(p.GetRef(p.strong[holder], leftOffset)), 2)
}

func TestTheCheckFindsAMissedObject(t *testing.T) {
	p := newCheckedProgram(t)
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "the unmarked object") {
			t.Errorf("the cycle ended with %q", got)
		}
	}()
	hideFromMarker(p, func(holder, hidden heap.Ref) { *p.Slot(holder.Address() + leftOffset) = hidden }) // no card is marked
}

func TestCyclesGiveASpikeBack(t *testing.T) {
	p := newProgram(t, Config{InitialSize: 8 << 20, MaxSize: 1 << 30, VerifyMarks: true})
	for range 20 {
		p.hold(p.newArray(p.bytes, 10<<20))
	}
	p.completeCycle()
	peak, full := p.c.Stats().Total.Committed, p.c.Stats().FullCount
	p.strong = nil
	p.runCycle()
	if now := p.c.Stats(); peak < 200<<20 || now.Total.Committed > 64<<20 || now.FullCount != full {
		t.Errorf("after a peak of %d bytes: %+v", peak, now)
	}
}

func TestAChangedHugeArrayIsScannedWhole(t *testing.T) {
	const length = 3 << 20
	p := newCheckedProgram(t)
	array := p.hold(p.newArray(p.array, length))
	p.startCycle()
	young := p.holdNode(7)
	for i := range int32(length) {
		slot := heap.ElementAddress(p.strong[array], i)
		*p.Slot(slot) = p.strong[young]
		p.Dirty(slot)
	}
	p.completeCycle()
	expect(t, "promoted at once", p.isOld(p.strong[young]), true)
	for i := range int32(length) {
		if got := *p.Slot(heap.ElementAddress(p.strong[array], i)); got != p.strong[young] {
			t.Fatalf("element %d is %#x, want %#x", i, got, p.strong[young])
		}
	}
}

func TestACycleIsLogged(t *testing.T) {
	var text strings.Builder
	log, err := xlog.New(time.Now(), xlog.Output{To: &text, Select: "gc", Decorators: "none"})
	if err != nil {
		t.Fatal(err)
	}
	newProgram(t, Config{MaxSize: 256 << 20, Log: log}).runCycle()
	rest := text.String()
	for _, want := range []string{
		"GC(0) Pause Young", "GC(1) Concurrent Mark Cycle\n", "GC(1) Pause Remark ", "GC(1) Concurrent Mark Cycle ",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", want, &text)
		}
	}
}
