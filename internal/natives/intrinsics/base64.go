package intrinsics

import (
	"encoding/base64"

	"github.com/fastjvm/fastjvm/internal/rt"
)

func base64EncoderIntrinsics() rt.Natives {
	return rt.Natives{"encodeBlock([BII[BIZ)V": rt.Proc7(encodeBase64)}
}

func base64DecoderIntrinsics() rt.Natives {
	const common = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	d := &base64Decoder{digitValues(common + "+/"), digitValues(common + "-_")}
	return rt.Natives{"decodeBlock([BII[BIZZ)I": rt.Func8(d.decode)}
}

func encodeBase64(_ *rt.Thread, _, source rt.Handle, start, end int32, target rt.Handle, offset int32, isURL bool) error {
	from, fromOK := between[byte](source, start, end)
	to, toOK := span[byte](target, offset, int32(len(from)/3*4))
	if !fromOK || !toOK || len(from)%3 != 0 || source.Ref() == target.Ref() {
		return rt.ErrDeclined
	}
	if isURL {
		base64.URLEncoding.Encode(to, from)
	} else {
		base64.StdEncoding.Encode(to, from)
	}
	return nil
}

// A base64Decoder stops at the first group of four that is not all digits, which Go's would not.
type base64Decoder struct{ standard, url [256]int8 }

func digitValues(alphabet string) (values [256]int8) {
	for c := range values {
		values[c] = -1
	}
	for value, c := range alphabet {
		values[c] = int8(value)
	}
	return values
}

func (d *base64Decoder) decode(_ *rt.Thread, _, source rt.Handle, start, end int32,
	target rt.Handle, offset int32, isURL, _ bool) (int32, error) {
	from, fromOK := between[byte](source, start, end)
	to, toOK := between[byte](target, offset, target.Length())
	if !fromOK || !toOK {
		return 0, rt.ErrDeclined
	}
	values, written := &d.standard, 0
	if isURL {
		values = &d.url
	}
	for ; len(from) >= 4 && written+3 <= len(to); from, written = from[4:], written+3 {
		group := int32(values[from[0]])<<18 | int32(values[from[1]])<<12 | int32(values[from[2]])<<6 | int32(values[from[3]])
		if group < 0 {
			break
		}
		to[written], to[written+1], to[written+2] = byte(group>>16), byte(group>>8), byte(group)
	}
	return int32(written), nil
}
