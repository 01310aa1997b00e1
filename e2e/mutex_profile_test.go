package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
)

func TestKnownContention(t *testing.T) {
	onEachEngine(t, "Contend", func(t *testing.T, vm *fastjvm.VM) {
		start, mutex := time.Now(), vm.StartMutexProfile()
		runMainFor(t, vm, 0, "Contend")
		const hold = 30 * time.Millisecond
		var got []string
		var total time.Duration
		for _, s := range parsed(t, mutex).Sample {
			if s.HasLabel("class", "java.lang.Thread") || s.HasLabel("thread", "main") || s.HasLabel("thread", "Common-Cleaner") {
				// The library's own threads may meet by chance, and so may join and a thread that is ending.
				continue
			}
			got = append(got, fmt.Sprint(s.Label["thread"], s.Label["class"], s.Location[0].Line[0].Function.Name, " ", s.Value[0]))
			delay := time.Duration(s.Value[1])
			total += delay
			if delay < hold {
				t.Errorf("%v waited for %v, but the lock was held for %v", s.Label, delay, hold)
			}
		}
		if elapsed := time.Since(start); total > elapsed {
			t.Errorf("waits that followed each other took %v of %v", total, elapsed)
		}
		want := []string{
			"[monitor] [Contend]Contend.enter 1",
			"[reentrant] [java.util.concurrent.locks.ReentrantLock]Contend.take 1",
			"[writer] [java.util.concurrent.locks.ReentrantReadWriteLock]Contend.take 1",
			"[stamped] [java.util.concurrent.locks.StampedLock]Contend.take 1",
			"[forever] [Contend.class]Contend.enterClass 1",
		}
		if !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	})
}
