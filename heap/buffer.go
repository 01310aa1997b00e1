package heap

// A Buffer is a thread's own stretch of zeroed memory for new objects.
// The zero Buffer is empty.
type Buffer struct{ Top, End Address }

// Allocate takes size bytes, a multiple of Alignment, or returns Null if they do not fit.
func (b *Buffer) Allocate(size uint64) Ref {
	at := b.Top
	if at+Address(size) > b.End {
		return Null
	}
	b.Top = at + Address(size)
	return at.Ref()
}
