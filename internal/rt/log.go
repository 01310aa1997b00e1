package rt

import (
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/prof"
	"github.com/fastjvm/fastjvm/xlog"
)

// logState is what the log's lines need to know of earlier ones.
type logState struct {
	initializations atomic.Int64
	lastSafepoint   time.Duration // the uptime at its end, guarded by VM.world
}

// Defined implements loader.Env.
func (t *Thread) Defined(c *loader.Class, source string) {
	if w := t.VM.Watcher; w != nil {
		w.Loaded(t, c)
	}
	race.Publish()
	t.Samples.Spent(prof.ClassLoading)
	log := t.VM.Log
	if !log.On(xlog.ClassLoad, xlog.Info) {
		return
	}
	if source == "" && c.Loader.IsBoot() {
		source = "jrt:/" + c.Module.Name
	}
	log.Printf(xlog.ClassLoad, xlog.Info, "%s source: %s", classfile.StandardText(c.String()), source)
}

func (vm *VM) logInitialization(c *loader.Class) {
	if !vm.Log.On(xlog.ClassInit, xlog.Info) {
		return
	}
	remark := ""
	if c.DeclaredMethod("<clinit>", "()V") == nil {
		remark = "(no method)"
	}
	vm.Log.Printf(xlog.ClassInit, xlog.Info, "%d Initializing '%s'%s (0x%016x)",
		vm.logged.initializations.Add(1)-1, classfile.StandardText(c.Name), remark, c.ID)
}

func (vm *VM) logUnloading(classes []*loader.Class) {
	if !vm.Log.On(xlog.ClassUnload, xlog.Info) {
		return
	}
	for _, c := range classes {
		vm.Log.Printf(xlog.ClassUnload, xlog.Info, "unloading class %s 0x%016x", classfile.StandardText(c.String()), c.ID)
	}
}

// An Operation names in the log why the world is stopped.
type Operation string

// The operations, in the words of HotSpot's log.
const (
	Unlogged             Operation = ""
	collectForAllocation Operation = "GenCollectForAllocation"
	CollectFully         Operation = "GenCollectFull"
	collectForMetadata   Operation = "CollectForMetadataAllocation"
	inspectThreads       Operation = "InspectThreads"
)

func (why Operation) collects() bool {
	return why == collectForAllocation || why == CollectFully || why == collectForMetadata
}

// A safepointTimer times one stop of the world, if that is logged. VM.world is held throughout.
type safepointTimer struct {
	vm             *VM
	why            Operation
	asked, reached time.Duration
}

func (vm *VM) timeSafepoint(why Operation) safepointTimer {
	if why == Unlogged || !vm.Log.On(xlog.Safepoint, xlog.Info) {
		return safepointTimer{}
	}
	return safepointTimer{vm: vm, why: why, asked: vm.Log.Uptime()}
}

func (s *safepointTimer) reach() {
	if s.why != Unlogged {
		s.reached = s.vm.Log.Uptime()
	}
}

func (s *safepointTimer) end() {
	if s.why == Unlogged {
		return
	}
	log, last := s.vm.Log, &s.vm.logged.lastSafepoint
	now := log.Uptime()
	log.Printf(xlog.Safepoint, xlog.Info,
		`Safepoint "%s", Time since last: %d ns, Reaching safepoint: %d ns, At safepoint: %d ns, Total: %d ns`,
		s.why, s.asked-*last, s.reached-s.asked, now-s.reached, now-s.asked)
	*last = now
}
