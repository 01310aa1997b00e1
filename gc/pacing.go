package gc

import (
	"cmp"
	"time"
)

// This file is the policy of a large heap: how much of the nursery keeps a pause within the goal, when a cycle
// starts, and how fast it must go. Like the rest of the policy it touches no memory, and it reads no clock itself.

const (
	defaultPauseGoal = 20 * time.Millisecond
	// minConcurrentHeap is the least -Xmx at which pauses have a goal.
	minConcurrentHeap = 128 << 20
	// fullBytesPerMillisecond is how much live data a full collection gets through, at a modest guess.
	fullBytesPerMillisecond = 1 << 20
	// minPacedNursery bounds the price of a goal that cannot be met.
	minPacedNursery = 1 << 20

	// A young pause aims at this share of the goal, and the nursery shrinks only beyond the second. Pauses vary that much.
	aimedShare, toleratedShare = 0.35, 0.5
	// rateDecay is how much of a slow collection's rate is remembered at the next.
	rateDecay = 0.93
	// leastRunway is how much a cycle lets even a small old space grow.
	leastRunway = 256 << 20
)

// pacing is the part of a policy that only a large heap has.
type pacing struct {
	// nurseryLimit, unless zero, is the part of the nursery that is used. rate is the time to collect a byte of it, at the worst of late.
	nurseryLimit uint64
	rate         float64
	// roomLimit, unless zero, is another such limit, for an old space that is nearly full.
	roomLimit uint64

	// copied is what young collections have promoted since the old space was last collected, and floating the part of live that
	// the last cycle took to be alive unseen.
	copied, floating uint64
	// growth is what came to the old space during the last cycle, and cycleWork what that cycle took.
	growth, cycleWork uint64
	// isFragmented says that objects are going to the top although there are holes.
	isFragmented bool

	// The cycle under way should have done expectedWork before consumed has reached runway.
	expectedWork, runway, consumed uint64
}

// An oldSpace is what the policy knows of that, in bytes.
type oldSpace struct {
	// used is its objects, extent the part up to its top, and holes what is free and of use in that part.
	used, extent, holes uint64
}

// pacedNursery returns the part of the nursery to use.
func (p *policy) pacedNursery() nursery {
	size := min(cmp.Or(p.nurseryLimit, p.max), cmp.Or(p.roomLimit, p.max))
	if size >= p.nursery.size() || p.nursery.survivor == 0 {
		return p.nursery
	}
	return p.splitNursery(size)
}

// learnRoom keeps one young collection from filling the old space before a cycle has had its chance.
func (p *policy) learnRoom(old oldSpace) {
	p.roomLimit = 0
	if p.prefersCycles() && !p.insists {
		p.roomLimit = max(p.free(old)/2, minPacedNursery)
	}
}

// learnPause sets the limit. The time for roots does not depend on it, so that may take only half of the goal away.
func (p *policy) learnPause(r *youngResult) {
	paced := p.pacedNursery()
	if !p.isConcurrent || p.insists || r.edenUsed < paced.eden/2 {
		return
	}
	allowed := float64(max(p.goal-r.rootTime, p.goal/2))
	p.rate = max(float64(r.copyTime)/float64(r.edenUsed), p.rate*rateDecay)
	eden := min(aimedShare*allowed/p.rate, float64(p.max))
	if eden > float64(paced.eden) || float64(r.copyTime) > toleratedShare*allowed {
		p.nurseryLimit = max(uint64(eden*float64(paced.size())/float64(paced.eden)), minPacedNursery)
	} else {
		p.nurseryLimit = paced.size()
	}
}

// prefersCycles reports whether so much may be alive that a full collection would miss the goal.
func (p *policy) prefersCycles() bool {
	return p.isConcurrent && p.live+p.copied >= uint64(p.goal.Milliseconds())*p.fullRate
}

// free returns the bytes of the old space that hold nothing: its holes, and what lies above its top.
func (p *policy) free(old oldSpace) uint64 { return p.max - p.nursery.size() - old.extent + old.holes }

// room returns what can still come to the old space.
func (p *policy) room(old oldSpace) uint64 {
	if p.isFragmented {
		return p.free(old) - old.holes
	}
	return p.free(old)
}

// isAboutToOverflow reports whether the nursery should give a cycle some of its room.
func (p *policy) isAboutToOverflow(old oldSpace) bool {
	const collections = 3
	return p.prefersCycles() && p.room(old) < collections*p.promotion
}

// startsCycle is asked only between cycles.
func (p *policy) startsCycle(old oldSpace) bool {
	if !p.prefersCycles() {
		return false
	}
	// It starts early enough to end in time at the last one's pace, but not so early that it would free next to nothing.
	room, grown := p.room(old), old.used-min(old.used, p.live)
	margin := max(p.growth*3/2, p.max/8) + 2*p.promotion
	return old.used > p.oldCapacity() || room < margin && grown > room/4 || p.isStale(old.used) || p.cyclesAlways
}

func (p *policy) beginCycle(old oldSpace) {
	// Without a past cycle to go by, every object may be alive and small.
	const workPerByte = 2
	p.expectedWork = workPerByte * old.used
	if traced := p.live - p.floating; p.cycleWork > 0 && traced > 0 {
		p.expectedWork = uint64(float64(p.cycleWork) * 1.1 * float64(max(traced, old.used/2)) / float64(traced))
	}
	room := p.room(old)
	p.runway = max(min(room-min(room, 2*p.promotion), max(old.used, leastRunway))*7/8, 1)
	p.consumed = 0
}

// workDue returns the work that the cycle should have done by now. More than was expected may turn out to be needed.
func (p *policy) workDue(done, edenUsed uint64) uint64 {
	const headStart = 0.05
	consumed := float64(p.consumed) + float64(p.promotion)*float64(edenUsed)/float64(p.pacedNursery().eden)
	share := max(consumed/float64(p.runway)-headStart, 0) / (1 - headStart)
	return uint64(min(share, 2) * float64(max(p.expectedWork, done+done/8)))
}

func (p *policy) afterMarking(marked, work uint64) {
	floating := min(p.consumed, marked)
	traced := marked - floating
	p.reconsiderStaleness(traced, p.live+p.copied-min(p.live+p.copied, marked))
	p.live, p.floating, p.growth, p.cycleWork = marked, floating, p.consumed, work
	p.copied, p.allocated, p.isFragmented = 0, 0, false
}

// spareRoom returns how much free space a sweep may hold back for an evacuation.
func (p *policy) spareRoom() uint64 {
	limit := p.max - p.nursery.size()
	return (limit - min(limit, p.live+2*p.growth)) / 4
}
