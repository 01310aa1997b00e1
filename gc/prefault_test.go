package gc

import (
	"sync/atomic"
	"testing"
)

func TestPrefaultingIsGuarded(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 64 << 20, NurserySize: 20 << 20})
	var guarded atomic.Int32
	p.c.GuardWorkers(func(work func()) {
		guarded.Add(1)
		work()
	})
	p.c.prefault.due = p.c.eden.Top + 1
	p.newArray(p.bytes, 100)
	p.c.prefault.halt()
	expect(t, "guarded goroutines", guarded.Load(), 1)
}
