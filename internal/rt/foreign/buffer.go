package foreign

import (
	"github.com/fastjvm/fastjvm/internal/rt"
)

// NewDirectBuffer makes a ByteBuffer over memory outside the heap, which the buffer does not own.
func NewDirectBuffer(t *rt.Thread, address, capacity int64) (rt.Handle, error) {
	class, err := t.BootClass("java/nio/DirectByteBuffer")
	if err != nil {
		return rt.Handle{}, err
	}
	if class.DeclaredMethod("<init>", "(JJ)V") != nil {
		return t.New(class.Name, "(JJ)V", address, capacity)
	}
	return t.New(class.Name, "(JI)V", address, int32(capacity))
}
