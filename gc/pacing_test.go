package gc

import (
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/internal/rlimit"
)

// A pacedRun drives a policy through cycles, with a clock of its own. The program keeps a fixed amount alive by replacing it.
type pacedRun struct {
	policy
	kept, used uint64
	// survival is the share of eden that is promoted, copyRate the nanoseconds for a byte of that,
	// and background the marking that the second processor does for each byte allocated.
	survival, copyRate, background float64

	isMarking    bool
	done         uint64
	pauses       []time.Duration
	cycles, full int
	assisted     uint64
}

func newPacedRun(t *testing.T, kept uint64, goal time.Duration) *pacedRun {
	l, err := resolveLimits(Config{MaxSize: 3 * kept, PauseGoal: goal, Cache: defaultCache}, nil, rlimit.Unlimited())
	if err != nil {
		t.Fatal(err)
	}
	return &pacedRun{policy: newPolicy(l), kept: kept, survival: 0.5, copyRate: 1}
}

func (s *pacedRun) old() oldSpace { return oldSpace{used: s.used, extent: s.used} }

func (s *pacedRun) allocate(total uint64) {
	for allocated := uint64(0); allocated < total; {
		eden := s.pacedNursery().eden
		allocated += eden
		s.markBeside(eden)
		promoted := uint64(s.survival * float64(eden))
		if !s.allowsYoung(s.old(), eden) || s.used+promoted > s.max-s.nursery.size() {
			before := s.used + eden
			s.used, s.isMarking = min(s.used, s.kept), false
			s.afterFull(fullResult{live: s.used, reclaimed: before - s.used, edenUsed: eden})
			s.full++
			continue
		}
		s.used += promoted
		pause := time.Duration(s.copyRate * float64(promoted))
		s.pauses = append(s.pauses, pause)
		s.afterYoung(youngResult{promoted: promoted, overflowed: promoted, edenUsed: eden, copyTime: pause}, s.old())
		s.advance()
	}
}

func (s *pacedRun) markBeside(eden uint64) {
	if s.isMarking {
		s.done += uint64(s.background * float64(eden))
		due := max(s.workDue(s.done, eden), s.done)
		s.assisted, s.done = s.assisted+due-s.done, due
	}
}

func (s *pacedRun) advance() {
	traced := min(s.used-min(s.used, s.consumed), s.kept)
	switch {
	case s.isMarking && s.done >= 2*traced:
		s.used, s.isMarking = traced+s.consumed, false
		s.afterMarking(s.used, s.done)
		s.cycles++
	case !s.isMarking && s.startsCycle(s.old()):
		s.beginCycle(s.old())
		s.isMarking, s.done = true, 0
	}
}

func (s *pacedRun) pausesOver(limit time.Duration) (count int) {
	for _, pause := range s.pauses {
		if pause > limit {
			count++
		}
	}
	return count
}

func TestPausesFollowTheGoalWhateverIsAlive(t *testing.T) {
	for _, kept := range []uint64{100 << 20, 1 << 30, 8 << 30} {
		for _, goal := range []time.Duration{5 * time.Millisecond, defaultPauseGoal} {
			s := newPacedRun(t, kept, goal)
			s.background = 8
			s.allocate(20 * kept)
			if s.pausesOver(goal) > 0 || s.pausesOver(goal/4) < len(s.pauses)/2 || s.full > 0 || s.cycles < 3 {
				t.Errorf("%d bytes alive: %d of %d pauses miss %v, with %d full collections and %d cycles",
					kept, s.pausesOver(goal), len(s.pauses), goal, s.full, s.cycles)
			}
		}
	}
}

func TestTheNurseryShrinksAfterOneLongPause(t *testing.T) {
	s := newPacedRun(t, 1<<30, 0)
	s.allocate(4 << 30)
	s.copyRate *= 5
	s.allocate(4 << 30)
	expect(t, "pauses beyond the goal", s.pausesOver(defaultPauseGoal), 1)
}

func TestAProgramThatOutrunsTheMarkerAssistsAndIsNotStopped(t *testing.T) {
	keepsUp, starved := newPacedRun(t, 1<<30, 0), newPacedRun(t, 1<<30, 0)
	keepsUp.background = 16
	keepsUp.allocate(40 << 30)
	starved.allocate(40 << 30)
	expect(t, "assisted work beside a quick marker", keepsUp.assisted, 0)
	expect(t, "full collections without a marker", starved.full, 0)
	if starved.assisted == 0 || starved.cycles < 5 {
		t.Errorf("%d cycles with %d bytes of assistance", starved.cycles, starved.assisted)
	}
}

func TestOneYoungCollectionDoesNotFillWhatIsLeftOfTheOldSpace(t *testing.T) {
	s := newPacedRun(t, 100<<20, 0)
	s.copyRate, s.survival = 0.01, 1
	s.allocate(100 << 20)
	before := s.nursery.size()
	s.used = s.max - before - 8<<20
	s.afterYoung(youngResult{promoted: 20 << 20, edenUsed: s.pacedNursery().eden, copyTime: time.Millisecond}, s.old())
	if room := s.room(s.old()); s.nursery.size() >= before || s.pacedNursery().size() > room/2 {
		t.Errorf("%d bytes of a nursery of %d are in use, with room for %d", s.pacedNursery().size(), s.nursery.size(), room)
	}
}

func TestASmallHeapHasNoCycles(t *testing.T) {
	s := newPacedRun(t, 30<<20, 0)
	s.allocate(2 << 30)
	if s.cycles > 0 || s.full == 0 || s.nurseryLimit != 0 {
		t.Errorf("%d cycles, %d full collections and a nursery limit of %d", s.cycles, s.full, s.nurseryLimit)
	}
}
