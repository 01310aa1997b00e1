package xlog

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

func newLog(t *testing.T, outputs ...Output) *Log {
	t.Helper()
	l, err := New(time.Now().Add(-time.Hour), outputs...)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestSelections(t *testing.T) {
	for selections, want := range map[string]string{
		"gc":                             "gc=info",
		"GC=Debug":                       "gc=debug",
		"heap+gc=trace":                  "gc,heap=trace",
		"heap*":                          "gc,heap=info gc,heap,exit=info",
		"heap":                           "",
		"class*,init*=off,safepoint":     "safepoint=info class,load=info class,unload=info",
		"gc+age=trace,all=off,start+gc*": "gc,phases,start=info gc,start=info",
		"jit+compilation=debug,aot":      "",
	} {
		l := newLog(t, Output{To: io.Discard, Select: selections})
		var got []string
		for topic := range topicCount {
			for level := Trace; level > Off; level-- {
				if l.On(topic, level) {
					got = append(got, fmt.Sprintf("%v=%v", topic, level))
					break
				}
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s selects %q, want %q", selections, got, want)
		}
	}
}

func TestBadOutputs(t *testing.T) {
	for want, o := range map[string]Output{
		"no writer":                {},
		"invalid level 'loud'":     {To: io.Discard, Select: "gc=loud"},
		"invalid level ''":         {To: io.Discard, Select: "gc="},
		"invalid tag ''":           {To: io.Discard, Select: "gc,"},
		"invalid tag 'gc*'":        {To: io.Discard, Select: "gc*+heap"},
		"invalid tag 'all'":        {To: io.Discard, Select: "all*"},
		"duplicates of tag gc":     {To: io.Discard, Select: "gc+gc"},
		"too many tags":            {To: io.Discard, Select: "gc+os+cpu+age+heap+init"},
		"invalid decorator 'none'": {To: io.Discard, Decorators: "none,pid"},
	} {
		if _, err := New(time.Now(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", o, err, want)
		}
	}
}

func TestDecorators(t *testing.T) {
	const date = `\[\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}`
	for decorators, want := range map[string]string{
		"none":              `a\nb\n`,
		"":                  `\[36\d\d\.\d{3}s\]\[debug\]\[gc,heap\] a\n\[.*s\]\[info \]\[gc     \] b\n`,
		"tg,PID":            fmt.Sprintf(`\[%d\]\[gc,heap\] a\n.*\n`, os.Getpid()),
		"utc,time":          date + `[-+]\d{4}\]` + date + `\+0000\] a\n.*\n`,
		"ti,hn,un,tn,um,tm": `\[\d{13}ms\]\[36\d{5}ms\]\[\d+ns\]\[36\d{11}ns\]\[.+\]\[\d+\] a\n.*\n`,
	} {
		var got, other strings.Builder
		l := newLog(t, Output{To: &got, Select: "gc*=debug", Decorators: decorators}, Output{To: &other, Decorators: "none"})
		l.Printf(GCHeap, Debug, "a")
		l.Printf(GCHeap, Trace, "unseen")
		l.Printf(GC, Info, "b")
		if !regexp.MustCompile("^"+want+"$").MatchString(got.String()) || other.String() != "b\n" {
			t.Errorf("%q gives\n%s\nand\n%s", decorators, &got, &other)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	var got strings.Builder
	newLog(t, Output{To: &got, Decorators: "none"}).Printf(ClassLoad, Info, "[%s]", "é a\r\n[gc]\x1b\u0085\u2028\\u000a%d")
	if want := `[é a\u000d\u000a\u005bgc]\u001b\u0085\u2028\\u000a%d]` + "\n"; got.String() != want {
		t.Errorf("got %q, want %q", &got, want)
	}
}

// A disk takes only so many bytes.
type disk struct {
	strings.Builder
	room int
}

func (d *disk) Write(p []byte) (n int, err error) {
	if len(p) > d.room {
		p, err = p[:d.room], syscall.ENOSPC
	}
	d.room -= len(p)
	d.Builder.Write(p)
	return len(p), err
}

func TestFullDiskIsReportedOnce(t *testing.T) {
	var complaints strings.Builder
	d := &disk{room: 6}
	l := newLog(t, Output{To: d, Decorators: "none"})
	l.complaints = &complaints
	for _, line := range []string{"one", "two", "three"} {
		l.Printf(GC, Info, "%s", line)
	}
	d.room = 100
	l.Printf(GC, Info, "four")
	if d.String() != "one\ntw\nfour\n" || strings.Count(complaints.String(), "no space left") != 1 {
		t.Errorf("wrote %q and complained %q", d.String(), &complaints)
	}
}
