package main

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/signal"
	"regexp"
	"strconv"
	"time"

	"github.com/google/pprof/profile"

	"github.com/fastjvm/fastjvm/internal/attach"
	"github.com/fastjvm/fastjvm/internal/profiling"
)

const processUsage = `
  A source may be a running fastjvm process, as PID or PID/KIND:
    cpu                  CPU time during the next -seconds (the default kind)
    wall                 elapsed time of every thread during them
    heap, allocs, mutex  objects in use, allocations, or waits for locks: since the start
                         if the process records them, or else during the next -seconds
    retained             what keeps the heap's objects alive
    threads              where each thread is now
`

// processFetcher is a driver.Fetcher for sources such as 1234/heap. A file of that name comes first.
type processFetcher struct{}

func (processFetcher) Fetch(source string, duration, _ time.Duration) (p *profile.Profile, address string, err error) {
	parts := regexp.MustCompile(`^([1-9]\d{0,8})(?:/(\w*))?(?:\?seconds=(\d+))?$`).FindStringSubmatch(source)
	if parts == nil || exists(source) {
		return nil, "", nil
	}
	pid, _ := strconv.Atoi(parts[1])
	kind, seconds := cmp.Or(parts[2], "cpu"), parts[3]
	if duration > 0 {
		seconds = strconv.Itoa(int(duration.Seconds()))
	}
	notice, err := noticeOf(kind, seconds)
	if err != nil {
		return nil, "", err
	}
	connection, err := attach.Dial(pid)
	if err != nil {
		return nil, "", err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends this process
	fmt.Fprintf(os.Stderr, "Fetching the %s profile of process %d%s\n", kind, pid, notice)
	content, err := connection.Profile(ctx, kind, url.Values{"seconds": {seconds}})
	if err != nil {
		return nil, "", err
	}
	p, err = profile.ParseData(content)
	return p, source, err // with an address, pprof keeps a copy, as it does of a URL
}

// noticeOf tells the user how long a kind of profile will take.
func noticeOf(kind, seconds string) (string, error) {
	wait := ": " + cmp.Or(seconds, fmt.Sprint(profiling.DefaultSampleTime.Seconds())) + " s, or until Ctrl-C"
	switch kind {
	case "cpu", "profile", "wall":
		return wait, nil
	case "heap", "allocs", "mutex":
		if seconds == "" {
			wait += ", unless it has been recording"
		}
		return wait, nil
	case "retained":
		if seconds == "" {
			return "", nil
		}
		return wait, nil
	case "threads":
		return "", nil
	}
	return "", fmt.Errorf("%q is no kind of profile; give cpu, wall, heap, allocs, mutex, retained or threads", kind)
}
