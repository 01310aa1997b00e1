package memory

import "sync"

// A Table gives Go values numbers, for Java to hold where it expects the address of a C structure.
// Numbers are not zero and are never reused. The zero Table is empty, and any goroutine may use it.
type Table[T any] struct {
	mu     sync.RWMutex
	values map[int64]T
	last   int64
}

// Add returns a new number for a value.
func (t *Table[T]) Add(value T) int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.values == nil {
		t.values = map[int64]T{}
	}
	t.last++
	t.values[t.last] = value
	return t.last
}

// Get returns the value of a number.
func (t *Table[T]) Get(number int64) (value T, found bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	value, found = t.values[number]
	return value, found
}

// Remove is Get, and forgets the value.
func (t *Table[T]) Remove(number int64) (value T, found bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	value, found = t.values[number]
	delete(t.values, number)
	return value, found
}
