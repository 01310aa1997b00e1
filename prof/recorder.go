// Package prof turns samples of Java stacks into pprof profiles.
//
// Recording is cheap, since it only adds to the totals of a stack already seen;
// names and lines are copied when a stack is new, so no class is kept. The package knows
// nothing of threads or engines, and never calls back into the VM, so a running
// thread may wait for its lock.
package prof

import (
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/google/pprof/profile"
)

// Work is something that the VM does for a Java method.
type Work string

// The kinds of Work.
const (
	Collection   Work = "[garbage collection]"
	ClassLoading Work = "[class loading]"
	Translation  Work = "[translation]"
	Compilation  Work = "[compilation]"
	// Runtime is all else, on a thread that has no Java frame.
	Runtime Work = "[virtual machine]"
	// Unclaimed is what the process has used on no work of the VM's: mostly Go's scheduler and collector.
	Unclaimed Work = "[Go runtime]"
)

// Labels tell apart samples with the same stack. An empty one is left out.
type Labels struct{ Thread, State, Class string }

// A Frame is one method under way or, without a Method, some Work.
type Frame struct {
	Method *loader.Method
	Work   Work
	BCI    int32
	// Inlined is set if the method runs as part of the next Frame of the stack.
	Inlined bool
}

// A Recorder collects the samples of one profile. Any goroutine may use it.
type Recorder struct {
	valueTypes []*profile.ValueType
	periodType *profile.ValueType
	period     int64
	start      time.Time

	mu      sync.Mutex
	totals  []*total // in the order first seen
	byKey   map[string]*total
	places  placeTable
	threads threadNames
	// sum is that of the last value of every sample.
	sum int64
	// These are reused, so that a known stack allocates nothing.
	key     []byte
	visible []Frame
}

// A total is the sum of the samples with one stack and the same labels.
type total struct {
	stack  numberedStack
	labels Labels
	values []float64 // a sample may stand for a fraction of an object
}

// NewCPU returns a Recorder whose values are a number of samples and the nanoseconds that they stand for.
func NewCPU(period time.Duration) *Recorder { return newTimed("cpu", period) }

// NewWall is NewCPU for elapsed time.
func NewWall(period time.Duration) *Recorder { return newTimed("wall", period) }

func newTimed(kind string, period time.Duration) *Recorder {
	spent := &profile.ValueType{Type: kind, Unit: "nanoseconds"}
	return newRecorder(spent, period.Nanoseconds(), []*profile.ValueType{{Type: "samples", Unit: "count"}, spent})
}

func newRecorder(periodType *profile.ValueType, period int64, valueTypes []*profile.ValueType) *Recorder {
	return &Recorder{valueTypes: valueTypes, periodType: periodType, period: period, start: time.Now(),
		byKey: map[string]*total{}, places: newPlaceTable(), threads: threadNames{seen: map[string]bool{}}}
}

// Add records a sample, with each of the Recorder's values. The stack is innermost first, and is not kept.
func (r *Recorder) Add(stack []Frame, labels Labels, values ...int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t := r.totalOf(stack, labels)
	for i, value := range values {
		t.values[i] += float64(value)
	}
	r.sum += values[len(values)-1]
}

// Time returns what the samples of a CPU or wall profile add up to.
func (r *Recorder) Time() time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	return time.Duration(r.sum)
}

// totalOf finds or makes a total. The lock is held.
func (r *Recorder) totalOf(stack []Frame, labels Labels) *total {
	r.visible = appendVisible(r.visible[:0], stack)
	defer clear(r.visible)
	labels.Thread = r.threads.label(labels.Thread)
	r.key = r.places.appendNumbers(r.key[:0], r.visible)
	stackSize := len(r.key)
	for _, label := range [...]string{labels.Thread, labels.State, labels.Class} {
		r.key = binary.LittleEndian.AppendUint32(append(r.key, label...), uint32(len(label)))
	}
	t := r.byKey[string(r.key)]
	if t == nil {
		key := string(r.key)
		labels.Class = strings.Clone(labels.Class)
		t = &total{numberedStack(key[:stackSize]), labels, make([]float64, len(r.valueTypes))}
		r.byKey[key], r.totals = t, append(r.totals, t)
	}
	return t
}

// Write writes what has been recorded so far, in pprof's compressed format.
func (r *Recorder) Write(w io.Writer) error { return write(w, r.build(func(*total, []float64) {})) }

// build makes the profile. complete may change a copy of each total's values, with the lock held.
func (r *Recorder) build(complete func(*total, []float64)) *profile.Profile {
	totals, places := r.snapshot(complete)
	b := newBuilder(places, &profile.Profile{
		SampleType:    cloneTypes(r.valueTypes...),
		PeriodType:    cloneTypes(r.periodType)[0],
		Period:        r.period,
		TimeNanos:     r.start.UnixNano(),
		DurationNanos: time.Since(r.start).Nanoseconds(),
	})
	for _, t := range totals {
		b.addSample(t)
	}
	return b.profile
}

// cloneTypes lets profiles be written at the same time, since encoding a type changes it.
func cloneTypes(types ...*profile.ValueType) (clones []*profile.ValueType) {
	for _, t := range types {
		clones = append(clones, new(*t))
	}
	return clones
}

func (r *Recorder) snapshot(complete func(*total, []float64)) ([]total, []place) {
	r.mu.Lock()
	defer r.mu.Unlock()
	totals := make([]total, len(r.totals))
	for i, t := range r.totals {
		totals[i] = total{t.stack, t.labels, slices.Clone(t.values)}
		complete(t, totals[i].values)
	}
	return totals, r.places.all
}
