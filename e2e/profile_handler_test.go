package e2e

import (
	"context"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/google/pprof/profile"
)

func TestProfileHandler(t *testing.T) {
	vm, err := fastjvm.New(fastjvm.Config{ClassPath: []string{javatest.Compile(t, "testdata/profiles/Shares.java")}})
	if err != nil {
		t.Fatal(err)
	}
	handler := vm.ProfileHandler(fastjvm.LiveProfiles{Memory: vm.StartMemoryProfile(1), Mutex: vm.StartMutexProfile()})

	// With a context that has ended, no request waits.
	ended, end := context.WithCancel(t.Context())
	end()
	get := func(path string) *httptest.ResponseRecorder {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequestWithContext(ended, http.MethodGet, "/debug/pprof/"+path, nil))
		return response
	}
	dump := get("threads?debug=1")
	if !strings.HasPrefix(dump.Header().Get("Content-Type"), "text/plain") || !strings.Contains(dump.Body.String(), `"Finalizer" #`) {
		t.Errorf("the page of threads is %v: %.300s", dump.Header(), dump.Body)
	}
	if p, err := profile.Parse(get("threads").Body); err != nil || !strings.Contains(p.String(), "thread:[Finalizer]") {
		t.Errorf("the profile of threads is %v: %v", p, err)
	}
	runMainFor(t, vm, 0, "Shares", "100")

	for _, c := range []struct {
		path, shown string
		arrays      int64
	}{
		{"profile", "cpu", 0}, {"wall?seconds=600", "wall", 0}, {"mutex", "delay", 0}, {"mutex?seconds=1", "delay", 0},
		{"profile?seconds=0", "cpu", 0}, {"profile?seconds=x&debug=1", "cpu", 0}, {"heap?debug=0", "inuse_space", 100},
		{"heap", "inuse_space", 100}, {"allocs", "alloc_space", 100}, {"allocs?seconds=5", "alloc_space", 0},
	} {
		p, err := profile.Parse(get(c.path).Body)
		if err != nil {
			t.Fatalf("%s: %v", c.path, err)
		}
		if index, err := p.SampleIndexByName(""); err != nil || p.SampleType[index].Type != c.shown {
			t.Errorf("%s does not show %s first", c.path, c.shown)
		}
		if got := allocatedUnder(p, "alloc_objects", "Shares.ten", "int[]"); got != c.arrays {
			t.Errorf("%s has %d arrays, want %d", c.path, got, c.arrays)
		}
		if name, _, _ := strings.Cut(c.path, "?"); !strings.Contains(get("").Body.String(), `href="`+name) {
			t.Errorf("the index has no link to %s", name)
		}
	}
	text := get("allocs?debug=1").Body.String()
	if !strings.HasPrefix(text, "heap profile: ") || !regexp.MustCompile(`\[100: \d+\] @.*\n#\t0x\w+\tShares.ten\t`).MatchString(text) {
		t.Errorf("the text lacks the 100 arrays: %.300s", text)
	}
	for path, shown := range map[string]string{"heap?debug=1": "inuse_space", "mutex?debug=2": "delay"} {
		r := get(path)
		p, err := profile.Parse(r.Body)
		isText := strings.HasPrefix(r.Header().Get("Content-Type"), "text/plain")
		if err != nil || !isText || p.SampleType[len(p.SampleType)-1].Type != shown {
			t.Errorf("%s is no text that pprof reads: %v", path, err)
		}
	}
	for path, want := range map[string]int{
		"goroutine": http.StatusNotFound, "heap?seconds=0": http.StatusBadRequest, "mutex?seconds=1&debug=1": http.StatusBadRequest,
		"heap?seconds=<b>": http.StatusBadRequest, "wall?seconds=9999999999": http.StatusBadRequest,
	} {
		if r := get(path); r.Code != want || !strings.HasPrefix(r.Header().Get("Content-Type"), "text/plain") {
			t.Errorf("%s: status %d and %v, want %d and plain text", path, r.Code, r.Header(), want)
		}
	}
}
