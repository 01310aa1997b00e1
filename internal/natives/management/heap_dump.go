package management

import (
	"github.com/fastjvm/fastjvm/internal/hprof"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// dumpHeap is HotSpotDiagnostic.dumpHeap0.
func dumpHeap(t *rt.Thread, _, file rt.Handle, live bool) error {
	if _, err := hprof.Dump(t, file.Text(), hprof.Options{Live: live}); err != nil {
		return rt.Errorf("java/io/IOException", "%s", hprof.Reason(err))
	}
	return nil
}
