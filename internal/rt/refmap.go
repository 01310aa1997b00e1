package rt

import "slices"

// A RefMap is a set of slots: slot n is bit n%8 of byte n/8.
type RefMap string

// Has reports whether the set holds a slot.
func (m RefMap) Has(slot int32) bool { return byteAt(m, int(slot/8))>>(slot%8)&1 != 0 }

// AddSlot adds a slot to the bytes of a RefMap under construction.
func AddSlot(set []byte, slot int32) []byte {
	for int(slot/8) >= len(set) {
		set = append(set, 0)
	}
	set[slot/8] |= 1 << (slot % 8)
	return set
}

func byteAt[Set RefMap | []byte](set Set, i int) byte {
	if i < len(set) {
		return set[i]
	}
	return 0
}

// PackedRefs are a RefMap as a Site has it: a bit for each of the first 31 slots, or else isLong and an index in a table of the Body.
type PackedRefs uint32

const (
	packedBytes = 4
	isLong      = PackedRefs(1) << 31
	// recentMaps is how far back Pack looks for the same map.
	recentMaps = 8
)

// Pack returns a map in the form for the Body's sites. Calls must not overlap.
func (b *Body) Pack(m RefMap) (packed PackedRefs) {
	for i := range min(len(m), packedBytes) {
		packed |= PackedRefs(m[i]) << (8 * i)
	}
	if len(m) <= packedBytes && packed < isLong {
		return packed
	}
	var maps []RefMap
	if known := b.longMaps.Load(); known != nil {
		maps = *known
	}
	recent := max(len(maps)-recentMaps, 0)
	if i := slices.Index(maps[recent:], m); i >= 0 {
		return isLong | PackedRefs(recent+i)
	}
	longer := append(maps, m)
	b.longMaps.Store(&longer)
	return isLong | PackedRefs(len(maps))
}

// Unpack appends the bytes of the map that Pack was given.
func (b *Body) Unpack(packed PackedRefs, set []byte) []byte {
	if packed >= isLong {
		return append(set, (*b.longMaps.Load())[packed-isLong]...)
	}
	for ; packed != 0; packed >>= 8 {
		set = append(set, byte(packed))
	}
	return set
}

// RefMap returns Refs unpacked.
func (s *Site) RefMap() RefMap {
	var room [packedBytes]byte
	return RefMap(s.Scope.Body.Unpack(s.Refs, room[:0]))
}
