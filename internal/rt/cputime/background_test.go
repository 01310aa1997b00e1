package cputime

import (
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestBackgroundCountsWatchedWork(t *testing.T) {
	var b Background
	b.Do(func() {})
	if b.Used() != 0 {
		t.Errorf("%v has been measured with no watcher", b.Used())
	}
	b.Watchers.Add(1)
	const work = 2 * time.Millisecond
	b.Do(func() {
		for start := ofThread(unix.Gettid()).Total; ofThread(unix.Gettid()).Total-start < work; {
		}
		if b.Used() < work {
			t.Errorf("work under way counts for %v, want %v", b.Used(), work)
		}
	})
	if used := b.Used(); used < work || b.Used() != used {
		t.Errorf("work that has ended counts for %v and then %v", used, b.Used())
	}
}
