package heap

// A Space is a stretch of the heap that fills from the bottom: Start <= Top <= End.
type Space struct{ Start, Top, End Address }

// NewSpace returns an empty space of size bytes.
func NewSpace(start Address, size uint64) Space { return Space{start, start, start + Address(size)} }

// Used returns the bytes handed out.
func (s *Space) Used() uint64 { return uint64(s.Top - s.Start) }

// Free returns the bytes not handed out.
func (s *Space) Free() uint64 { return uint64(s.End - s.Top) }

// Take hands out size bytes as they are. The caller has checked that they are free.
func (s *Space) Take(size uint64) Address {
	at := s.Top
	s.Top += Address(size)
	return at
}
