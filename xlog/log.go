// Package xlog is a VM's log, with the selections, decorators and files of HotSpot's -Xlog.
//
// A message has a Topic, which is a set of tags, and a Level. Each output takes the messages
// that its selections match. A message is always one line and one call of Write, and an output
// that fails never stops the program.
package xlog

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
)

// An Output says which messages go to a writer, and how they look.
type Output struct {
	// To gets each line in one call, never two at once. It may be called while Java's threads
	// are stopped, so it must not wait for the VM.
	To io.Writer
	// Select is a list of selections such as "gc*,safepoint,gc+age=trace". A later one
	// overrides an earlier. Empty means "all".
	Select string
	// Decorators is a list such as "time,pid", or "none". Empty means "uptime,level,tags".
	Decorators string
}

// A Log hands messages to outputs. A nil Log has none. Any goroutine may use one.
type Log struct {
	start time.Time
	// wanted has the most detailed Level that any output takes of each topic.
	wanted [topicCount]atomic.Int32

	mu      sync.Mutex
	outputs []*output
	// complaints is told of each output's first failure.
	complaints io.Writer
}

type output struct {
	to          io.Writer
	levels      levels
	decorations decorations
	failed      bool
	torn        bool // the last line was written in part
}

// New returns a log that counts uptime from start.
func New(start time.Time, outputs ...Output) (*Log, error) {
	l := &Log{start: start, complaints: os.Stderr}
	for _, o := range outputs {
		if o.To == nil {
			return nil, errors.New("a log has no writer; set its field To")
		}
		selections, err := ParseSelections(o.Select)
		if err != nil {
			return nil, err
		}
		decorators, err := parseDecorators(o.Decorators)
		if err != nil {
			return nil, err
		}
		added := &output{to: o.To, decorations: decorations{chosen: decorators}}
		selections.apply(&added.levels)
		l.outputs = append(l.outputs, added)
	}
	l.summarize()
	return l, nil
}

func (l *Log) summarize() {
	for topic := range topicCount {
		most := Off
		for _, o := range l.outputs {
			most = max(most, o.levels[topic])
		}
		l.wanted[topic].Store(int32(most))
	}
}

// On reports whether any output takes such messages. It costs one load.
func (l *Log) On(topic Topic, level Level) bool {
	return l != nil && Level(l.wanted[topic].Load()) >= level
}

// Uptime returns the time since the log's start.
func (l *Log) Uptime() time.Duration { return time.Since(l.start) }

// SetVerbose has standard output take topics at level Info, or not at all. Other outputs stay as they are.
func (l *Log) SetVerbose(on bool, topics ...Topic) {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.IndexFunc(l.outputs, func(o *output) bool { return o.to == os.Stdout })
	if i < 0 {
		i = len(l.outputs)
		l.outputs = append(l.outputs, &output{to: os.Stdout, decorations: decorations{chosen: usualDecorators}})
	}
	level := Off
	if on {
		level = Info
	}
	for _, topic := range topics {
		l.outputs[i].levels[topic] = level
	}
	l.summarize()
}

// IsVerbose reports whether standard output takes a topic at level Info.
func (l *Log) IsVerbose(topic Topic) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.outputs, func(o *output) bool { return o.to == os.Stdout && o.levels[topic] >= Info })
}

// Printf writes a line. Arguments of type string are escaped, so a program's own text goes there.
func (l *Log) Printf(topic Topic, level Level, format string, args ...any) {
	if !l.On(topic, level) {
		return
	}
	escaped := slices.Clone(args)
	for i, arg := range args {
		if text, isText := arg.(string); isText {
			escaped[i] = escape(text)
		}
	}
	text := fmt.Sprintf(format, escaped...)

	l.mu.Lock()
	defer l.mu.Unlock()
	m := message{topic: topic, level: level, start: l.start, time: time.Now()}
	for _, o := range l.outputs {
		if o.levels[topic] < level {
			continue
		}
		if err := o.write(m, text); err != nil && !o.failed {
			o.failed = true
			_, _ = fmt.Fprintf(l.complaints, "fastjvm warning: cannot write the log: %v; the program goes on\n", err)
		}
	}
}

// write tries even after a failure, since a full disk may have room again.
func (o *output) write(m message, text string) error {
	var line []byte
	if o.torn {
		line = append(line, '\n')
	}
	line = append(append(o.decorations.appendTo(line, m), text...), '\n')
	n, err := o.to.Write(line)
	if n > 0 {
		o.torn = line[n-1] != '\n'
	}
	if n < len(line) {
		return cmp.Or(err, io.ErrShortWrite)
	}
	return err
}

// escape spells as in Java what could end a line, steer a terminal or pass for a decoration.
func escape(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\\':
			b.WriteString(`\\`)
		case r == '[' || r <= 0xFFFF && !unicode.IsPrint(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
