package intrinsics

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
)

type base64Codecs struct{ standard, url *vector.Base64 }

func newBase64Codecs() base64Codecs {
	return base64Codecs{vector.NewBase64("+/"), vector.NewBase64("-_")}
}

func (c base64Codecs) choose(isURL bool) *vector.Base64 {
	if isURL {
		return c.url
	}
	return c.standard
}

func base64EncoderIntrinsics() rt.Natives {
	return rt.Natives{"encodeBlock([BII[BIZ)V": rt.Proc7(newBase64Codecs().encode)}
}

func base64DecoderIntrinsics() rt.Natives {
	return rt.Natives{"decodeBlock([BII[BIZZ)I": rt.Func8(newBase64Codecs().decode)}
}

func (c base64Codecs) encode(_ *rt.Thread, _, source rt.Handle, start, end int32, target rt.Handle, offset int32, isURL bool) error {
	from, fromOK := between[byte](source, start, end)
	to, toOK := span[byte](target, offset, int32(len(from)/3*4))
	if !fromOK || !toOK || len(from)%3 != 0 || source.Ref() == target.Ref() {
		return rt.ErrDeclined
	}
	c.choose(isURL).Encode(to, from)
	return nil
}

func (c base64Codecs) decode(_ *rt.Thread, _, source rt.Handle, start, end int32,
	target rt.Handle, offset int32, isURL, _ bool) (int32, error) {
	from, fromOK := between[byte](source, start, end)
	to, toOK := between[byte](target, offset, target.Length())
	if !fromOK || !toOK {
		return 0, rt.ErrDeclined
	}
	return int32(c.choose(isURL).Decode(to, from)), nil
}
