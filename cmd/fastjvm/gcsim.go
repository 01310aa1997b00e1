package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/fastjvm/fastjvm/gc/gcsim"
	"github.com/spf13/pflag"
)

func gcsimCommand() subcommand {
	return subcommand{
		name: "gcsim", synopsis: "[--size N] [--generations] [FILE]", summary: "watch the collector at work on a tiny heap",
		help: `Runs a script, from FILE or standard input, on the real collector. After each line it
prints the heap as a row of cells, and the references. A is the stack, and objects are
B to Z. An object lives as long as references lead to it from A.

  a B 10    allocate B, of 10 cells
  r A B     make A refer to B
  k A B     drop that reference
  // ...    a comment
`,
		define: func(flags *pflag.FlagSet) func([]string) error {
			var options gcsim.Options
			flags.IntVar(&options.Size, "size", 40, fmt.Sprintf("give the heap `N` cells, at most %d", gcsim.MaxSize))
			flags.BoolVarP(&options.Generations, "generations", "g", false, "divide the heap: old | eden | survivor | survivor")
			return func(args []string) error {
				if len(args) > 1 {
					return errors.New("gcsim takes at most one script")
				}
				script, _, err := openInput(append(args, "-")[0])
				if err != nil {
					return err
				}
				defer func() { _ = script.Close() }()
				return gcsim.Run(script, os.Stdout, options)
			}
		},
	}
}
