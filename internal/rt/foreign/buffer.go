package foreign

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// NewDirectBuffer makes a ByteBuffer over memory outside the heap, which the buffer does not own.
func NewDirectBuffer(t *rt.Thread, address int64, capacity int32) (rt.Handle, error) {
	const class = "java/nio/DirectByteBuffer"
	buffer, err := t.New(class, "(JI)V", address, capacity)
	if t.IsException(err, loader.NoSuchMethodError) {
		return t.New(class, "(JJ)V", address, int64(capacity))
	}
	return buffer, err
}
