package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

// selectLog applies -Xlog[:SELECTIONS[:OUTPUT[:...]]], -Xloggc:FILE or -verbose[:WHAT].
// The only log is that of gc at level info, and it has one output and one format.
func (c *command) selectLog(option string) error {
	name, rest, _ := strings.Cut(option, ":")
	selections, rest, _ := strings.Cut(rest, ":")
	output, _, _ := strings.Cut(rest, ":")
	switch {
	case name == "-Xloggc":
		selections, output = "gc", "file="+option[len(name)+1:]
	case selections == "disable":
		c.gcLog = ""
		return nil
	case selections == "async":
		return nil
	case name == "-verbose":
		selections = cmp.Or(selections, "class")
	}
	output = cmp.Or(output, "stdout")
	wantsSome, wantsGC := false, false
	for selection := range strings.SplitSeq(strings.ToLower(cmp.Or(selections, "all")), ",") {
		tags, level, _ := strings.Cut(selection, "=")
		on, known := map[string]bool{"": true, "trace": true, "debug": true, "info": true, "warning": false, "error": false, "off": false}[level]
		if !known {
			return fmt.Errorf("invalid level in log selection %s; use -Xlog:gc", option)
		}
		wantsSome = wantsSome || on
		if tags == "gc" || tags == "gc*" || tags == "all" {
			if wantsGC = on; !on && c.gcLog == output {
				c.gcLog = ""
			}
		}
	}
	if wantsGC {
		c.gcLog = output
	} else if wantsSome {
		warn("Ignoring %s, since the only log is -Xlog:gc", option)
	}
	return nil
}

func (c *command) printGC(on bool) {
	if on {
		c.gcLog = cmp.Or(c.gcLog, "stdout")
	}
}

// openLog returns the writer for an output of -Xlog. A file is appended to, and stays open until the process ends.
func openLog(output string) (io.Writer, error) {
	switch output {
	case "":
		return nil, nil
	case "stdout":
		return os.Stdout, nil
	case "stderr":
		return os.Stderr, nil
	}
	path := withProcessID(strings.Trim(strings.TrimPrefix(output, "file="), `"`))
	path = strings.ReplaceAll(path, "%t", time.Now().Format("2006-01-02_15-04-05"))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, fmt.Errorf("cannot write the log: %w; give -Xlog a file in a folder that you can write to", err)
	}
	return file, nil
}
