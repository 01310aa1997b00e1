package rt

import (
	"slices"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/internal/rt/interrupt"
	"github.com/fastjvm/fastjvm/prof"
)

// Profiles is what the profiles of time that are under way share. Any goroutine may use it.
type Profiles struct {
	findCode sync.Once
	code     interrupt.Bounds

	mu  sync.RWMutex
	cpu []*prof.Recorder
}

// ExposeCode lets signals find threads in machine code.
func (vm *VM) ExposeCode() {
	p := &vm.Profiles
	p.findCode.Do(func() { p.code.Start, p.code.End = vm.Engine.CodeBounds() })
}

// AddCPU has a profile get the processor time that signals find being used, until remove is called.
func (p *Profiles) AddCPU(into *prof.Recorder) (remove func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cpu = append(p.cpu, into)
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.cpu = slices.DeleteFunc(p.cpu, func(r *prof.Recorder) bool { return r == into })
	}
}

// samplesOf puts a sample of processor time for each profile before others.
func (p *Profiles) samplesOf(used time.Duration, others *Sample) *Sample {
	if used == 0 {
		return others
	}
	p.mu.RLock()
	defer p.mu.RUnlock()
	for _, into := range p.cpu {
		others = &Sample{Into: into, Weight: used, next: others}
	}
	return others
}

// InBackground is Guard for work that has a frame of its own in CPU profiles.
func (vm *VM) InBackground(work prof.Work, body func()) {
	var target interrupt.Target
	target.Adopt()
	target.Resume()
	vm.Guard(body)
	target.Drop()
	if due := vm.Profiles.samplesOf(target.Take(), nil); due != nil {
		due.record("", Stack{{Work: work}})
	}
}
