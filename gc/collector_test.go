package gc

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"golang.org/x/sys/unix"
)

// resident returns how many bytes of the heap take memory.
func (p *program) resident() int {
	memory, page := p.Bytes(0, p.c.end), os.Getpagesize()
	pages := make([]byte, len(memory)/page+1)
	if _, _, errno := unix.Syscall(unix.SYS_MINCORE, uintptr(unsafe.Pointer(&memory[0])), uintptr(len(memory)),
		uintptr(unsafe.Pointer(&pages[0]))); errno != 0 {
		p.t.Fatalf("mincore: %v", errno)
	}
	n := 0
	for _, state := range pages {
		n += int(state&1) * page
	}
	return n
}

func (p *program) holdList(size int) int {
	list := p.holdNode(0)
	for range size/nodeSize - 1 {
		if !p.prepend(list) {
			p.t.Fatalf("the heap is exhausted: %+v", p.c.Stats())
		}
	}
	return list
}

func TestLiveDataFillsNearlyAllOfTheHeap(t *testing.T) {
	for _, config := range []Config{{}, {NurserySize: 6 << 20}, {Stress: 100}} {
		config.MaxSize = 8<<20 + 512<<10
		p := newProgram(t, config)
		p.holdList(600_000)
		for range 1000 {
			p.hold(p.newArray(p.bytes, 8000))
			p.newObject(p.node)
		}
		for range 50_000 {
			expect(t, "garbage fits", p.newObject(p.node) != heap.Null, true)
		}
	}
}

func TestExhaustionAndRecovery(t *testing.T) {
	const size = 2 << 20
	p := newProgram(t, Config{MaxSize: size})
	for range 3 {
		list, length, before := p.holdNode(0), 1, p.c.Stats().FullCount
		for p.prepend(list) {
			length++
		}
		expect(t, "length of the list", p.listLength(list), length)
		if fulls := p.c.Stats().FullCount - before; length*nodeSize < size*99/100 || fulls > 6 {
			t.Errorf("exhausted at %d bytes after %d full collections", length*nodeSize, fulls)
		}
		p.strong = nil
	}
	expect(t, "an array larger than the heap", p.newArray(p.bytes, 1<<31-1), heap.Null)
	p.hold(p.newArray(p.bytes, size*99/100))
}

func TestFailedPromotionLosesNothing(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 1 << 20, NurserySize: 850 << 10, Stress: 1 << 30})
	list := p.holdList(25_000 * nodeSize)
	last := p.strong[list]
	for p.GetRef(last, leftOffset) != heap.Null {
		last = p.GetRef(last, leftOffset)
	}
	p.weak = []heap.Ref{last}
	*p.id(last) = 7
	expect(t, "promotion succeeded", p.c.collectYoung(p, youngRequest{}), false)
	p.collectFully()
	expect(t, "length of the list", p.listLength(list), 25_000)
	expect(t, "id of the last node", *p.id(p.weak[0]), 7)
	expect(t, "bytes in use", p.c.Stats().Total.Used, 25_000*nodeSize)
}

func TestObjectsArePromotedAtTheTenuringAge(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 4 << 20})
	root := p.holdNode(1)
	for age := uint32(1); age <= heap.MaxAge; age++ {
		p.collectYoung()
		expect(t, "age", p.Mark(p.strong[root]).Age(), age)
		expect(t, "promoted", p.isOld(p.strong[root]), false)
	}
	p.collectYoung()
	expect(t, "promoted", p.isOld(p.strong[root]), true)
}

func TestLargeArraysAreOldAndScannedByCard(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 16 << 20})
	array := p.hold(p.newArray(p.array, 1<<20))
	expect(t, "the array is old", p.isOld(p.strong[array]), true)
	for _, i := range []int32{0, 77_777, 1<<20 - 1} {
		node := p.newObject(p.node)
		*p.id(node) = uint32(i)
		p.SetElement(p.strong[array], i, node)
	}
	dirty := func() int { return bytes.Count(p.Cards()[:cardsBelow(p.c.old.Top)], []byte{heap.CardDirty}) }
	p.collectYoung()
	expect(t, "dirty cards while the nodes are young", dirty(), 3)
	for range heap.MaxAge + 1 {
		p.collectYoung()
	}
	expect(t, "dirty cards once they are old", dirty(), 0)
	expect(t, "id", *p.id(p.GetElement(p.strong[array], 77_777)), 77_777)
}

func TestMemoryIsTouchedLateAndGivenBack(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 1 << 30, InitialSize: 8 << 20})
	p.holdList(600_000)
	if n := p.resident(); n > 1<<20 {
		t.Errorf("%d bytes are resident after allocating 600,000", n)
	}
	spike := p.holdList(96 << 20)
	peak := p.c.Stats().Total.Committed
	p.strong[spike] = heap.Null
	p.collectFully()
	if s := p.c.Stats().Total; peak < 96<<20 || s.Committed > 12<<20 || p.resident() > 16<<20 {
		t.Errorf("after a peak of %d bytes: %+v, %d resident", peak, s, p.resident())
	}
	p.hold(p.newArray(p.bytes, 512<<20))
	if n := p.resident(); n > 24<<20 {
		t.Errorf("%d bytes are resident after allocating an array that was never written", n)
	}
}

func TestTheLargestHeapReachesItsEnd(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 64 << 30})
	expect(t, "maximum", p.c.Stats().Total.Max, maxHeap)
	list := p.holdList(300_000 * nodeSize)
	p.collectYoung()
	p.collectFully()
	expect(t, "length of the list", p.listLength(list), 300_000)
}

func TestThreadsGetDisjointMemory(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 64 << 20})
	var objects [4][]heap.Ref
	var threads sync.WaitGroup
	for thread := range objects {
		threads.Go(func() {
			var buffer heap.Buffer
			for i := 0; ; i++ {
				size := uint64(16 + i%7*i%100*8)
				r := buffer.Allocate(size)
				if r == heap.Null {
					if r = p.c.Allocate(&buffer, size); r == heap.Null {
						return
					}
				}
				*p.id(r) += uint32(thread) + 1
				objects[thread] = append(objects[thread], r)
			}
		})
	}
	threads.Wait()
	for thread, own := range objects {
		for _, r := range own {
			if *p.id(r) != uint32(thread)+1 {
				t.Fatalf("object %#x of thread %d holds %d", r, thread, *p.id(r))
			}
		}
	}
}

func TestStressCollectsAtEveryNthAllocationAndPoisons(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 16 << 20, Stress: 10})
	stale := p.newObject(p.node)
	for range 49 {
		p.newObject(p.node)
	}
	expect(t, "collections", p.c.Collections(), 5)
	expect(t, "field of a stale object", p.GetRef(stale, leftOffset), poisonWord)
	for range 270 {
		p.newObject(p.node)
	}
	expect(t, "young collections", p.c.Stats().YoungCount, 32)
	for range 200 {
		p.newObject(p.node)
	}
	expect(t, "cycles", p.c.Stats().Cycles, 2)
	expect(t, "full collections", p.c.Stats().FullCount, 1)
}

func TestStressNamesWhatIsBroken(t *testing.T) {
	for want, breakHeap := range map[string]func(p *program, old, young heap.Ref){
		"on a clean card": func(p *program, old, young heap.Ref) { *p.Slot(old.Address() + leftOffset) = young },
		"is no object":    func(p *program, old, young heap.Ref) { p.SetRef(young, leftOffset, old+1) },
		"a root holds":    func(p *program, _, _ heap.Ref) { p.hold(poisonWord) },
		"bad header":      func(p *program, _, _ heap.Ref) { p.allocate(nodeSize) },
		"bad size":        func(p *program, _, young heap.Ref) { p.InitArray(young, p.bytes, 1000) },
		"clean block": func(p *program, _, young heap.Ref) {
			block := p.arena.CellBlocks()[0]
			block.Cells[0] = young
		},
	} {
		t.Run(want, func(t *testing.T) {
			p := newProgram(t, Config{MaxSize: 1 << 20, Stress: 1000})
			if _, err := p.arena.NewCell(heap.Null); err != nil {
				t.Fatal(err)
			}
			old := p.holdNode(1)
			p.collectFully()
			breakHeap(p, p.strong[old], p.newObject(p.node))
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) || !strings.Contains(got, "before GC(1)") {
					t.Errorf("the collection ended with %q", got)
				}
			}()
			p.collectYoung()
		})
	}
}
