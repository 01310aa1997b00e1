package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/fastjvm/fastjvm/internal/launch"
	"github.com/spf13/pflag"
)

// disasmCommand takes java's spellings of the class path, which pflag would read as runs of one-letter options.
func disasmCommand() subcommand {
	plain := plainDisasmCommand()
	return subcommand{name: plain.name, summary: plain.summary, runRaw: func(args []string) error {
		for i, arg := range args {
			if arg == "-cp" || arg == "-classpath" {
				args[i] = "--class-path"
			}
		}
		return plain.run(args)
	}}
}

func plainDisasmCommand() subcommand {
	return subcommand{
		name: "disasm", synopsis: "[OPTIONS] CLASS[.method]...", summary: "list a class's bytecode, and the closures that it becomes",
		help: `Lists bytecode as javap -c -p does. CLASS is a class of the JDK or of the class path, or a
.class file. None of its code is run.

  fastjvm disasm java.util.HashMap.put
  fastjvm disasm --threaded -cp out com.example.Main
`,
		define: func(flags *pflag.FlagSet) func([]string) error {
			var listing launch.Listing
			flags.BoolVarP(&listing.Verbose, "verbose", "v", false, "add the constant pool, and each method's stack size and locals")
			flags.BoolVar(&listing.Threaded, "threaded", false, "set the closures beside the bytecodes that each one covers")
			classPath := flags.String("class-path", "",
				"or -cp: the `PATH` of folders, jars and DIR/* (default: CLASSPATH, then the current folder)")
			flags.StringVar(&listing.JavaHome, "java-home", "", "use the JDK in `DIR`")
			return func(names []string) error {
				if len(names) == 0 {
					return errors.New("disasm takes a class, as in: fastjvm disasm java.util.HashMap.put")
				}
				if !flags.Changed("class-path") {
					*classPath = os.Getenv("CLASSPATH")
				}
				listing.ClassPath = filepath.SplitList(*classPath)
				for _, name := range names {
					text, err := launch.Disassemble(name, listing)
					if err != nil {
						return err
					}
					if _, err := fmt.Print(text); err != nil {
						return err
					}
				}
				return nil
			}
		},
	}
}
