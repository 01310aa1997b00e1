package census

const recentBits = 12

// Recent is a direct-mapped cache. In front of a map, it spares a walk of the heap a lookup for each object.
type Recent[K comparable, V any] [1 << recentBits]Entry[K, V]

// An Entry is a slot of a Recent. Whoever finds another key there replaces it.
type Entry[K comparable, V any] struct {
	Key   K
	Value V
}

// Slot returns the only place for keys with that hash.
func (r *Recent[K, V]) Slot(hash uint32) *Entry[K, V] {
	const spread = 0x9E3779B1
	return &r[hash*spread>>(32-recentBits)]
}
