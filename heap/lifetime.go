package heap

import (
	"iter"
	"maps"
	"slices"
	"unsafe"
)

// A Lifetime says when an arena may be unloaded.
type Lifetime uint8

const (
	// Permanent arenas are never unloaded.
	Permanent Lifetime = iota
	// Collectable arenas live while something reaches them: an object, a frame, a pin, or a live arena that needs them.
	Collectable
	// Dependent arenas are Collectable, but also live while all that they need does. They hold code made from other arenas' classes.
	Dependent
)

// Lifetime returns the arena's lifetime.
func (a *Arena) Lifetime() Lifetime {
	if a.lifetime == Dependent && a.retired.Load() {
		return Collectable
	}
	return a.lifetime
}

// IsPermanent reports whether the arena is never unloaded.
func (a *Arena) IsPermanent() bool { return a.lifetime == Permanent }

// Retire makes a Dependent arena Collectable.
func (a *Arena) Retire() { a.retired.Store(true) }

// Need records that the arena names something in another, which must then last as long.
func (a *Arena) Need(other *Arena) {
	if other == a || other.IsPermanent() {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.needs == nil {
		a.needs = map[*Arena]struct{}{}
	}
	a.needs[other] = struct{}{}
}

// Needs yields what was passed to Need, but for permanent arenas. The world must be stopped.
func (a *Arena) Needs() iter.Seq[*Arena] { return maps.Keys(a.needs) }

// Pin keeps the arena alive until Unpin, for Go code that uses it across a safepoint.
func (a *Arena) Pin() { a.pins.Add(1) }

// Unpin undoes one Pin.
func (a *Arena) Unpin() { a.pins.Add(-1) }

// IsPinned reports whether a Pin is in force.
func (a *Arena) IsPinned() bool { return a.pins.Load() > 0 }

// IsUnloaded reports whether the arena is gone. Its shapes, cells and words must not be used then.
func (a *Arena) IsUnloaded() bool { return a.unloaded }

// A ClassCount is a row of a table that counts by class.
type ClassCount struct {
	Class ClassID
	Count uint32
}

// A watchedTable is some ClassCounts in an arena's words.
type watchedTable struct {
	first Word
	rows  uint32
}

// WatchClasses says that words of the arena are ClassCounts. A row's class becomes zero when that is unloaded.
func (a *Arena) WatchClasses(first Word, rows uint32) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.watched = append(a.watched, watchedTable{first, rows})
}

// Unload frees every arena that is not Reached, and reports whether there was one. The world must be stopped.
func (h *Heap) Unload() bool {
	var dead []*Arena
	h.arenas = slices.DeleteFunc(h.arenas, func(a *Arena) bool {
		if a.unloaded = !a.Reached; a.unloaded {
			dead = append(dead, a)
		}
		return a.unloaded
	})
	if slices.ContainsFunc(dead, func(a *Arena) bool { return a.hasShapes }) {
		for _, a := range h.arenas {
			a.forgetUnloadedClasses()
		}
	}
	var chunks []chunk
	for _, a := range dead {
		if a.OnUnload != nil {
			a.OnUnload()
		}
		chunks = append(chunks, a.chunks...)
		a.account(-a.classBytes, -a.footprint)
		a.chunks, a.blocks, a.needs, a.watched, a.OnUnload = nil, nil, nil, nil, nil
	}
	if len(chunks) > 0 {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.free.release(h.Memory, chunks)
	}
	return len(dead) > 0
}

func (a *Arena) forgetUnloadedClasses() {
	for _, table := range a.watched {
		rows := unsafe.Slice((*ClassCount)(unsafe.Pointer(a.heap.Word(table.first))), table.rows)
		for i, row := range rows {
			if home := a.heap.Shape(row.Class).Arena(); home != nil && home.unloaded {
				rows[i].Class = 0
			}
		}
	}
}
