package rt

import "github.com/fastjvm/fastjvm/heap"

// IdentityHash returns an object's identity hash, choosing one the first time, or 0 for null. It is not a safepoint.
func (t *Thread) IdentityHash(object heap.Ref) int32 {
	for object != heap.Null {
		mark := t.Mark(object)
		if mark.State() != heap.Unlocked {
			m := t.inflate(object)
			if m.hash.Load() == 0 {
				m.hash.CompareAndSwap(0, t.nextHash())
			}
			return spreadHash(m.hash.Load())
		}
		if mark.Payload() != 0 {
			return spreadHash(mark.Payload())
		}
		t.CompareAndSwapMark(object, mark, mark.With(heap.Unlocked, t.nextHash()))
	}
	return 0
}

// spreadHash turns the few bits that a mark has room for into a hash that looks like HotSpot's 31.
func spreadHash(stored uint32) int32 { return int32(stored * 0x2545F491 & (1<<31 - 1)) }

// nextHash steps a xorshift generator until it gives a payload other than zero.
func (t *Thread) nextHash() uint32 {
	for {
		t.hashState ^= t.hashState << 13
		t.hashState ^= t.hashState >> 17
		t.hashState ^= t.hashState << 5
		if hash := t.hashState >> (32 - heap.PayloadBits); hash != 0 {
			return hash
		}
	}
}
