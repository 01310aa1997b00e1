package memory

// A CHeap is the C library's. On OpenJDK it is also Unsafe's, so either side may free what the other has allocated.
type CHeap interface {
	// Reallocate is realloc.
	Reallocate(address, size int64) int64
	Free(address int64)
}

type sharing struct {
	heap      CHeap
	allocates bool
}

// Share has the blocks that are not the allocator's own go back to C.
// If allocates is set, new blocks come from there too, and so outlast Close.
func (a *Allocator) Share(heap CHeap, allocates bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if earlier := a.shared.Load(); earlier == nil || !earlier.allocates {
		a.shared.Store(&sharing{heap, allocates})
	}
}

// heapOf returns C's heap if a block is from there, and otherwise nil.
func (a *Allocator) heapOf(address int64) CHeap {
	shared := a.shared.Load()
	if shared == nil {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	// Where our header has the state, malloc's has the upper half of a size.
	if _, isLarge := a.mappings[address]; isLarge || headerOf(address).state == inUse || headerOf(address).state == freed {
		return nil
	}
	return shared.heap
}
