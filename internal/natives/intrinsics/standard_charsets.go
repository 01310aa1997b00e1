package intrinsics

import "github.com/fastjvm/fastjvm/internal/rt"

const charsetByName = "(Ljava/lang/String;)Ljava/nio/charset/Charset;"

func standardCharsetsIntrinsics() rt.Natives {
	return rt.Natives{"lookup" + charsetByName: rt.Func2(lookUpCharset)}
}

// lookUpCharset knows the C locale's name for ASCII. A start in that locale is so spared the tables of names, which take 35 KiB.
func lookUpCharset(t *rt.Thread, provider, name rt.Handle) (rt.Handle, error) {
	if name.IsNull() || name.Text() != "ANSI_X3.4-1968" {
		return rt.Handle{}, rt.ErrDeclined
	}
	return t.HoldResult(t.CallVirtual(provider, "charsetForName", charsetByName, "US-ASCII"))
}
