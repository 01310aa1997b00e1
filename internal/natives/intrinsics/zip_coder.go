package intrinsics

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
)

func zipCoderIntrinsics() rt.Natives {
	return rt.Natives{"checkedHash([BII)I": rt.Func4(hashEntryName)}
}

// hashEntryName hashes a name as if it ended in a slash. The releases that compare names
// as bytes do not all do that, and have no need of this since they use vectorizedHashCode.
func hashEntryName(_ *rt.Thread, coder, directory rt.Handle, offset, length int32) (int32, error) {
	name, _ := span[byte](directory, offset, length)
	if len(name) == 0 || !isASCII(name) {
		return 0, rt.ErrDeclined
	}
	for methods, i := coder.Class().Methods, 0; i < len(methods); i++ {
		if methods[i].Name == "compare" {
			return 0, rt.ErrDeclined
		}
	}
	h := vector.HashBytes(0, name)
	if name[len(name)-1] != '/' {
		h = 31*h + '/'
	}
	return h, nil
}
