package prof

import (
	"io"
	"time"

	"github.com/google/pprof/profile"
)

// The places of a retained profile's values.
const (
	retainedObjects = iota
	retainedSpace
)

// RetainedSpace is the sample type of a retained profile that viewers show first.
const RetainedSpace = "retained_space"

// Retained is a profile whose stacks are paths from the roots to the objects that they keep alive.
// One goroutine fills it in, after which any may write it.
type Retained struct {
	// Comment, unless empty, is a line for pprof to show above the profile.
	Comment string

	taken   time.Time
	totals  []total
	bytes   uint64
	places  placeTable
	threads threadNames
}

// NewRetained returns an empty profile.
func NewRetained() *Retained {
	return &Retained{taken: time.Now(), places: newPlaceTable(), threads: threadNames{seen: map[string]bool{}}}
}

// ThreadLabel returns what to call a thread, as in the other profiles.
func (r *Retained) ThreadLabel(name string) string { return r.threads.label(name) }

// Add records the objects at the end of a path, whose steps are named from there back to the root.
func (r *Retained) Add(path []string, objects, bytes uint64) {
	frames := make([]Frame, len(path))
	for i, step := range path {
		frames[i].Work = Work(step)
	}
	stack := numberedStack(r.places.appendNumbers(nil, frames))
	r.totals = append(r.totals, total{stack: stack, values: []float64{retainedObjects: float64(objects), retainedSpace: float64(bytes)}})
	r.bytes += bytes
}

// Bytes returns the sum of all that has been added.
func (r *Retained) Bytes() uint64 { return r.bytes }

// Write writes the profile in pprof's compressed format.
func (r *Retained) Write(w io.Writer) error {
	b := newBuilder(r.places.all, &profile.Profile{
		SampleType: []*profile.ValueType{
			retainedObjects: {Type: "retained_objects", Unit: "count"}, retainedSpace: {Type: RetainedSpace, Unit: "bytes"},
		},
		PeriodType: &profile.ValueType{Type: "space", Unit: "bytes"},
		Period:     1,
		TimeNanos:  r.taken.UnixNano(),
	})
	if r.Comment != "" {
		b.profile.Comments = []string{r.Comment}
	}
	for _, t := range r.totals {
		b.addSample(t)
	}
	return write(w, b.profile)
}
