package heap

// A Buffer is a thread's own stretch of zeroed memory for new objects.
// The zero Buffer is empty.
type Buffer struct {
	Top, End Address
	// Claimed is the end of the memory after End that is the thread's too, but is not zeroed yet.
	Claimed Address
	// Total is the bytes that have been claimed since the buffer was empty.
	Total uint64
}

// ZeroedAhead is how much of a claim is zeroed at once. That stays in the first-level cache until it is used, and
// machine code fetches the memory this far ahead of each object, so that zeroing it need not wait.
const ZeroedAhead = 16 << 10

// Allocate takes size bytes, a multiple of Alignment, or returns Null if they do not fit.
func (b *Buffer) Allocate(size uint64) Ref {
	at := b.Top
	if at+Address(size) > b.End {
		return Null
	}
	b.Top = at + Address(size)
	return at.Ref()
}
