package rt

// A QuickGuest is a guest thread that any goroutine may take for one call, with no pool and no lock but the thread's own.
// An atomic instruction costs as much as a short Java method, and this way a call has only two.
type QuickGuest struct {
	*Thread
	// occupied and evicted are guarded by the thread's running, which a call lets go of while it waits.
	occupied, evicted bool
}

// TryEnter takes the thread, unless it is in a call or is being stopped. If so, the caller must defer Unwind and then call Begin.
func (g *QuickGuest) TryEnter() bool {
	if !g.running.TryLock() {
		return false
	}
	if g.occupied {
		g.running.Unlock()
		return false
	}
	g.occupied = true
	return true
}

// Begin makes the thread run. It panics if the VM has halted, as any later safepoint may.
func (g *QuickGuest) Begin() {
	g.entered++
	g.Samples.Adopt()
	g.runHoldingLock()
}

// Leave gives the thread up. It reports whether the caller must Retire it.
func (g *QuickGuest) Leave() (isEvicted bool) {
	g.entered--
	g.Samples.Leave()
	isEvicted = g.evicted
	g.occupied = isEvicted
	g.becomeSafe()
	return isEvicted
}

// Unwind is Leave after a panic, which it is given. The VM has then halted.
func (g *QuickGuest) Unwind(cause any) (isEvicted bool) {
	g.failUnlessHalted(cause)
	return g.IsRunning() && g.Leave()
}

// Evict lets no other call have the thread. It reports whether the caller must Retire it, which is else up to the one that has it.
func (g *QuickGuest) Evict() (isIdle bool) {
	g.running.Lock()
	defer g.running.Unlock()
	isIdle = !g.occupied
	g.occupied, g.evicted = true, true
	return isIdle
}
