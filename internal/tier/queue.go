package tier

import (
	"sync"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/prof"
)

// A job is an entry of a method that is to be compiled: ir.MethodEntry or the header of a loop.
type job struct {
	schedule *schedule
	bci      int32
}

// A queue has the jobs that wait for the compiler. A goroutine works on them while there are any, the hottest first.
type queue struct {
	compile func(*rt.VM, job)

	mu sync.Mutex
	// waiting has the current job too.
	waiting             map[job]*ticket
	added               int
	isWorking, isClosed bool
	worker              sync.WaitGroup
}

type ticket struct {
	// heat is how often the job has been asked for, and number its place in line.
	heat, number int
	done         chan struct{}
}

// add asks for a job, perhaps again, and returns a channel that is closed once that has been dealt with.
func (q *queue) add(vm *rt.VM, j job) <-chan struct{} {
	q.mu.Lock()
	defer q.mu.Unlock()
	t := q.waiting[j]
	if t == nil {
		q.added++
		t = &ticket{number: q.added, done: make(chan struct{})}
		q.waiting[j] = t
	}
	t.heat++
	if !q.isWorking {
		q.isWorking = true
		q.worker.Go(func() { q.work(vm) })
	}
	return t.done
}

func (q *queue) work(vm *rt.VM) {
	for j, found := q.hottest(); found; j, found = q.hottest() {
		vm.InBackground(prof.Compilation, func() { q.compile(vm, j) })
		q.mu.Lock()
		close(q.waiting[j].done)
		delete(q.waiting, j)
		q.mu.Unlock()
	}
}

func (q *queue) hottest() (chosen job, found bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	var best *ticket
	for j, t := range q.waiting {
		if best == nil || t.heat > best.heat || t.heat == best.heat && t.number < best.number {
			chosen, best = j, t
		}
	}
	q.isWorking = best != nil && !q.isClosed
	return chosen, q.isWorking
}

// close waits for the current job, and drops the others. No thread may be left.
func (q *queue) close() {
	q.mu.Lock()
	q.isClosed = true
	q.mu.Unlock()
	q.worker.Wait()
}
