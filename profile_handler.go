package fastjvm

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/google/pprof/profile"
)

const (
	// defaultSampleTime is that of Go's own /debug/pprof/profile.
	defaultSampleTime = 30 * time.Second
	maxSampleTime     = 24 * time.Hour
)

const profileIndex = `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>fastjvm profiles</title>
<h1>Profiles of this Java program</h1>
<p>Give a link's address to <code>fastjvm pprof -http :8080</code> or <code>go tool pprof</code>.
<ul>
<li><a href="profile?seconds=30">profile</a>: CPU time during the next seconds
<li><a href="wall?seconds=30">wall</a>: elapsed time of every thread during the next seconds
<li><a href="heap">heap</a>: objects in use, by where they were allocated
<li><a href="allocs">allocs</a>: all allocations
<li><a href="mutex">mutex</a>: time lost waiting for monitors and locks
</ul>
<p>With <code>?seconds=N</code>, the last three give the change during the next N seconds.
</html>
`

// LiveProfiles says what a ProfileHandler serves.
type LiveProfiles struct {
	// CPUPeriod is the period of the CPU profiles that requests start, as for StartCPUProfile.
	CPUPeriod time.Duration
	// Memory and Mutex are profiles under way. The addresses of one that is nil are not found.
	Memory, Mutex *Profile
}

// ProfileHandler serves profiles of the Java program under /debug/pprof/, as net/http/pprof does those of a Go program.
// A request whose context ends early is answered with what has been recorded until then.
func (vm *VM) ProfileHandler(live LiveProfiles) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", http.RedirectHandler("/debug/pprof/", http.StatusFound))
	mux.HandleFunc("GET /debug/pprof/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, profileIndex) // fails only if the client has gone
	})
	serve := func(name string, source profileSource) { mux.Handle("GET /debug/pprof/"+name, source) }
	serve("profile", sampled(func() *Profile { return vm.StartCPUProfile(live.CPUPeriod) }))
	serve("wall", sampled(func() *Profile { return vm.StartWallProfile(0) }))
	if live.Memory != nil {
		serve("heap", cumulative(live.Memory, "inuse_space"))
		serve("allocs", cumulative(live.Memory, "alloc_space"))
	}
	if live.Mutex != nil {
		serve("mutex", cumulative(live.Mutex, "delay"))
	}
	return mux
}

// A profileSource writes a profile of the coming span, which is 0 if the request names none. It lets time pass by calling wait.
type profileSource func(w io.Writer, span time.Duration, wait func(time.Duration)) error

func (source profileSource) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("X-Go-Pprof", "1") // pprof shows the text of an error only with this
	span, err := requestedSpan(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	wait := func(d time.Duration) {
		select {
		case <-time.After(d):
		case <-r.Context().Done():
		}
	}
	var body bytes.Buffer
	if err := source(&body, span, wait); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", `attachment; filename="profile.pb.gz"`)
	_, _ = body.WriteTo(w) // fails only if the client has gone
}

func requestedSpan(r *http.Request) (time.Duration, error) {
	text := r.URL.Query().Get("seconds")
	if text == "" {
		return 0, nil
	}
	const most = int(maxSampleTime / time.Second)
	seconds, err := strconv.Atoi(text)
	if err != nil || seconds < 1 || seconds > most {
		return 0, fmt.Errorf("seconds is %q; give a whole number from 1 to %d", text, most)
	}
	return time.Duration(seconds) * time.Second, nil
}

// sampled starts a profile for each request, so that it costs nothing between them.
func sampled(start func() *Profile) profileSource {
	return func(w io.Writer, span time.Duration, wait func(time.Duration)) error {
		p := start()
		wait(cmp.Or(span, defaultSampleTime))
		p.Stop()
		return p.Write(w)
	}
}

// cumulative gives all that p has recorded, or its change during the span. Viewers show sampleType first.
func cumulative(p *Profile, sampleType string) profileSource {
	return func(w io.Writer, span time.Duration, wait func(time.Duration)) error {
		result, err := parsed(p)
		if err == nil && span > 0 {
			result, err = changeSince(result, p, func() { wait(span) })
		}
		if err != nil {
			return err
		}
		result.DefaultSampleType = sampleType
		return result.Write(w)
	}
}

func changeSince(before *profile.Profile, p *Profile, wait func()) (*profile.Profile, error) {
	start := time.Now()
	wait()
	span := time.Since(start)
	after, err := parsed(p)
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

func parsed(p *Profile) (*profile.Profile, error) {
	var data bytes.Buffer
	if err := p.Write(&data); err != nil {
		return nil, err
	}
	return profile.Parse(&data)
}
