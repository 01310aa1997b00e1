package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/pack"
	"github.com/spf13/pflag"
)

func packCommand() subcommand {
	return subcommand{
		name: "pack", synopsis: "[OPTIONS] JAR [JAR | FOLDER]... [-- ARGUMENTS]", summary: "make one executable that needs no JDK",
		help: `Packs an application with this VM, the JDK's modules that it needs, and its start-up cache.
The jars that a manifest's Class-Path names are packed too. With ARGUMENTS, or just --, the
program is run once, and the cache has its classes too.

  fastjvm pack app.jar -o app
  fastjvm pack --main-class com.example.Main --vm-option -Xmx1g classes 'lib/*' -o app -- --help
`,
		define: func(flags *pflag.FlagSet) func([]string) error {
			options := pack.Options{Report: os.Stderr}
			flags.StringVarP(&options.Output, "output", "o", "", "write to `FILE` (default: the first jar's name without .jar)")
			flags.StringVar(&options.MainClass, "main-class", "", "run `CLASS` (default: the first jar's Main-Class)")
			flags.StringArrayVar(&options.VMOptions, "vm-option", nil, "give each run an `OPTION` of java's, such as -Xmx1g")
			flags.StringSliceVar(&options.AddModules, "add-modules", nil, "pack these `MODULES` too, which the classes do not name")
			flags.StringSliceVar(&options.Modules, "modules", nil, "pack only these `MODULES`, and those that they require")
			flags.StringVar(&options.JavaHome, "java-home", "", "use the JDK in `DIR`")
			return func(args []string) error {
				if dash := flags.ArgsLenAtDash(); dash >= 0 {
					args, options.Training = args[:dash], args[dash:]
				}
				options.ClassPath = filepath.SplitList(boot.ExpandClassPath(args))
				if len(options.ClassPath) == 0 {
					return errors.New("pack takes a jar, as in: fastjvm pack app.jar -o app")
				}
				if options.Output == "" {
					options.Output = strings.TrimSuffix(filepath.Base(options.ClassPath[0]), ".jar")
				}
				return pack.Pack(options)
			}
		},
	}
}
