package gc

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
)

// holdWeb adds a root with an array of objects. Each refers to the one before it and to a random
// earlier one, so that workers often meet. It returns the indexes of the latter.
func (p *program) holdWeb(n int32, random *rand.Rand) (root int, links []int32) {
	root = p.hold(p.newArray(p.array, n))
	for i := range n {
		class, second := p.node, uint32(rightOffset)
		if i%50 == 0 {
			class, second = p.wide, 600
		}
		r := p.newObject(class)
		*p.id(r) = uint32(i)
		p.SetElement(p.strong[root], i, r)
		links = append(links, random.Int32N(i+1))
		p.SetRef(r, leftOffset, p.GetElement(p.strong[root], max(i-1, 0)))
		p.SetRef(r, second, p.GetElement(p.strong[root], links[i]))
	}
	return root, links
}

func (p *program) checkWeb(root int, links []int32) {
	web := p.strong[root]
	for i, link := range links {
		r := p.GetElement(web, int32(i))
		offsets := p.ShapeOf(r).RefOffsets()
		previous := p.GetElement(web, int32(max(i-1, 0)))
		if *p.id(r) != uint32(i) || p.GetRef(r, offsets[0]) != previous || p.GetRef(r, offsets[1]) != p.GetElement(web, link) {
			p.t.Fatalf("object %d of the web is wrong", i)
		}
	}
}

// The model's heaps are collected before a second goroutine is likely to wake. These are large enough for real races.
func TestWorkersCopyEachObjectOnce(t *testing.T) {
	for _, test := range []struct {
		heap, survivorRatio uint64
		fails               bool
	}{{64 << 20, 1, false}, {64 << 20, 8, false}, {27 << 20, 20, true}} {
		t.Run(fmt.Sprint(test), func(t *testing.T) {
			p := newProgram(t, Config{MaxSize: test.heap, InitialSize: test.heap, NurserySize: 23 << 20,
				SurvivorRatio: test.survivorRatio, Workers: 4, PromoteBy: 3, Verify: true})
			p.c.teamwork.after, p.c.teamwork.minBusy = 1<<10, 0
			root, links := p.holdWeb(110_000, rand.New(rand.NewPCG(1, 0)))
			expect(t, "promotion failed", !p.c.collectYoung(p, youngRequest{}), test.fails)
			expect(t, "a team ran", p.c.hasGaps, true)
			if test.fails {
				p.collectFully()
			}
			for range 3 {
				p.checkWeb(root, links)
				p.collectYoung()
			}
			expect(t, "bytes left young", p.c.youngUsed(), 0)
			objects := 0
			for range p.c.Objects() {
				objects++
			}
			expect(t, "objects", objects, len(links)+1)
		})
	}
}

func TestLittleWorkIsDoneAlone(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 64 << 20, Workers: 4})
	p.holdWeb(5000, rand.New(rand.NewPCG(1, 0)))
	expect(t, "helpers", p.c.scavenge(p).helpers, 0)
}

func TestTeamsRestWhileTheyDoNotGain(t *testing.T) {
	w := newTeamwork(2)
	teams := func(busy float64) (n int) {
		for range 200 {
			helpers := w.next().workers - 1
			w.learn(&youngResult{promoted: 8 << 20, helpers: helpers, busy: busy})
			n += helpers
		}
		return n
	}
	expect(t, "teams on a loaded machine", teams(0.9), 8)
	teams(1.9)
	expect(t, "teams once it is idle", teams(1.9), 200)
}

func TestOnlyDirtyDecksAreRead(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 5 << 30, InitialSize: 5 << 30})
	array := p.hold(p.newArray(p.array, 1<<30))
	node := p.newObject(p.node)
	p.SetElement(p.strong[array], 1<<29, node)
	// A card that no deck announces shows whether the whole table is read.
	p.Cards()[cardOf(1<<30)] = heap.CardDirty
	expect(t, "bytes scanned", p.c.scavenge(p).scanned, cardSize)
}
