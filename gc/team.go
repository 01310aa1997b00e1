package gc

import (
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
)

// A team is the workers of a young collection that has turned out to be large.
//
// Each has its own stack of fields and its own chunk of each space, claims decks of cards, and
// claims an object by swapping its header. One with work to spare gives half to one that
// has none. Nobody waits for a goroutine to start: the collection is over when no worker is busy.
//
// Workers leave the rare cases to the first one, which goes on alone afterwards:
// objects that find no room, and the processing of references.
type team struct {
	members []*scavenger
	watch   stopwatch
	idle    atomic.Int32 // idle workers, less the donations that await them

	mu        sync.Mutex // also guards the discovery of references
	wake      sync.Cond
	old, to   heap.Space
	donations [][]heap.Address
	busy      int
	over      bool
}

// cooperate runs every stride fields. It starts the other workers, or donates work to one that is idle.
func (s *scavenger) cooperate() {
	s.countdown = s.stride
	if t := s.team; t == nil {
		if s.workers > 1 && s.work() >= s.after && !s.failed() && (len(s.slots) > 1 || s.decks.remain()) {
			s.startWorkers()
		}
	} else if t.idle.Load() > 0 {
		if len(s.slots) > 1 {
			t.donate(s)
		} else if s.contended && !s.decks.remain() {
			// As on a linked list: there is nothing to share, so spare the atomic operations.
			s.contended = !t.hasOnlyOneBusy()
		}
	}
}

// work returns the bytes that a worker without a team has copied and scanned.
func (s *scavenger) work() uint64 {
	if s.placer != nil {
		return s.to.Used() + s.placer.placed + s.old.Used() + s.scanned
	}
	return s.to.Used() + uint64(s.old.Top-s.decks.top) + s.scanned
}

func (s *scavenger) startWorkers() {
	t := &team{old: s.old, to: s.to, busy: 1, members: []*scavenger{s}, watch: startStopwatch()}
	t.wake.L = &t.mu
	t.idle.Store(int32(s.workers - 1))
	s.team, s.discovering, s.contended, s.spareTo = t, &t.mu, true, t.to.Free()
	if s.placer != nil {
		s.placer.retire(&s.old)
		t.old = heap.Space{}
	}
	s.old, s.to = heap.Space{}, heap.Space{}
	for range s.workers - 1 {
		helper := *s
		helper.slots, helper.youngResult = nil, youngResult{}
		if s.placer != nil {
			helper.placer = newPlacer(s.placer.generations, s.placer.keepsRanges)
		}
		t.members = append(t.members, &helper)
		go s.guarded(func() { t.serve(&helper, false) })
	}
}

// serve has a worker, which may count as busy, do what there is to do until the collection is over.
func (t *team) serve(s *scavenger, busy bool) {
	t.mu.Lock() // not released by a defer, since trace may panic while it is not held
	for ; !t.over; busy = true {
		if busy {
			t.busy--
			t.idle.Add(1)
		}
		for len(t.donations) == 0 && !s.wantsCards() {
			if t.over = t.busy == 0; t.over {
				t.wake.Broadcast()
			} else {
				t.wake.Wait()
			}
			if t.over {
				t.mu.Unlock()
				return
			}
		}
		if last := len(t.donations) - 1; last >= 0 {
			s.slots, t.donations = t.donations[last], t.donations[:last]
		} else {
			t.idle.Add(-1)
		}
		t.busy++
		s.contended = true
		t.mu.Unlock()
		s.trace()
		t.mu.Lock()
	}
	t.mu.Unlock()
}

// donate hands half of a worker's stack to an idle one.
func (t *team) donate(s *scavenger) {
	const long = 128
	half := len(s.slots) / 2
	donation := make([]heap.Address, half)
	if half > long {
		// Mostly the elements of arrays, whose neighbours should stay neighbours.
		copy(donation, s.slots)
		copy(s.slots, s.slots[half:])
	} else {
		// The deeper a field lies in the stack, the more it tends to lead to, so deal them in turn.
		for i := range half {
			donation[i], s.slots[i] = s.slots[2*i], s.slots[2*i+1]
		}
		copy(s.slots[half:], s.slots[2*half:])
	}
	s.slots, s.contended = s.slots[:len(s.slots)-half], true
	t.mu.Lock()
	defer t.mu.Unlock()
	t.donations = append(t.donations, donation)
	t.idle.Add(-1)
	t.wake.Signal()
}

func (t *team) hasOnlyOneBusy() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.busy == 1 && len(t.donations) == 0
}

// disband waits for the other workers, and takes over their results and what they have left.
func (s *scavenger) disband() {
	t := s.team
	t.serve(s, true)
	for _, member := range t.members {
		if s.placer == nil {
			s.retire(&member.old, &t.old)
		} else {
			s.placer.takeOver(member.placer, &member.old)
		}
		s.retire(&member.to, &t.to)
		s.slots = append(s.slots, member.postponed...)
		if member != s {
			s.add(&member.youngResult)
		}
	}
	s.old, s.to, s.helpers, s.busy = t.old, t.to, len(t.members)-1, t.watch.busy()
	s.team, s.discovering, s.contended, s.spareTo, s.postponed = nil, nil, false, 0, nil
}

// takeInTeam finds room for an object that does not fit the chunk where it belongs, or returns 0.
func (s *scavenger) takeInTeam(size uint64, young bool) heap.Address {
	if young && size <= s.spareTo {
		if at := s.takeShared(&s.to, &s.team.to, size); at != 0 {
			return at
		}
	}
	if size <= s.old.Free() {
		return s.old.Take(size)
	}
	if s.placer != nil {
		return s.placer.take(&s.old, size)
	}
	return s.takeShared(&s.old, &s.team.old, size)
}

// takeShared returns size bytes of a team's space, usually as the start of a new chunk, or 0 if it is full.
func (s *scavenger) takeShared(chunk, space *heap.Space, size uint64) (at heap.Address) {
	s.team.mu.Lock()
	defer s.team.mu.Unlock()
	switch {
	case size > space.Free():
	case chunk.End != space.Top && chunk.Free() > s.chunk/64:
		at = space.Take(size) // too much of the chunk is left to abandon
	default:
		s.retire(chunk, space)
		length := min(size+s.chunk, space.Free())
		*chunk = heap.NewSpace(space.Take(length), length)
		at = chunk.Take(size)
	}
	s.spareTo = s.team.to.Free()
	return at
}

// retire gives up the rest of a chunk.
func (s *scavenger) retire(chunk, space *heap.Space) {
	if chunk.End == space.Top {
		space.Top = chunk.Top
	} else {
		s.leaveGap(chunk.Top, chunk.End)
	}
	*chunk = heap.Space{}
}

// giveBack undoes the taking of memory for an object that another worker claimed first.
func (s *scavenger) giveBack(at heap.Address, size uint64) {
	switch end := at + heap.Address(size); end {
	case s.to.Top:
		s.to.Top = at
	case s.old.Top:
		s.old.Top = at
	default:
		s.leaveGap(at, end)
	}
}

// leaveGap zeroes memory that holds no object, so that a walk can step over it word by word.
func (s *scavenger) leaveGap(from, to heap.Address) {
	clear(s.memory.Bytes(from, to))
	for card := cardsBelow(from); cardStart(card) < min(to, s.boundary.Address()); card++ {
		s.starts[card] = cardStart(card).Ref()
	}
}
