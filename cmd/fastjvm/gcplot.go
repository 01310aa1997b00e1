package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/fastjvm/fastjvm/gc/gclog"
	"github.com/fastjvm/fastjvm/gc/gcplot"
	"github.com/spf13/pflag"
)

func gcplotCommand() subcommand {
	return subcommand{
		name: "gcplot", synopsis: "LOG [-o PICTURE]", summary: "draw a log of -Xlog:gc, and print its pause percentiles",
		help: `Prints the throughput and the pause percentiles of a log, and draws the heap and the
pauses over time. The log is fastjvm's, or that of HotSpot's Serial, Parallel, G1, Z or
Shenandoah collector; - is standard input. Only -Xlog:gc* has the sizes of the
generations, and ZGC's pauses.

  fastjvm '-Xlog:gc*:gc.log' -jar app.jar
  fastjvm gcplot gc.log -o gc.svg
`,
		define: func(flags *pflag.FlagSet) func([]string) error {
			picture := flags.StringP("output", "o", "", "write the `PICTURE`, an .svg or .png file")
			return func(args []string) error {
				if len(args) != 1 {
					return errors.New("gcplot takes one log, as in: fastjvm gcplot gc.log -o gc.svg")
				}
				return plotLog(args[0], *picture)
			}
		},
	}
}

func plotLog(path, picture string) error {
	format := gcplot.Format(strings.ToLower(filepath.Ext(picture)))
	if picture != "" && format != gcplot.SVG && format != gcplot.PNG {
		return fmt.Errorf("the name of the picture, %q, must end in .svg or .png", picture)
	}
	file, name, err := openInput(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if isFile(file, picture) {
		return fmt.Errorf("the picture %q would overwrite the log", picture)
	}
	log, err := gclog.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if picture != "" {
		var image bytes.Buffer
		if err := gcplot.Draw(&image, format, filepath.Base(name), log); err != nil {
			return err
		}
		if err := os.WriteFile(picture, image.Bytes(), 0o666); err != nil {
			return fmt.Errorf("cannot write the picture: %w", err)
		}
	}
	_, err = fmt.Print(gcplot.Summary(log))
	return err
}

// isFile reports whether a path leads to an open file.
func isFile(file *os.File, path string) bool {
	opened, openedErr := file.Stat()
	named, namedErr := os.Stat(path)
	return openedErr == nil && namedErr == nil && os.SameFile(opened, named)
}
