package prof

import "github.com/google/pprof/profile"

// NewThreads returns a Recorder whose one value is a number of threads.
func NewThreads() *Recorder {
	count := &profile.ValueType{Type: "threads", Unit: "count"}
	return newRecorder(count, 1, []*profile.ValueType{count})
}
