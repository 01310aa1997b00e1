package gc

import (
	"cmp"
	"time"

	"github.com/fastjvm/fastjvm/heap"
)

const (
	// The nursery doubles when a collection's work exceeds 1/busyShare of eden,
	// and halves when it has been under 1/quietShare for quietRun collections.
	busyShare  = 32
	quietShare = 512
	quietRun   = 16
	// It keeps its first size until collections have done this much work in all. That takes a few
	// hundredths of a second, and a short program ends before a larger one would be worth its memory.
	patience = 16 << 20
	// rootWork is the cost of visiting a root, in bytes copied.
	rootWork = 8
	// firstSurvival is the guess before any collection: a program starts by building what it keeps.
	firstSurvival = 1.0 / 3

	// An old space beyond the initial heap is also collected once staleAfter times its size has
	// been allocated, or a spike that died would stay for ever. Each time that frees little, the wait grows.
	staleAfter = 8

	// The heap counts as exhausted with less than 1/reserveShare free. That ends a
	// slow leak before collections take all the time, and leaves room for a handler.
	reserveShare = 256
	// A heap under quickHeap is collected in a few milliseconds, and so may get fuller.
	quickHeap, quickReserveShare = 16 << 20, 8192
)

// A nursery is the sizes of eden and of each survivor space, in whole cards.
type nursery struct{ eden, survivor uint64 }

func (l *limits) splitNursery(size uint64) nursery {
	survivor := wholeCards(size / (l.survivorRatio + 2))
	if size >= minNursery {
		survivor = max(survivor, cardSize)
	}
	return nursery{wholeCards(size) - 2*survivor, survivor}
}

func (n nursery) size() uint64 { return n.eden + 2*n.survivor }

// A policy chooses sizes and kinds of collection. It sees only byte counts and the
// lengths of pauses, so it can be simulated. Those lengths count only in a large heap (pacing.go).
type policy struct {
	limits
	pacing
	nursery  nursery
	tenuring uint32 // objects of this age are promoted

	wanted      uint64  // the nursery's size if there is room
	live        uint64  // after the last full collection
	promotion   uint64  // what the next young collection is expected to promote
	survival    float64 // what the last young collection copied, as a share of eden
	allocated   uint64  // since the last full collection
	staleFactor uint64  // the present value of staleAfter
	work        uint64  // of all young collections
	quiet       int     // young collections in a row with next to no work
}

// A youngResult is what a young collection found, in bytes unless it says otherwise.
type youngResult struct {
	ages       [heap.MaxAge + 1]uint64 // of what is now in the survivor space
	promoted   uint64
	overflowed uint64  // the part of promoted that was not of age
	stranded   uint64  // had no room anywhere
	roots      uint64  // a count
	scanned    uint64  // on dirty cards
	helpers    int     // the workers beside the first
	busy       float64 // the processors that they all kept busy
	edenUsed   uint64
	atTop      uint64 // the part of promoted that raised the old space's top
	// rootTime is what the roots took, and copyTime all the rest.
	rootTime, copyTime time.Duration
}

// add counts what another worker has found.
func (r *youngResult) add(other *youngResult) {
	for age, size := range other.ages {
		r.ages[age] += size
	}
	r.overflowed += other.overflowed
	r.scanned += other.scanned
}

func (r *youngResult) copied() uint64 {
	total := r.promoted
	for _, size := range r.ages {
		total += size
	}
	return total
}

func (r *youngResult) failed() bool { return r.stranded > 0 }

// A fullResult is what a full collection found, in bytes.
type fullResult struct {
	live, reclaimed uint64
	edenUsed        uint64 // before the collection
	request         uint64 // the allocation that waits
	explicit        bool   // the program asked for the collection
}

func newPolicy(l limits) policy {
	p := policy{limits: l, tenuring: l.maxTenuring, survival: firstSurvival, staleFactor: staleAfter}
	p.want(0)
	p.nursery = p.splitNursery(min(p.wanted, p.nurseryRoom(0)))
	return p
}

func (p *policy) want(size uint64) {
	p.wanted, p.quiet = min(max(size, p.leastNursery), p.mostNursery), 0
}

func (p *policy) largestNursery() nursery { return p.splitNursery(p.mostNursery) }

// nurseryRoom returns the most that the nursery may take of what the old space does not use.
func (p *policy) nurseryRoom(oldUsed uint64) uint64 {
	free := p.max - oldUsed
	if p.insists {
		return max(free/2, min(p.leastNursery, free-free/8))
	}
	return free / 2
}

// oldCapacity returns how full the old space may get before it is collected. Room
// in proportion to the live data keeps the cost for each promoted byte constant.
func (p *policy) oldCapacity() uint64 {
	young := p.nursery.size()
	capacity := max(p.live+max(p.live-p.floating, young), p.initial-min(p.initial, young))
	return min(capacity, p.max-young)
}

// allowsYoung reports whether the old space can be expected to take what a young
// collection promotes. It may outgrow its capacity once, as far as the boundary.
func (p *policy) allowsYoung(old oldSpace, youngUsed uint64) bool {
	isDue := !p.prefersCycles() && (old.used > p.oldCapacity() || p.isStale(old.used))
	return p.nursery.survivor > 0 && min(p.promotion, youngUsed) <= p.free(old) && !isDue
}

func (p *policy) isStale(oldUsed uint64) bool {
	return oldUsed > max(p.initial, defaultInitial) && p.allocated/p.staleFactor > oldUsed
}

// expectedCopies returns generous guesses of what the next young collection puts in the survivor and old spaces.
func (p *policy) expectedCopies() (survivors, promoted uint64) {
	n := p.pacedNursery()
	copied := uint64(p.survival * 1.25 * float64(n.eden))
	if copied < n.survivor/2 && p.tenuring > 0 {
		return copied, p.promotion
	}
	return min(copied, n.survivor), copied
}

func (p *policy) afterYoung(r youngResult, old oldSpace) {
	n := p.pacedNursery()
	p.allocated += n.eden
	promoted := r.promoted + r.stranded
	p.promotion = max(promoted, (p.promotion+promoted)/2)
	p.tenuring = min(tenuringThreshold(&r.ages, n.survivor), p.maxTenuring)
	p.survival = min(float64(r.copied())/float64(n.eden), 1)
	p.copied, p.consumed = p.copied+promoted, p.consumed+promoted
	p.isFragmented = r.atTop > promoted/2 && old.holes > 2*promoted
	p.learnPause(&r)
	p.learnRoom(old)

	// Objects that have survived before are left out: a larger eden would not spare them.
	work := r.ages[1] + r.overflowed + r.stranded + r.roots*rootWork
	p.work += work
	switch {
	case work > n.eden/busyShare && p.work > patience:
		p.want(max(p.wanted, min(2*p.nursery.size(), cmp.Or(p.nurseryLimit, p.max))))
	case work > n.eden/quietShare:
		p.quiet = 0
	default:
		p.quiet++
		if p.quiet == quietRun {
			p.want(p.wanted / 2)
		}
	}
	if !r.failed() {
		// An old space that fills with garbage must not squeeze the nursery: a full collection is due instead, unless a cycle can do.
		kept := p.nursery.size()
		if p.isAboutToOverflow(old) {
			kept = 0
		}
		p.nursery = p.splitNursery(min(p.wanted, max(kept, p.nurseryRoom(old.extent))))
	}
}

// tenuringThreshold returns the age at which to promote so that a survivor space stays half empty.
func tenuringThreshold(ages *[heap.MaxAge + 1]uint64, survivor uint64) uint32 {
	var total uint64
	for age := uint32(1); age < heap.MaxAge; age++ {
		total += ages[age]
		if total > survivor/2 {
			return age
		}
	}
	return heap.MaxAge
}

// reconsiderStaleness follows a collection of the old space.
func (p *policy) reconsiderStaleness(live, garbage uint64) {
	if garbage > live || live > 2*p.live {
		p.staleFactor = staleAfter // the program has changed its ways
	} else if p.isStale(live) {
		p.staleFactor *= 4
	}
}

func (p *policy) reserve() uint64 {
	if p.max < quickHeap {
		return p.max / quickReserveShare
	}
	return p.max / reserveShare
}

// afterFull sizes the generations anew, and reports whether it left room for the request.
func (p *policy) afterFull(r fullResult) bool {
	fits := r.request <= p.max && r.live+r.request+p.reserve() <= p.max
	p.reconsiderStaleness(r.live, r.reclaimed-min(r.reclaimed, r.edenUsed))
	p.live, p.allocated = r.live, 0
	p.copied, p.floating, p.isFragmented, p.roomLimit = 0, 0, false, 0
	if fits {
		p.live += r.request
	}
	p.promotion /= 2
	if r.explicit {
		p.want(0)
	}
	room := p.nurseryRoom(p.live)
	allSurvived := r.edenUsed > p.nursery.eden/2 && r.reclaimed < r.edenUsed/8
	if p.wanted > room && allSurvived && !r.explicit {
		// The heap is filling up. Giving eden all the rest gets to the end in one more
		// full collection, where halving the rest each time would take many.
		p.nursery = nursery{eden: wholeCards(p.max - p.live)}
	} else {
		p.nursery = p.splitNursery(min(p.wanted, room))
	}
	return fits
}
