package profiling

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/prof"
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
<p>With <code>?seconds=N</code>, the last three give the change during the next N seconds. With <code>?debug=1</code>, they are text.
</html>
`

// Live says what a Handler serves.
type Live struct {
	// CPUPeriod is the period of the CPU profiles that requests start, as for StartCPU.
	CPUPeriod time.Duration
	// Memory and Mutex are profiles under way. The addresses of one that is nil are not found.
	Memory, Mutex *Profile
}

// Handler serves profiles of the Java program under /debug/pprof/, as net/http/pprof does those of a Go program.
// A request whose context ends early is answered with what has been recorded until then.
func Handler(vm *rt.VM, live Live) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", http.RedirectHandler("/debug/pprof/", http.StatusFound))
	mux.HandleFunc("GET /debug/pprof/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, profileIndex) // fails only if the client has gone
	})
	mux.HandleFunc("GET /debug/pprof/{name}", func(w http.ResponseWriter, _ *http.Request) {
		serveProfileError(w, "Unknown profile", http.StatusNotFound)
	})
	serve := func(name string, source profileSource) { mux.Handle("GET /debug/pprof/"+name, source) }
	serve("profile", sampled(func() *Profile { return StartCPU(vm, live.CPUPeriod) }))
	serve("wall", sampled(func() *Profile { return StartWall(vm, 0) }))
	if live.Memory != nil {
		serve("heap", cumulative(live.Memory, "inuse_space"))
		serve("allocs", cumulative(live.Memory, "alloc_space"))
	}
	if live.Mutex != nil {
		serve("mutex", cumulative(live.Mutex, "delay"))
	}
	return mux
}

// A profileSource answers the requests for one profile.
type profileSource func(r *http.Request) (profileAnswer, error)

type profileAnswer struct {
	profile *profile.Profile
	asText  bool
	// suffix ends the name under which a browser saves it.
	suffix string
}

// A badRequest is the client's mistake.
type badRequest string

func (e badRequest) Error() string { return string(e) }

func (source profileSource) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	answer, err := source(r)
	if _, isBad := errors.AsType[badRequest](err); isBad {
		serveProfileError(w, err.Error(), http.StatusBadRequest)
		return
	}
	// Writing fails only if the client has gone.
	switch {
	case err != nil:
		serveProfileError(w, err.Error(), http.StatusInternalServerError)
	case answer.asText:
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_ = prof.WriteText(w, answer.profile)
	default:
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", path.Base(r.URL.Path)+answer.suffix))
		_ = answer.profile.Write(w)
	}
}

func serveProfileError(w http.ResponseWriter, text string, status int) {
	w.Header().Set("X-Go-Pprof", "1") // pprof shows the text of an error only with this
	http.Error(w, text, status)
}

// requestedSpan returns 0 unless the request has a positive whole number of seconds.
func requestedSpan(r *http.Request) (time.Duration, error) {
	const most = int64(maxSampleTime / time.Second)
	seconds, _ := strconv.ParseInt(r.FormValue("seconds"), 10, 64)
	if seconds > most {
		return 0, badRequest(fmt.Sprintf(`invalid value for "seconds" - must be at most %d`, most))
	}
	return time.Duration(max(seconds, 0)) * time.Second, nil
}

func waitDuring(r *http.Request, span time.Duration) {
	select {
	case <-time.After(span):
	case <-r.Context().Done():
	}
}

// sampled starts a profile for each request, so that it costs nothing between them.
func sampled(start func() *Profile) profileSource {
	return func(r *http.Request) (answer profileAnswer, err error) {
		span, err := requestedSpan(r)
		if err != nil {
			return answer, err
		}
		p := start()
		waitDuring(r, cmp.Or(span, defaultSampleTime))
		p.Stop()
		answer.profile, err = parsed(p)
		return answer, err
	}
}

// cumulative gives all that p has recorded, or its change during the span. Viewers show sampleType first.
func cumulative(p *Profile, sampleType string) profileSource {
	return func(r *http.Request) (answer profileAnswer, err error) {
		span, err := requestedSpan(r)
		debug, _ := strconv.Atoi(r.FormValue("debug"))
		answer.asText = debug != 0
		switch {
		case err != nil:
			return answer, err
		case span == 0 && r.FormValue("seconds") != "":
			return answer, badRequest(`invalid value for "seconds" - must be a positive integer`)
		case span > 0 && answer.asText:
			return answer, badRequest("seconds and debug params are incompatible")
		}
		answer.profile, err = parsed(p)
		if err == nil && span > 0 {
			answer.suffix = "-delta"
			answer.profile, err = changeSince(answer.profile, p, func() { waitDuring(r, span) })
		}
		if err == nil {
			answer.profile.DefaultSampleType = sampleType
		}
		return answer, err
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
