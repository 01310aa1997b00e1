package intrinsics

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/ghash"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func ghashIntrinsics() rt.Natives {
	return rt.Natives{"processBlocks([BII[J[J)V": rt.Proc5(hashBlocks)}
}

func hashBlocks(_ *rt.Thread, input rt.Handle, offset, blocks int32, state, subkey rt.Handle) error {
	data, dataOK := span[byte](input, offset, blocks*ghash.BlockSize)
	x, xOK := span[uint64](state, 0, 2)
	h, hOK := span[uint64](subkey, 0, 2)
	if !dataOK || !xOK || !hOK || uint32(blocks) > math.MaxInt32/ghash.BlockSize {
		return rt.ErrDeclined
	}
	sum := ghash.Update(ghash.Element{High: x[0], Low: x[1]}, ghash.Element{High: h[0], Low: h[1]}, data)
	x[0], x[1] = sum.High, sum.Low
	return nil
}
