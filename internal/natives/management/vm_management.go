package management

import (
	"os"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/inspect"
	"github.com/fastjvm/fastjvm/xlog"
)

const vmManagement = "sun/management/VMManagementImpl"

// switches are the settings of the beans that the rest of the VM does not keep.
type switches struct {
	hideAllocation atomic.Bool
}

func vmManagementNatives(options []string, s *switches) rt.Natives {
	return rt.Natives{
		"getVersion0":               rt.Func0(func(t *rt.Thread) (rt.Handle, error) { return t.NewString("3.0") }),
		"initOptionalSupportFields": rt.Proc0(declareSupport),
		"getVmArguments0": rt.Func0(func(t *rt.Thread) (rt.Handle, error) {
			return posix.DecodeAll(t, options)
		}),
		"getProcessId":           figure(func(*rt.Thread) int32 { return int32(os.Getpid()) }),
		"getAvailableProcessors": figure(func(t *rt.Thread) int32 { return t.VM.Tuning.AvailableProcessors() }),
		"getStartupTime":         figure(func(t *rt.Thread) int64 { return t.VM.Collector.Start().UnixMilli() }),
		"getUptime0":             figure(func(t *rt.Thread) int64 { return time.Since(t.VM.Collector.Start()).Milliseconds() }),
		"getTotalCompileTime":    figure(totalCompileTime),

		"getTotalClassCount":    figure(func(t *rt.Thread) int64 { return t.VM.Classes.ClassCount() }),
		"getUnloadedClassCount": figure(func(t *rt.Thread) int64 { return t.VM.Classes.UnloadedCount() }),
		"getVerboseClass":       figure(func(t *rt.Thread) bool { return t.VM.Log.IsVerbose(xlog.ClassLoad) }),
		"getVerboseGC":          figure(func(t *rt.Thread) bool { return t.VM.Log.IsVerbose(xlog.GC) }),

		"getTotalThreadCount":  figure(func(t *rt.Thread) int64 { return int64(t.VM.ThreadCounts().Started) }),
		"getPeakThreadCount":   figure(func(t *rt.Thread) int32 { return int32(t.VM.ThreadCounts().Peak) }),
		"getLiveThreadCount":   countThreads(func(*rt.Thread) bool { return true }),
		"getDaemonThreadCount": countThreads((*rt.Thread).IsDaemon),

		"isThreadContentionMonitoringEnabled": figure(func(t *rt.Thread) bool { return t.VM.TimesStalls.Load() }),
		"isThreadCpuTimeEnabled":              figure(func(t *rt.Thread) bool { return !t.VM.CPU.Disabled.Load() }),
		"isThreadAllocatedMemoryEnabled":      figure(func(*rt.Thread) bool { return !s.hideAllocation.Load() }),
	}
}

func declareSupport(t *rt.Thread) error {
	c, err := t.BootClass(vmManagement)
	if err != nil {
		return err
	}
	for _, feature := range []string{"threadContentionMonitoring", "currentThreadCpuTime", "otherThreadCpuTime",
		"objectMonitorUsage", "synchronizerUsage", "threadAllocatedMemory", "gcNotification", "compTimeMonitoring",
		"remoteDiagnosticCommands"} {
		*rt.Static[bool](t, c, feature+"Support") = true
	}
	return nil
}

// countThreads does not use the VM's own counts, which fall only some time after Thread.join has returned.
func countThreads(counts func(*rt.Thread) bool) rt.Native {
	return figure(func(t *rt.Thread) (count int32) {
		t.StopTheWorld(func() {
			for _, other := range inspect.JavaThreads(t) {
				if counts(other.Thread) {
					count++
				}
			}
		})
		return count
	})
}

func setVerboseGC(t *rt.Thread, _ rt.Handle, on bool) error {
	t.VM.Log.SetVerbose(on, xlog.GC)
	return nil
}

func setVerboseClass(t *rt.Thread, on bool) error {
	t.VM.Log.SetVerbose(on, xlog.ClassLoad, xlog.ClassUnload)
	return nil
}
