package main

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/xlog"
)

// FuzzArgumentFile splits any text, and then the same words once they are quoted.
func FuzzArgumentFile(f *testing.F) {
	f.Add("-cp \"a b\\\r\n  c\" # note\r\n'-Dx=\\t\"'y Main")
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = splitOptions(text, "a test")
		words := splitArgumentFile(text)
		var quoted strings.Builder
		for _, word := range words {
			quoted.WriteString(`"` + quote.Replace(word) + "\"\n")
		}
		if again := splitArgumentFile(quoted.String()); !slices.Equal(again, words) {
			t.Errorf("%q came back as %q", words, again)
		}
	})
}

// FuzzLogOption requires that the log can be set up with whatever -Xlog accepts. It opens no file.
func FuzzLogOption(f *testing.F) {
	f.Add(`gc*,safepoint=debug,gc+age=off:file="a:b.log":time,l,tags:filecount=10,filesize=1m`)
	f.Add("all=trace:#1:none")
	f.Fuzz(func(t *testing.T, value string) {
		logs := logOptions{outputs: noLogs()}
		if logs.add("-Xlog", value) != nil {
			return
		}
		for _, o := range logs.outputs {
			log, err := xlog.New(time.Now(), xlog.Output{To: io.Discard, Select: strings.Join(o.selections, ","), Decorators: o.decorators})
			if err != nil {
				t.Fatal(err)
			}
			log.Printf(xlog.ClassLoad, xlog.Info, "%s", value)
		}
	})
}
