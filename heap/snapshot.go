package heap

import "unsafe"

// This file lets a heap start with the metadata that another has had.

// Metadata returns all the room for metadata, and the page at the base after it. The first used bytes have been given to arenas.
func (h *Heap) Metadata() (memory []byte, used int) {
	for _, a := range h.arenas {
		for _, c := range a.chunks {
			used = max(used, int(c.end))
		}
	}
	return h.mapping[below-metadataSize : below+uint64(FirstAddress)], used
}

// PrepareMetadata makes the first bytes of the metadata writable, in a heap that has no arenas yet.
func (h *Heap) PrepareMetadata(size int) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.growMetadata(uint32(size))
}

// Adopt gives a new heap the permanent arenas of another, whose metadata it has got a copy of.
func (h *Heap) Adopt(arenas []*Arena) {
	h.arenas = arenas
	for _, a := range arenas {
		a.heap = h
		h.classBytes.Add(a.classBytes)
	}
	_, used := h.Metadata()
	h.free = freeChunks{}
	h.free.add(chunk{uint32(used), metadataSize})
}

// Addresses appends the words of a shape that are for addresses: its owner, and the slots of its tables of methods.
func (s *Shape) Addresses(words []*uintptr) []*uintptr {
	appendSlots := func(from, to uint32) {
		for at := from; at < to; at += methodSize {
			words = append(words, s.InterfaceMethod(at, 0))
		}
	}
	words = append(words, &s.Owner)
	appendSlots(shapeSize, s.interfaces)
	// The interfaces' tables lie between the hash table, whose entries lead to them, and the offsets of references.
	first := s.refs
	for at := s.interfaces; at < first; at += InterfaceEntrySize {
		if entry := (*interfaceEntry)(unsafe.Add(unsafe.Pointer(s), at)); entry.class != 0 {
			first = min(first, entry.methods)
		}
	}
	appendSlots(first, s.refs)
	return words
}
