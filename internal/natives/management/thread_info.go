package management

import (
	"math"
	"slices"

	"github.com/fastjvm/fastjvm/internal/natives/lang"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/inspect"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const threadInfo = "java/lang/management/ThreadInfo"

// The bits that ThreadInfo takes beside a thread's status.
const (
	suspendedBit = 0x00100000
	inNativeBit  = 0x00400000
)

// threadInfos takes the depth -1 for whole stacks.
func threadInfos(t *rt.Thread, ids rt.Handle, maxDepth int32, results rt.Handle) error {
	if maxDepth < 0 {
		maxDepth = math.MaxInt32
	}
	infos, err := dumpThreads(t, ids, false, false, maxDepth)
	if err != nil {
		return err
	}
	for i := range infos.Length() {
		results.SetElement(i, infos.Element(i))
	}
	return nil
}

// dumpThreads takes null for the ids of all threads.
func dumpThreads(t *rt.Thread, ids rt.Handle, monitors, synchronizers bool, maxDepth int32) (rt.Handle, error) {
	request := inspect.SnapshotRequest{MaxDepth: int(maxDepth), Monitors: monitors, Synchronizers: synchronizers}
	if !ids.IsNull() {
		request.IDs = append([]int64{}, rt.Elements[int64](ids)...)
	}
	if slices.ContainsFunc(request.IDs, func(id int64) bool { return id <= 0 }) {
		return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "Invalid thread ID entry")
	}
	var snapshots []*inspect.ThreadSnapshot
	t.StopTheWorld(func() { snapshots = inspect.Snapshot(t, request) })
	return arrayOf(t, threadInfo, snapshots, func(s *inspect.ThreadSnapshot) (rt.Handle, error) {
		if s == nil {
			return rt.Handle{}, nil
		}
		return newThreadInfo(t, s)
	})
}

func newThreadInfo(t *rt.Thread, s *inspect.ThreadSnapshot) (rt.Handle, error) {
	trace, err := lang.NewStackTrace(t, s.Trace)
	if err != nil {
		return rt.Handle{}, err
	}
	monitors, depths, err := newMonitorArrays(t, s.Monitors)
	if err != nil {
		return rt.Handle{}, err
	}
	synchronizers, err := rt.MapToArray(t, t.VM.Known.Object, s.Synchronizers, itself)
	if err != nil {
		return rt.Handle{}, err
	}
	state := int32(s.Status)
	if s.Suspended {
		state |= suspendedBit
	}
	if s.InNative {
		state |= inNativeBit
	}
	blockedTime, waitedTime := int64(unknown), int64(unknown)
	if t.VM.TimesStalls.Load() {
		blockedTime, waitedTime = s.Blocked.Time.Milliseconds(), s.Waited.Time.Milliseconds()
	}
	const descriptor = "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ" +
		"[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V"
	return t.New(threadInfo, descriptor, s.Object, state, s.Lock, s.LockOwner,
		s.Blocked.Count, blockedTime, s.Waited.Count, waitedTime, trace, monitors, depths, synchronizers)
}

func newMonitorArrays(t *rt.Thread, held []inspect.HeldMonitor) (objects, depths rt.Handle, err error) {
	var numbers []int32
	objects, err = rt.MapToArray(t, t.VM.Known.Object, held, func(m inspect.HeldMonitor) (rt.Handle, error) {
		numbers = append(numbers, int32(m.Depth))
		return m.Object, nil
	})
	if err == nil {
		depths, err = rt.NewArrayFrom(t, classfile.Int, numbers)
	}
	return objects, depths, err
}
