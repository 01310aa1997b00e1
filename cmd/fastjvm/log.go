package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm/internal/vmflag"
	"github.com/fastjvm/fastjvm/xlog"
)

// logOptions gathers the options about logs. No file is touched until the whole command line is accepted.
type logOptions struct {
	// outputs starts with stdout and stderr, and is in the order of -Xlog's #N.
	outputs []*logOutput
	// The options from before -Xlog, which apply last.
	gcFile                  string
	printGC, printGCDetails bool
}

// A logOutput is a stream or a file, with all that the options have said of it.
type logOutput struct {
	stream     *os.File
	path       string
	rotation   xlog.Rotation
	selections []string
	decorators string
}

func noLogs() []*logOutput { return []*logOutput{{stream: os.Stdout}, {stream: os.Stderr}} }

// selectLog applies -Xlog, -Xloggc or -verbose.
func (c *command) selectLog(option string) error {
	logs := &c.logs
	switch name, value, _ := strings.Cut(option, ":"); {
	case name == "-verbose":
		logs.beVerbose(option, value)
	case name == "-Xloggc" && value == "":
		return errors.New("-Xloggc needs a file; write -Xloggc:FILE")
	case name == "-Xloggc":
		logs.gcFile = value
	case value == "help":
		c.logHelp = true
	case value == "disable":
		logs.outputs = noLogs()
	case value == "async", value == "async:drop", value == "async:stall":
	default:
		if err := logs.add(option, value); err != nil {
			return fmt.Errorf("%s '%s': %w; see -Xlog:help", "Invalid -Xlog option", option, err)
		}
	}
	return nil
}

func (l *logOptions) beVerbose(option, subject string) {
	stdout := l.outputs[0]
	switch subject {
	case "", "class":
		stdout.selections = append(stdout.selections, "class+load,class+unload")
	case "gc":
		stdout.selections = append(stdout.selections, "gc")
	default:
		warnOfEmptyLog(option)
	}
}

func warnOfEmptyLog(option string) {
	warn("Ignoring %s, since fastjvm logs nothing of that kind; see -Xlog:help", option)
}

// add applies SELECTIONS:OUTPUT:DECORATORS:OPTIONS, of which any may be empty or missing.
func (l *logOptions) add(option, value string) error {
	parts, err := splitLogOption(value)
	if err != nil {
		return err
	}
	selected, name, decorators, fileOptions := cmp.Or(parts[0], "all"), parts[1], parts[2], parts[3]
	selections, err := xlog.ParseSelections(selected)
	if err != nil {
		return err
	}
	if err := xlog.CheckDecorators(decorators); err != nil {
		return err
	}
	known := len(l.outputs)
	output, err := l.find(name)
	switch {
	case err != nil:
		return err
	case len(l.outputs) > known:
		if err := setRotation(&output.rotation, fileOptions); err != nil {
			return err
		}
	case fileOptions != "" && !strings.HasPrefix(fileOptions, "foldmultilines="):
		warn("Output options for existing outputs are ignored: %s", option)
	}
	if parts[4] != "" {
		warn("Ignoring excess -Xlog options: %q", parts[4])
	}
	if selections.InVain() {
		warnOfEmptyLog(option)
	}
	output.selections, output.decorators = append(output.selections, selected), decorators
	return nil
}

// splitLogOption cuts at the colons outside quotes. The last part is what comes after the four that have a meaning.
func splitLogOption(value string) (parts [5]string, err error) {
	n, start, quoted := 0, 0, false
	for i, r := range value {
		if r == '"' {
			quoted = !quoted
		} else if r == ':' && !quoted && n < len(parts)-1 {
			parts[n], n, start = value[start:i], n+1, i+1
		}
	}
	parts[n] = value[start:]
	if quoted {
		return parts, errors.New("missing terminating quote")
	}
	return parts, nil
}

// find returns the output with a name, which it adds if that is a new file.
func (l *logOptions) find(name string) (*logOutput, error) {
	path, isFile := strings.CutPrefix(name, "file=")
	beforeQuote, _, _ := strings.Cut(name, `"`)
	switch {
	case name == "", name == "stdout":
		return l.outputs[0], nil
	case name == "stderr":
		return l.outputs[1], nil
	case name[0] == '#':
		if i, err := strconv.Atoi(name[1:]); err == nil && i >= 0 && i < len(l.outputs) {
			return l.outputs[i], nil
		}
		return nil, fmt.Errorf("invalid output index '%s'", name)
	case !isFile && strings.Contains(beforeQuote, "="):
		return nil, fmt.Errorf("unsupported log output type: %s", name)
	}
	if len(path) >= 2 && path[0] == '"' && path[len(path)-1] == '"' {
		path = path[1 : len(path)-1]
	}
	if path == "" || strings.Contains(path, `"`) {
		return nil, errors.New("a file needs a name, either wholly in quotes or without any")
	}
	return l.file(path), nil
}

func (l *logOptions) file(path string) *logOutput {
	i := slices.IndexFunc(l.outputs, func(o *logOutput) bool { return o.stream == nil && samePath(o.path, path) })
	if i < 0 {
		i = len(l.outputs)
		l.outputs = append(l.outputs, &logOutput{path: path, rotation: xlog.Rotation{Count: 5, Size: 20 << 20}})
	}
	return l.outputs[i]
}

func samePath(a, b string) bool {
	fullA, errA := filepath.Abs(a)
	fullB, errB := filepath.Abs(b)
	return a == b || errA == nil && errB == nil && fullA == fullB
}

func setRotation(r *xlog.Rotation, options string) error {
	const maxCount = 1000
	if options == "" {
		return nil
	}
	for option := range strings.SplitSeq(options, ",") {
		switch key, value, _ := strings.Cut(option, "="); key {
		case "filecount":
			n, err := strconv.Atoi(value)
			if err != nil || n < 0 || n > maxCount {
				return fmt.Errorf("filecount must be in range [0, %d]", maxCount)
			}
			r.Count = n
		case "filesize":
			var ok bool
			if r.Size, ok = vmflag.ParseSize(value); !ok {
				return errors.New("filesize must be a number of bytes, with k, m or g if you like")
			}
		case "foldmultilines": // every message is one line
		default:
			return fmt.Errorf("invalid option '%s' for log file output", key)
		}
	}
	return nil
}

// open returns the logs. Their files stay open until the process ends.
func (l *logOptions) open() ([]xlog.Output, error) {
	if l.gcFile != "" || l.printGC || l.printGCDetails {
		output, selected := l.outputs[0], "gc"
		if l.gcFile != "" {
			output = l.file(l.gcFile)
		}
		if l.printGCDetails {
			selected = "gc*"
		}
		output.selections = append(output.selections, selected)
	}
	var logs []xlog.Output
	start := time.Now()
	for _, o := range l.outputs {
		if len(o.selections) == 0 {
			continue
		}
		to, err := o.open(start)
		if err != nil {
			return nil, fmt.Errorf("cannot write the log: %w; give -Xlog a file in a folder that you can write to", err)
		}
		logs = append(logs, xlog.Output{To: to, Select: strings.Join(o.selections, ","), Decorators: o.decorators})
	}
	return logs, nil
}

func (o *logOutput) open(start time.Time) (io.Writer, error) {
	if o.stream != nil {
		return o.stream, nil
	}
	return xlog.OpenFile(strings.ReplaceAll(withProcessID(o.path), "%t", start.Format("2006-01-02_15-04-05")), o.rotation)
}

const logUsage = `Usage: -Xlog[:[SELECTIONS][:[OUTPUT][:[DECORATORS][:OPTIONS]]]]
       -Xlog:disable     forget the -Xlog and -verbose options before this one

SELECTIONS is TAG[+TAG...][*][=LEVEL][,...]. Each matches the messages with exactly
those tags or, with *, with at least those. "all" matches every message.
  gc                 a line for each collection
  gc*                also gc+start, gc+heap, gc+metaspace, gc+phases, gc+phases+start,
                     gc+cpu, gc+init and gc+heap+exit
  gc+heap=debug      every space, before and after each collection
  gc+age=trace       the survivors by age; at debug, only the threshold
  safepoint          each stop of all threads
  class+load, class+init, class+unload
  cds                which files of the cache are used or written, or why not
  jit                what is compiled, dropped or given up, and why; at debug, each exit
HotSpot's other tags are accepted, and match nothing.

LEVEL is off, error, warning, info (the default), debug or trace.

OUTPUT is stdout (the default), stderr or [file=]NAME. In NAME, %p is the process id
and %t the time of the start.

DECORATORS is none, or a list of time (t), utctime (utc), uptime (u), timemillis (tm),
uptimemillis (um), timenanos (tn), uptimenanos (un), hostname (hn), pid (p), tid (ti),
level (l) and tags (tg). The default is uptime,level,tags.

OPTIONS of a file:
  filecount=N        archives to keep (default 5); with 0, the file is only appended to
  filesize=SIZE      the size at which the file becomes an archive (default 20m)

Examples:
  -Xlog:gc
  -Xlog:gc*,safepoint:file=gc.log:time,uptime,level,tags:filecount=10,filesize=1m
  -Xlog:gc*,gc+init=off -Xlog:class+load:classes.txt:none
`
