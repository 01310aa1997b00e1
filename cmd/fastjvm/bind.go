package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fastjvm/fastjvm/internal/bind"
	"github.com/google/renameio/v2"
	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func bindCommand() subcommand {
	return subcommand{
		name: "bind", synopsis: "[OPTIONS] CLASS...", summary: "write a Go package with types and functions for Java classes",
		help: `Writes typed Go bindings for public classes of the JDK or the class path. A CLASS is one of:

  java.util.zip.CRC32               the class, with all its public members
  java.util.zip.*                   each public class of the package
  java.util.zip.CRC32:new,update    only those members; "implement" adds the means to implement or extend it
  Checksum=java.util.zip.CRC32      under another name

For go generate:

  //go:generate fastjvm bind -cp lib.jar -o lib.go com.example.Parser com.example.Node
`,
		define: func(flags *pflag.FlagSet) func([]string) error {
			var options bind.Options
			output := flags.StringP("output", "o", "", "write to `FILE` (default: standard output)")
			flags.StringVar(&options.Package, "package", os.Getenv("GOPACKAGE"),
				"the Go package's `NAME` (default: go generate's, then the name of the file's folder)")
			flags.StringSliceVar(&options.Nullable, "nullable", nil,
				"make pointers of the strings, times and enums of these `MEMBERS`, each a name or Type.name")
			from := flags.String("from", "", "read more classes from `FILE`, where # starts a comment")
			classPath := defineClassPath(flags)
			flags.StringVar(&options.JavaHome, "java-home", "", "use the JDK in `DIR`")
			return func(selectors []string) error {
				if *from != "" {
					listed, err := readSelectors(*from)
					if err != nil {
						return err
					}
					selectors = append(selectors, listed...)
				}
				if len(selectors) == 0 {
					return errors.New("bind takes a class, as in: fastjvm bind --package zip java.util.zip.CRC32")
				}
				options.Selectors, options.ClassPath = selectors, classPath()
				return writeBindings(options, *output)
			}
		},
	}
}

func readSelectors(path string) (selectors []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	for line := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		selectors = append(selectors, strings.Fields(line)...)
	}
	return selectors, err
}

func writeBindings(options bind.Options, output string) error {
	if options.Package == "" {
		folder, err := filepath.Abs(filepath.Dir(output))
		if err != nil {
			return err
		}
		options.Package = filepath.Base(folder)
	}
	source, err := bind.Generate(options)
	if err != nil {
		return err
	}
	if output == "" {
		_, err := os.Stdout.Write(source)
		return err
	}
	old, err := os.ReadFile(output)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(old) > 0 && !bytes.HasPrefix(old, []byte(strings.TrimSpace(bind.Header))) {
		return fmt.Errorf("%s was not written by fastjvm bind, and is left as it is", output)
	}
	if err := os.MkdirAll(filepath.Dir(output), 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(output, source, 0o666)
}
