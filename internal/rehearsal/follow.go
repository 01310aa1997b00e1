package rehearsal

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/threaded"
)

// lead is how many steps a follower leaves to the program's thread when it finds that thread ahead, so that they do not do the same.
const lead = 12

// A follower is the thread that does a script's steps.
type follower struct {
	*Rehearsal
	t *rt.Thread
	// classes has those of the script that are ready to be translated.
	classes []*loader.Class
	// next is the first step that has not been tried, and again has those to try once more, the earliest last.
	next  int32
	again []int32
	// overtaken counts the latest steps that have been left to the program's threads.
	overtaken int
	// isProgramBusy says that they have done some work since the step before. Otherwise a step that is done came with the snapshot.
	isProgramBusy bool
	// seen is how much they had done then.
	seen int
}

// Follow does the script's steps, each as soon as it can be done, until the rehearsal ends.
func (r *Rehearsal) Follow(t *rt.Thread) {
	for f := r.newFollower(t); f.doWhatIsReady(); {
		t.Blocking(func() {
			select {
			case <-r.wake:
			case <-t.VM.Halted():
			}
		})
	}
}

// FollowWithoutWaiting does the steps that can be done now.
func (r *Rehearsal) FollowWithoutWaiting(t *rt.Thread) { r.newFollower(t).doWhatIsReady() }

func (r *Rehearsal) newFollower(t *rt.Thread) *follower {
	return &follower{Rehearsal: r, t: t, classes: make([]*loader.Class, len(r.script.classes))}
}

// doWhatIsReady reports whether steps are left that are worth waiting for.
func (f *follower) doWhatIsReady() bool {
	for f.t.Poll() == nil {
		changes, goesOn := f.catchUp()
		switch last := len(f.again) - 1; {
		case !goesOn:
			return false
		case last >= 0:
			place := f.again[last]
			f.again = f.again[:last]
			f.try(place, changes)
		case int(f.next) < len(f.script.steps):
			f.next++
			f.try(f.next-1, changes)
			if f.overtaken > 0 && f.isProgramBusy && f.t.IsUnseen() {
				f.getAhead(changes)
			}
		default:
			return true
		}
	}
	return false
}

// getAhead passes over the next steps, except for those that the program's threads would not do.
func (f *follower) getAhead(changes int) {
	for end := min(f.next+lead, int32(len(f.script.steps))); f.next < end; f.next++ {
		if f.script.steps[f.next].start == rt.WhenHot {
			f.try(f.next, changes)
		} else {
			f.overtaken++
		}
	}
}

func (f *follower) catchUp() (changes int, goesOn bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.ready) > 0 {
		f.again, f.ready = append(f.again, f.ready...), f.ready[:0]
		slices.SortFunc(f.again, func(x, y int32) int { return int(y - x) })
	}
	f.unforeseen, f.overtaken = max(f.unforeseen-f.overtaken, 0), 0
	f.isProgramBusy, f.seen = f.done.Count() > f.seen, f.done.Count()
	hasWork := len(f.again) > 0 || int(f.next) < len(f.script.steps) || len(f.waiting) > 0
	return f.changes, hasWork && !f.isOver
}

// try does a step, or has it wait. changes is as it was before the attempt.
func (f *follower) try(place int32, changes int) {
	blocked := f.do(f.script.steps[place])
	if blocked == (obstacle{}) {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.changes != changes { // the obstacle may just have gone
		f.ready = append(f.ready, place)
	} else {
		f.waiting[blocked] = append(f.waiting[blocked], place)
	}
}

// do returns the zero obstacle if there is no more to be done about a step.
func (f *follower) do(st step) obstacle {
	c := f.class(st.class)
	if c == nil {
		return obstacle{class: f.script.classes[st.class].name}
	}
	if st.method == justLoad || int(st.method) >= len(c.Methods) {
		return obstacle{}
	}
	m := &c.Methods[st.method]
	if st.start == rt.WhenHot {
		if threaded.ExpectHot(m) {
			return obstacle{}
		}
		return obstacle{method: m}
	}
	switch threaded.StageOf(m, st.start) {
	case threaded.Translated:
		f.overtaken++
		return obstacle{}
	case threaded.Unreached:
		return obstacle{method: m}
	}
	if blocked := f.link(m, st); blocked != (obstacle{}) {
		return blocked
	}
	f.t.Discard(threaded.TranslateAhead(f.t, m, st.start)) // the thread that gets there will meet the same error
	f.mu.Lock()
	defer f.mu.Unlock()
	f.remove(obstacle{method: m})
	return obstacle{}
}

// class returns nil for one that cannot be had yet. A class of the JDK has to wait if its module is still to be defined.
func (f *follower) class(number int32) *loader.Class {
	if known := f.classes[number]; known != nil {
		return known
	}
	var c *loader.Class
	if named := f.script.classes[number]; named.isBoot {
		var err error
		if c, err = f.t.VM.Classes.FindBootClass(f.t, named.name); c != nil {
			err = f.t.Prepare(c)
		}
		if err != nil {
			f.t.Discard(err)
			return nil
		}
	} else {
		f.mu.Lock()
		c = f.linked[named.name]
		f.mu.Unlock()
	}
	f.classes[number] = c
	return c
}

// link resolves what a segment refers to. Translating it before that can be done would cut it short.
func (f *follower) link(m *loader.Method, st step) obstacle {
	for bci := int(max(st.start, 0)); bci < min(int(st.end), len(m.Code().Bytes)); {
		in := classfile.Decode(m.Code().Bytes, bci)
		if ir.NeedsLinking(m, bci) {
			if _, isLinked := linking.TryResolve(f.t, m, bci); !isLinked {
				return obstacleAt(m, in)
			}
		}
		if in.Op.IsConditional() || !in.Op.FallsThrough() {
			break
		}
		bci = in.Next
	}
	return obstacle{}
}

// obstacleAt returns what keeps an instruction from being linked without Java code.
func obstacleAt(m *loader.Method, in classfile.Instruction) obstacle {
	pool, index := m.Pool(), uint16(in.A)
	switch pool.Tag(index) {
	case classfile.TagFieldRef, classfile.TagMethodRef, classfile.TagInterfaceMethodRef:
		index, _, _ = pool.Member(index)
	}
	if pool.Tag(index) != classfile.TagClass || m.Edition().Resolved(index) != nil {
		return obstacle{method: m}
	}
	return obstacle{class: pool.ClassName(index)}
}
