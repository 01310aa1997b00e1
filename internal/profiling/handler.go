package profiling

import (
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/fastjvm/fastjvm/internal/rt"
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
<li><a href="threads">threads</a>: where each thread is now
<li><a href="heap">heap</a>: objects in use, by where they were allocated
<li><a href="allocs">allocs</a>: all allocations
<li><a href="retained">retained</a>: objects in use, by the paths from the roots that keep them alive
<li><a href="mutex">mutex</a>: time lost waiting for monitors and locks
</ul>
<p>With <code>?seconds=N</code>, the last four give the change during the next N seconds. With <code>?debug=1</code>, they are text.
<p>The <a href="threads?debug=1">thread dump</a> is a page to read: threads, their locks, and deadlocks.
</html>
`

// Handler serves profiles of the Java program under /debug/pprof/, as net/http/pprof does those of a Go program.
// A request whose context ends early is answered with what has been recorded until then.
func Handler(vm *rt.VM, live Live) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", http.RedirectHandler("/debug/pprof/", http.StatusFound))
	mux.HandleFunc("GET /debug/pprof/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, profileIndex) // fails only if the client has gone
	})
	mux.HandleFunc("GET /debug/pprof/{name}", func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("name")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		answer, err := live.Take(r.Context(), vm, name, r.URL.Query())
		if err != nil {
			serveProfileError(w, err)
			return
		}
		if answer.isText {
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		} else {
			w.Header().Set("Content-Type", "application/octet-stream")
			w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", name+answer.suffix))
		}
		_, _ = w.Write(answer.Content) // fails only if the client has gone
	})
	return mux
}

func serveProfileError(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	if errors.Is(err, errUnknown) {
		status = http.StatusNotFound
	} else if _, isBad := errors.AsType[badRequest](err); isBad {
		status = http.StatusBadRequest
	}
	w.Header().Set("X-Go-Pprof", "1") // pprof shows the text of an error only with this
	http.Error(w, err.Error(), status)
}
