package build

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// minReceiverShare is the share of a call's receivers that a class needs to be tested for, if there are others beyond those known.
const minReceiverShare = 0.05

// A target is a class of receivers that a call has seen, with the method that it selects.
type target struct {
	feedback.Receiver
	method *loader.Method
}

// dispatch calls the method that the receiver selects. wanted is an interface that it must be checked against, or nil.
func (b *Builder) dispatch(callee *loader.Method, wanted *loader.Class, c call) {
	receiver := c.args[0]
	facts := receiver.Facts
	if !callee.Class.IsInterface() && (facts.Class == nil || !facts.Class.IsSubtypeOf(callee.Class)) {
		facts = ssa.Declared(callee.Class)
	}
	if selected := b.selectFor(facts, callee); selected != nil {
		c.args[0] = b.checkReceiver(receiver, wanted)
		b.callExactly(selected, c)
		return
	}
	targets, others := b.likelyTargets(callee, wanted, receiver.Facts.Class)
	if len(targets) == 0 || b.hasFailed(feedback.NullCheck|feedback.ReceiverClass) {
		receiver = b.nonNull(receiver)
	}
	var outcomes []path
	remaining := others
	for _, t := range targets {
		remaining += t.Count
		b.need(t.Class) // now, since inlining may let a collection run
	}
	at, top, frame := b.cursor, b.top, append(b.List(len(b.values))[:0], b.values...)
	for i, t := range targets {
		isOfClass := b.Normalize(b.isOfClass(receiver, t.Class))
		var other fork
		isLast := others == 0 && i == len(targets)-1
		if isLast && i == 0 {
			b.sharpenCast(receiver, t.Class, isOfClass)
		}
		if isLast {
			b.guess(isOfClass, feedback.ReceiverClass)
		} else {
			other = b.split(isOfClass, t.Count/remaining)
		}
		b.callExactly(t.method, c.withReceiver(b.Refined(receiver)))
		if isLast && i == 0 {
			return
		}
		outcomes, remaining = b.collect(outcomes, callee.Result), remaining-t.Count
		if !isLast {
			b.takeOther(other)
		}
	}
	if others > 0 || len(targets) == 0 {
		b.callByTable(callee, c.withReceiver(b.checkReceiver(receiver, wanted)))
		outcomes = b.collect(outcomes, callee.Result)
	}
	b.restore(at)
	b.top = top
	copy(b.values, frame)
	b.continueAfter(outcomes, c)
}

func (b *Builder) callByTable(callee *loader.Method, c call) {
	if callee.Class.IsInterface() {
		b.emitCall(ssa.CallInterface, callee, c)
	} else {
		b.emitCall(ssa.CallVirtual, callee, c)
	}
}

// selectFor returns the method that any receiver with these facts selects, or nil.
func (b *Builder) selectFor(receiver ssa.Facts, resolved *loader.Method) *loader.Method {
	c := receiver.Class
	if c == nil || c.IsInterface() || !c.IsSubtypeOf(resolved.Class) || resolved.Class.IsInterface() && c.Flags.Has(classfile.Abstract) {
		return nil
	}
	m, err := c.Select(resolved)
	switch {
	case err != nil || m.IsAbstract():
		return nil
	case receiver.Exact:
		return m
	case !m.Class.IsInterface() && (m.IsFinal() || b.assumes(Assumption{Kind: NotOverridden, Class: m.Class, Method: m})):
		return m
	case b.isLeaf(c):
		return m
	}
	return nil
}

// likelyTargets returns the classes that are worth a test, the likeliest first, and how many receivers have been of any other.
// A test pays even if the callee is not inlined, since many processors predict a call by table only if it goes where it went last.
func (b *Builder) likelyTargets(callee *loader.Method, wanted, declared *loader.Class) (targets []target, others float32) {
	if b.NoInlining {
		return nil, 0
	}
	seen, others := b.profile.ReceiversAt(b.bci)
	total := others
	for _, r := range seen {
		// The profile is of all the method's callers, and this one may know better.
		if declared != nil && !r.Class.IsSubtypeOf(declared) {
			continue
		}
		total += r.Count
		m := b.selectFor(ssa.Instance(r.Class), callee)
		if m == nil || wanted != nil && !r.Class.IsSubtypeOf(wanted) {
			others += r.Count
			continue
		}
		targets = append(targets, target{r, m})
	}
	if others == 0 && b.IsCautious {
		others = 1
	}
	slices.SortStableFunc(targets, func(x, y target) int { return int(y.Count - x.Count) })
	if others == 0 {
		return targets, 0
	}
	targets = slices.DeleteFunc(targets, func(t target) bool { return t.Count < minReceiverShare*total })
	others = total
	for _, t := range targets {
		others -= t.Count
	}
	return targets, max(others, 1)
}
