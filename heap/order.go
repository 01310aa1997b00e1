package heap

import (
	"runtime"
	"sync/atomic"
)

// storesInOrder is whether other processors see a thread's stores in the order in which it made them.
//
// Where they do not, every store of a reference is a release. A thread that finds the reference, even by a race,
// then sees the object's header and final fields too: its loads depend on the address, which keeps them in order.
const storesInOrder = runtime.GOARCH == "amd64"

// Fence orders every access before it with every access after it. Go has no fence, but a
// swap and a load are one: on arm64, nothing earlier passes the swap and nothing later passes the load.
func Fence() {
	var word atomic.Uint32
	word.Swap(1)
	word.Load()
}

// OrderStores must come before references are written in bulk to an object that other threads may see.
func OrderStores() {
	if !storesInOrder {
		Fence()
	}
}
