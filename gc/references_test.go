package gc

import (
	"slices"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
)

// holdReference makes a reference to the object at a root.
func (p *program) holdReference(kind heap.Kind, referent int) int {
	root := p.hold(p.newObject(p.references[kind]))
	p.SetRef(p.strong[root], referentOffset, p.strong[referent])
	p.setTimestamp(root, p.c.Clock())
	return root
}

func (p *program) setTimestamp(root int, millis int64) {
	*heap.Field[int64](p.Memory, p.strong[root], timestampOffset) = millis
}

func (p *program) referent(root int) heap.Ref { return p.GetRef(p.strong[root], referentOffset) }

// expectPending takes the pending list, which must hold just the references at the given roots.
func (p *program) expectPending(roots ...int) {
	p.t.Helper()
	if has := p.c.HasPendingReferences(); has != (len(roots) > 0) {
		p.t.Fatalf("HasPendingReferences = %v, want the roots %v", has, roots)
	}
	var got []int
	for r := p.c.TakePendingReferences(); r != heap.Null; r = p.GetRef(r, discoveredOffset) {
		got = append(got, slices.Index(p.strong, r))
	}
	slices.Sort(got)
	if !slices.Equal(got, roots) {
		p.t.Fatalf("pending roots = %v, want %v", got, roots)
	}
}

// inEachCollection runs a test with young collections and with full ones.
func inEachCollection(t *testing.T, test func(t *testing.T, p *program, collect func())) {
	config := Config{MaxSize: 4 << 20, Stress: 1 << 30}
	t.Run("young", func(t *testing.T) { p := newProgram(t, config); test(t, p, p.collectYoung) })
	t.Run("full", func(t *testing.T) { p := newProgram(t, config); test(t, p, p.collectFully) })
}

func TestWeakAndPhantomReferencesAreClearedOnceTheReferentDies(t *testing.T) {
	inEachCollection(t, func(t *testing.T, p *program, collect func()) {
		live, dead := p.holdNode(1), p.holdNode(2)
		kept := p.holdReference(heap.WeakReference, live)
		weak, phantom := p.holdReference(heap.WeakReference, dead), p.holdReference(heap.PhantomReference, dead)
		p.strong[p.holdReference(heap.WeakReference, dead)] = heap.Null // unreachable, so never enqueued
		p.strong[dead] = heap.Null
		collect()
		expect(t, "live referent", p.referent(kept), p.strong[live])
		expect(t, "weak referent", p.referent(weak), heap.Null)
		expect(t, "phantom referent", p.referent(phantom), heap.Null)
		p.expectPending(weak, phantom)
		collect()
		p.expectPending()
	})
}

func TestFinalizationComesBetweenWeakAndPhantom(t *testing.T) {
	inEachCollection(t, func(t *testing.T, p *program, collect func()) {
		a, b := p.holdNode(1), p.holdNode(2)
		p.SetRef(p.strong[a], leftOffset, p.strong[b])
		p.SetRef(p.strong[b], leftOffset, p.strong[a])
		weak, phantom := p.holdReference(heap.WeakReference, b), p.holdReference(heap.PhantomReference, b)
		finalA, finalB := p.holdReference(heap.FinalReference, a), p.holdReference(heap.FinalReference, b)
		p.strong[a], p.strong[b] = heap.Null, heap.Null
		collect()
		p.expectPending(weak, finalA, finalB)
		expect(t, "next", p.GetRef(p.strong[finalA], nextOffset), p.strong[finalA])

		collect()
		p.expectPending()
		expect(t, "id of the referent", *p.id(p.referent(finalA)), 1)
		expect(t, "field of the referent", p.GetRef(p.referent(finalA), leftOffset), p.referent(finalB))
		expect(t, "phantom referent", p.referent(phantom), p.referent(finalB))

		p.SetRef(p.strong[finalA], referentOffset, heap.Null)
		p.SetRef(p.strong[finalB], referentOffset, heap.Null)
		collect()
		p.expectPending(phantom)
	})
}

func TestReferencesInsideFinalizableObjectsAreProcessed(t *testing.T) {
	inEachCollection(t, func(t *testing.T, p *program, collect func()) {
		owner, target := p.holdNode(1), p.holdNode(2)
		weak := p.holdReference(heap.WeakReference, target)
		p.SetRef(p.strong[owner], leftOffset, p.strong[weak])
		final := p.holdReference(heap.FinalReference, owner)
		clear(p.strong[:final])
		collect()
		p.strong[weak] = p.GetRef(p.referent(final), leftOffset)
		expect(t, "weak referent", p.referent(weak), heap.Null)
		p.expectPending(weak, final)
	})
}

func TestSoftReferencesExpireWithDisuse(t *testing.T) {
	inEachCollection(t, func(t *testing.T, p *program, collect func()) {
		a, b := p.holdNode(1), p.holdNode(2)
		recent, stale := p.holdReference(heap.SoftReference, a), p.holdReference(heap.SoftReference, b)
		weak := p.holdReference(heap.WeakReference, a)
		// Four free MiB give four seconds.
		p.setTimestamp(recent, p.c.Clock()-3900)
		p.setTimestamp(stale, p.c.Clock()-4100)
		p.strong[a], p.strong[b] = heap.Null, heap.Null
		collect()
		expect(t, "id of the recent referent", *p.id(p.referent(recent)), 1)
		expect(t, "weak referent that is softly reachable", p.referent(weak), p.referent(recent))
		p.expectPending(stale)
	})
}

func TestThePendingListIsARoot(t *testing.T) {
	inEachCollection(t, func(t *testing.T, p *program, collect func()) {
		for id := range uint32(3) {
			target := p.holdNode(0)
			*p.id(p.strong[p.holdReference(heap.WeakReference, target)]) = id
			p.strong[target] = heap.Null
			collect()
			p.strong = nil
		}
		collect()
		var ids []uint32
		for r := p.c.TakePendingReferences(); r != heap.Null; r = p.GetRef(r, discoveredOffset) {
			ids = append(ids, *p.id(r))
		}
		if !slices.Equal(ids, []uint32{2, 1, 0}) {
			t.Errorf("pending ids = %v", ids)
		}
	})
}

func TestWeakRootsFollowOrDie(t *testing.T) {
	inEachCollection(t, func(t *testing.T, p *program, collect func()) {
		dead, live := p.holdNode(1), p.holdNode(2)
		p.weak = append(slices.Clone(p.strong), heap.Null)
		p.strong[dead] = heap.Null
		collect()
		expect(t, "weak roots", [3]heap.Ref(p.weak), [3]heap.Ref{heap.Null, p.strong[live], heap.Null})
	})
}

func TestReferencesAcrossGenerations(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 4 << 20, Stress: 1 << 30})
	old := p.holdNode(1)
	oldReference := p.holdReference(heap.WeakReference, old)
	p.collectFully()
	youngReference := p.holdReference(heap.WeakReference, old)
	young := p.holdNode(2)
	p.SetRef(p.strong[oldReference], referentOffset, p.strong[young])
	p.strong[old] = heap.Null
	p.collectYoung()
	expect(t, "young referent", p.referent(oldReference), p.strong[young])
	expect(t, "id of the old referent", *p.id(p.referent(youngReference)), 1)

	p.strong[young] = heap.Null
	p.collectYoung()
	p.expectPending(oldReference)
	p.collectFully()
	p.expectPending(youngReference)
}

func TestSoftReferencesAreClearedBeforeExhaustion(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 4 << 20})
	cache := p.hold(p.newArray(p.bytes, 2<<20))
	soft := p.holdReference(heap.SoftReference, cache)
	p.setTimestamp(soft, 1<<62)
	p.strong[cache] = heap.Null
	p.hold(p.newArray(p.bytes, 3<<19))
	p.collectFully()
	p.expectPending()
	p.hold(p.newArray(p.bytes, 1<<20))
	p.expectPending(soft)
}
