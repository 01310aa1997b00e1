package rt

import "github.com/fastjvm/fastjvm/heap"

// PieceLength is the most elements of an array that bulk operations work on without a safepoint.
const PieceLength = 256 << 10

// InPieces does some work on length elements, and polls between its pieces, so that a huge array holds up no collection.
// Objects may move from one piece to the next.
func (t *Thread) InPieces(length int32, do func(done, count int32) error) error {
	done := int32(0)
	for ; length-done > PieceLength; done += PieceLength {
		if err := do(done, PieceLength); err != nil {
			return err
		}
		if err := t.Poll(); err != nil {
			return err
		}
	}
	return do(done, length-done)
}

// NoteElements is the write barrier for references that have been stored in bulk. There must be no safepoint in between.
func (t *Thread) NoteElements(array heap.Ref, index, count int32) {
	start, end := heap.ElementAddress(array, index), heap.ElementAddress(array, index+count)
	if count < PieceLength {
		t.DirtyRange(start, uint64(end-start))
	} else {
		t.VM.Collector.DirtyNeededCards(start, end)
	}
}
