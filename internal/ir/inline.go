package ir

import (
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The limits on inlining. Sizes of callees are in bytes of bytecode.
const (
	trivialSize = 12
	smallSize   = 40
	largeSize   = 330
	// A call must run this often for each call of the outermost method to inline a small or a large callee.
	smallFrequency, largeFrequency = 0.02, 0.3
	// Beyond nodeBudget only trivial callees are inlined, and beyond nodeLimit none.
	nodeBudget, nodeLimit = 1500, 6000
	maxInlineDepth        = 12
	maxInlinedSlots       = 1024
)

// worthInlining returns the profile of a callee that should be inlined here, or nil.
func (p *path) worthInlining(callee *loader.Method) *feedback.Profile {
	size := len(callee.Code().Bytes)
	// An exception is caught only in the outermost method: a handler would need the frames of its callers rebuilt.
	canInline := size > 0 && len(callee.Code().Handlers) == 0 && !callee.Has(loader.DontInline)
	isFull := p.nodeCount > nodeLimit || p.top() > maxInlinedSlots
	recurses := p.method.inScope(callee) > 1 && !callee.Has(loader.CompiledLambdaForm)
	if p.NoInlining || !canInline || isFull || recurses || p.mayChange(callee) {
		return nil
	}
	switch {
	case callee.Has(loader.ForceInline|loader.CompiledLambdaForm) || size <= trivialSize:
	case p.nodeCount > nodeBudget || p.method.depth >= maxInlineDepth:
		return nil
	case size > largeSize || size > smallSize && p.frequency < largeFrequency || p.frequency < smallFrequency:
		return nil
	}
	profile := p.ProfileOf(callee)
	if profile == nil || profile.Flow() == nil {
		return nil
	}
	return profile
}

// mayChange reports whether an agent has replaced a callee, or could. A frame of closures cannot be taken out of stale code at once.
func (p *path) mayChange(callee *loader.Method) bool {
	return callee.IsReplaced() || p.vm.Classes.MayRedefine.Load() && callee.HasCode() && callee.Class.IsModifiable()
}

// inline translates a callee in place, and returns the paths that go on at resume.
func (p *path) inline(profile *feedback.Profile, resume int) []*path {
	callee, caller := profile.Method, p.method
	base := p.top() - callee.ArgumentSlots
	p.settleFrom(base)
	inside := *p // the caller goes on using p
	scope := &rt.Scope{Body: caller.scope.Body, Method: callee, Caller: caller.scope, CallerBCI: int32(p.bci), Base: base}
	m := inside.enter(profile, scope, profile.Flow().FromEntry())
	m.resume, m.depth = resume, caller.depth
	if !callee.Has(loader.ForceInline | loader.HiddenFrame) {
		m.depth++
	}
	for slot := base; slot < base+callee.ArgumentSlots; slot++ {
		inside.at(slot).pending = false
	}
	inside.lockMethod()
	inside.arrive(0)
	m.translate()
	return m.returns
}

// returnToCaller ends an inlined method. result is nil if it is void.
func (p *path) returnToCaller(result *Node) {
	m := p.method
	p.drop(p.top() - m.scope.Base)
	p.method, p.bci = m.caller, int(m.scope.CallerBCI)
	if result != nil {
		p.pushAs(result, m.Result.Computational())
	}
	switch {
	case p.startsBlock(m.resume):
		p.arrive(m.resume)
	case m.Result == classfile.Void || !p.passesThrough(m.resume):
		m.returns = append(m.returns, p)
	}
}
