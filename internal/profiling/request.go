package profiling

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"time"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/sampling"
	"github.com/fastjvm/fastjvm/prof"
	"github.com/google/pprof/profile"
)

// This file takes the profiles that are asked of a running VM, over HTTP or by a tool that has attached.

const (
	// DefaultSampleTime is that of Go's own /debug/pprof/profile.
	DefaultSampleTime = 30 * time.Second
	maxSampleTime     = 24 * time.Hour
)

// Live says what requests can have.
type Live struct {
	// CPUPeriod is the period of the CPU profiles that requests start, as for StartCPU.
	CPUPeriod time.Duration
	// Memory and Mutex are profiles under way. One that is nil is unknown, unless RecordsOnDemand.
	Memory, Mutex *Profile
	// RecordsOnDemand has a request record those itself, for its own seconds only. MemoryRate is then as for StartMemory.
	RecordsOnDemand bool
	MemoryRate      int
	// ThreadDump writes the text form of the profile of threads.
	ThreadDump func(w io.Writer, synchronizers bool) error
}

// An Answer is a profile in pprof's format, or text.
type Answer struct {
	Content []byte
	isText  bool
	// suffix ends the name under which a browser saves it.
	suffix string
}

var errUnknown = errors.New("Unknown profile") //nolint:staticcheck // the words of net/http/pprof

// A badRequest is the client's mistake.
type badRequest string

func (e badRequest) Error() string { return string(e) }

// A request has the parameters of net/http/pprof.
type request struct {
	ctx   context.Context
	query url.Values
}

// Take answers a request for the profile with a name such as "heap". If ctx ends early, it gives what has been recorded until then.
func (live Live) Take(ctx context.Context, vm *rt.VM, name string, query url.Values) (Answer, error) {
	r := request{ctx, query}
	startMemory := func() *Profile { return StartMemory(vm, live.MemoryRate) }
	startMutex := func() *Profile { return StartMutex(vm) }
	switch name {
	case "profile", "cpu":
		return asBinary(r.sampled(func() *Profile { return StartCPU(vm, live.CPUPeriod) }))
	case "wall":
		return asBinary(r.sampled(func() *Profile { return StartWall(vm, 0) }))
	case "heap":
		return live.cumulative(r, cumulativeKind{live.Memory, startMemory, "inuse_space", "objects that were allocated earlier"})
	case "allocs":
		return live.cumulative(r, cumulativeKind{live.Memory, startMemory, "alloc_space", "earlier allocations"})
	case "mutex":
		return live.cumulative(r, cumulativeKind{live.Mutex, startMutex, "delay", "waits that began earlier"})
	case "retained":
		return live.cumulative(r, cumulativeKind{underWay: Retained(vm), sampleType: prof.RetainedSpace})
	case "threads":
		return live.threads(r, vm)
	}
	return Answer{}, errUnknown
}

func (r request) debug() int {
	level, _ := strconv.Atoi(r.query.Get("debug"))
	return level
}

// span returns 0 unless the request has a positive whole number of seconds.
func (r request) span() (time.Duration, error) {
	const most = int64(maxSampleTime / time.Second)
	seconds, _ := strconv.ParseInt(r.query.Get("seconds"), 10, 64)
	if seconds > most {
		return 0, badRequest(fmt.Sprintf(`invalid value for "seconds" - must be at most %d`, most))
	}
	return time.Duration(max(seconds, 0)) * time.Second, nil
}

func (r request) wait(span time.Duration) {
	select {
	case <-time.After(span):
	case <-r.ctx.Done():
	}
}

func asBinary(p *profile.Profile, err error) (Answer, error) {
	if err != nil {
		return Answer{}, err
	}
	var content bytes.Buffer
	err = p.Write(&content)
	return Answer{Content: content.Bytes()}, err
}

func asText(write func(io.Writer) error) (Answer, error) {
	var content bytes.Buffer
	err := write(&content)
	return Answer{Content: content.Bytes(), isText: true}, err
}

// sampled starts a profile for one request, so that it costs nothing between them.
func (r request) sampled(start func() *Profile) (*profile.Profile, error) {
	span, err := r.span()
	if err != nil {
		return nil, err
	}
	p := start()
	r.wait(cmp.Or(span, DefaultSampleTime))
	p.Stop()
	return parsed(p.Write)
}

// A cumulativeKind is a profile that can be read at any moment, and so has a change between two.
type cumulativeKind struct {
	// underWay may be nil, and start then records one.
	underWay *Profile
	start    func() *Profile
	// sampleType is what viewers show first, and missed what a profile that starts late cannot know.
	sampleType, missed string
}

// cumulative gives all that has been recorded, or the change during the request's span.
func (live Live) cumulative(r request, kind cumulativeKind) (Answer, error) {
	span, err := r.span()
	var p *profile.Profile
	suffix := ""
	switch {
	case kind.underWay == nil && !live.RecordsOnDemand:
		err = errUnknown
	case err != nil:
	case span == 0 && r.query.Get("seconds") != "":
		err = badRequest(`invalid value for "seconds" - must be a positive integer`)
	case span > 0 && r.debug() != 0:
		err = badRequest("seconds and debug params are incompatible")
	case kind.underWay == nil:
		p, err = r.sampled(kind.start)
	case span > 0:
		suffix = "-delta"
		p, err = changeOf(kind.underWay, func() { r.wait(span) })
	default:
		p, err = parsed(kind.underWay.Write)
	}
	if err != nil {
		return Answer{}, err
	}
	p.DefaultSampleType = kind.sampleType
	if kind.underWay == nil {
		p.Comments = append(p.Comments, "Recorded only during this request: "+kind.missed+" are missing")
	}
	if r.debug() != 0 {
		return asText(func(w io.Writer) error { return prof.WriteText(w, p) })
	}
	answer, err := asBinary(p, nil)
	answer.suffix = suffix
	return answer, err
}

func changeOf(p *Profile, wait func()) (*profile.Profile, error) {
	before, err := parsed(p.Write)
	if err != nil {
		return nil, err
	}
	start := time.Now()
	wait()
	span := time.Since(start)
	after, err := parsed(p.Write)
	if err != nil {
		return nil, err
	}
	before.Scale(-1)
	change, err := profile.Merge([]*profile.Profile{after, before})
	if err != nil {
		return nil, err
	}
	change.TimeNanos, change.DurationNanos = start.UnixNano(), span.Nanoseconds()
	return change, nil
}

// threads gives a thread dump for debug=1, and for debug=2 one with the synchronizers that each thread owns.
func (live Live) threads(r request, vm *rt.VM) (Answer, error) {
	if r.debug() != 0 {
		return asText(func(w io.Writer) error { return live.ThreadDump(w, r.debug() > 1) })
	}
	recorder := prof.NewThreads()
	sampling.Threads(vm, recorder)
	return asBinary(parsed(recorder.Write))
}

func parsed(write func(io.Writer) error) (*profile.Profile, error) {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return nil, err
	}
	return profile.Parse(&data)
}
