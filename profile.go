package fastjvm

import (
	"errors"
	"io"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/prof"
	"github.com/fastjvm/fastjvm/threaded"
)

// cpuSamplePeriod is not a round number, so that sampling does not fall into step with a program's own timers.
const cpuSamplePeriod = 4300 * time.Microsecond

// StartCPUProfile starts to sample the Java threads that are on a CPU. Calling stop, before or
// after the VM has ended, writes the profile to w in pprof's format. Later calls write nothing more.
func (vm *VM) StartCPUProfile(w io.Writer) (stop func() error) {
	recorder := prof.NewCPU(cpuSamplePeriod)
	stopSampling := vm.runtime.SampleCPU(recorder, cpuSamplePeriod)
	return sync.OnceValue(func() error {
		stopSampling()
		return recorder.Write(w)
	})
}

// WriteCensus writes the counts that Config.Census asked for. The threaded engine's superinstructions are chosen from them.
func (vm *VM) WriteCensus(w io.Writer) error {
	engine, ok := vm.runtime.Engine.(*threaded.Engine)
	if !ok {
		return errors.New("only the threaded engine takes a census")
	}
	return engine.WriteCensus(w)
}
