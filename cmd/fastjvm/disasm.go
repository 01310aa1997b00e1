package main

import (
	"errors"
	"fmt"

	"github.com/fastjvm/fastjvm/internal/launch"
	"github.com/spf13/pflag"
)

func disasmCommand() subcommand {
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
			classPath := defineClassPath(flags)
			flags.StringVar(&listing.JavaHome, "java-home", "", "use the JDK in `DIR`")
			return func(names []string) error {
				if len(names) == 0 {
					return errors.New("disasm takes a class, as in: fastjvm disasm java.util.HashMap.put")
				}
				listing.ClassPath = classPath()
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
