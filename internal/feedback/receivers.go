package feedback

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
)

// namedReceivers is how many classes a call tells apart.
const namedReceivers = 7

// Receivers count the classes that a call has seen. The last row is for any beyond the others.
type Receivers [namedReceivers + 1]heap.ClassCount

// Note counts a receiver's class.
func (seen *Receivers) Note(class heap.ClassID) {
	row := 0
	for row < namedReceivers && seen[row].Class != class && seen[row].Class != 0 {
		row++
	}
	seen[row].Class = class
	seen[row].Count++
}

// WatchReceivers returns the place of the Receivers of the call at bci, which forget a class once it is unloaded.
// It is zero if there is no room for them.
func (p *Profile) WatchReceivers(bci int) heap.Word {
	const wordsPerRow = 2
	arena, place := p.Method.Class.Arena, p.Count(p.wordsAt(bci))
	if atomic.LoadUint32(place) == 0 {
		rows, err := arena.NewWords(wordsPerRow * len(Receivers{}))
		if err != nil {
			return 0
		}
		arena.WatchClasses(rows, namedReceivers)
		atomic.CompareAndSwapUint32(place, 0, uint32(rows))
	}
	return heap.Word(atomic.LoadUint32(place))
}

// A Receiver is a class that a call has seen, and how often.
type Receiver struct {
	Class *loader.Class
	Count float32
}

// ReceiversAt returns the classes that the call at bci has seen, and how many receivers have been of any other.
func (p *Profile) ReceiversAt(bci int) (seen []Receiver, others float32) {
	place := heap.Word(atomic.LoadUint32(p.Count(p.wordsAt(bci))))
	if place == 0 {
		return nil, 0
	}
	rows := *(*Receivers)(unsafe.Pointer(p.Count(place)))
	for _, row := range rows[:namedReceivers] {
		class := loader.ClassOf(p.memory.Shape(row.Class))
		// A class gets a second row if an earlier one becomes free.
		if class != nil && !slices.ContainsFunc(seen, func(r Receiver) bool { return r.Class == class }) {
			seen = append(seen, Receiver{class, float32(max(row.Count, 1))})
		}
	}
	return seen, float32(rows[namedReceivers].Count)
}
