package zlib

// history is the output of earlier calls, for matches to refer to. It holds at least
// the last windowSize bytes, in one piece so that a match never wraps around, and it
// grows on demand because most streams in a jar are small.
type history struct{ bytes []byte }

func (h *history) reset() { h.bytes = h.bytes[:0] }

func (h *history) add(data []byte) {
	data = data[max(len(data)-windowSize, 0):]
	if len(h.bytes)+len(data) > 2*windowSize {
		stillNeeded := h.bytes[len(h.bytes)-(windowSize-len(data)):]
		h.bytes = append(h.bytes[:0], stillNeeded...)
	}
	h.bytes = append(h.bytes, data...)
}
