package intrinsics

import (
	"github.com/fastjvm/fastjvm/internal/rt"
)

func ghashIntrinsics() rt.Natives { return rt.Natives{"blockMult([J[J)V": rt.Proc2(multiplyBlocks)} }

// multiplyBlocks is algorithm 1 of NIST SP 800-38D. Masks stand for its conditions, so that its time does not depend on the key.
func multiplyBlocks(_ *rt.Thread, state, subkey rt.Handle) error {
	x, xOK := span[uint64](state, 0, 2)
	h, hOK := span[uint64](subkey, 0, 2)
	if !xOK || !hOK {
		return rt.ErrDeclined
	}
	const reduction = 0xE1 << 56
	var productHigh, productLow uint64
	high, low := h[0], h[1]
	for _, word := range x {
		for range 64 {
			chosen := -(word >> 63)
			productHigh, productLow = productHigh^high&chosen, productLow^low&chosen
			high, low, word = high>>1^reduction&-(low&1), low>>1|high<<63, word<<1
		}
	}
	x[0], x[1] = productHigh, productLow
	return nil
}
