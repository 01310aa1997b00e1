package loading

import (
	"math"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/foreign"
)

// imageBufferNatives shares the VM's mapping of its image. For any other file, Java makes its own.
func imageBufferNatives(imagePath string) rt.Natives {
	return rt.Natives{"getNativeMap": rt.Func1(func(t *rt.Thread, path rt.Handle) (rt.Handle, error) {
		image := t.VM.Image.Bytes()
		if path.Text() != imagePath || len(image) > math.MaxInt32 {
			return rt.Handle{}, nil
		}
		return foreign.NewDirectBuffer(t, addressOf(image), int64(len(image)))
	})}
}

func addressOf(mapping []byte) int64 {
	return int64(uintptr(unsafe.Pointer(unsafe.SliceData(mapping))))
}
