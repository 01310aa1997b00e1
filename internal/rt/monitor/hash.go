package monitor

import "github.com/fastjvm/fastjvm/heap"

// IdentityHash returns an object's identity hash, choosing one the first time, or 0 for null. It is not a safepoint.
func (l *Locker) IdentityHash(object heap.Ref) int32 {
	for object != heap.Null {
		mark := l.memory.Mark(object)
		if hash, found := HashIn(mark); found {
			return hash
		}
		if mark.State() != heap.Unlocked {
			m := l.inflate(object)
			if m.hash.Load() == 0 {
				m.hash.CompareAndSwap(0, l.nextHash())
			}
			return spreadHash(m.hash.Load())
		}
		l.memory.CompareAndSwapMark(object, mark, mark.With(heap.Unlocked, l.nextHash()))
	}
	return 0
}

// HashIn returns the identity hash that a mark holds, if its object has one and is not locked.
func HashIn(mark heap.Mark) (hash int32, found bool) {
	return spreadHash(mark.Payload()), mark.State() == heap.Unlocked && mark.Payload() != 0
}

// HashMultiplier is odd, so different payloads give different hashes.
const HashMultiplier = 0x2545F491

// spreadHash turns the few bits that a mark has room for into a hash that looks like HotSpot's 31.
func spreadHash(stored uint32) int32 { return int32(stored * HashMultiplier & (1<<31 - 1)) }

// nextHash steps a xorshift generator until it gives a payload other than zero.
func (l *Locker) nextHash() uint32 {
	for {
		l.hashState ^= l.hashState << 13
		l.hashState ^= l.hashState >> 17
		l.hashState ^= l.hashState << 5
		if hash := l.hashState >> (32 - heap.PayloadBits); hash != 0 {
			return hash
		}
	}
}
