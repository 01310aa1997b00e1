package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/launch"
	"github.com/fastjvm/fastjvm/internal/pack"
	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/internal/vmflag"
)

// A command is what the command line and the environment ask for.
//
// It is read in java's two stages. The launcher, in this file, finds the program and gathers the
// VM's options as single words; vmoptions.go applies those, between the ones from the environment.
type command struct {
	config boot.Options
	// flags are fastjvm's own options.
	flags *pflag.FlagSet

	// program is the main class, the jar or the module, and args are its arguments.
	program string
	mode    launch.Mode
	dryRun  bool
	args    []string

	vmOptions []string
	// unrecognized is the first option that the VM does not know, which counts unless ignoreUnrecognized is set in the end.
	unrecognized       error
	ignoreUnrecognized bool
	outOfMemory        outOfMemoryActions
	tools              toolOptions
	logs               logOptions
	profiles           profileOptions
	compileCommands    tier.Commands

	// flagValues are the -XX flags that were given.
	flagValues                       map[string]vmflag.Value
	printFlags, printConcurrentLocks bool
	verifiesLocal, trustsRemote      bool

	isUncached bool
	// census is the file of --census.
	census string

	// help, extraHelp and version are where to print those, or nil.
	help, extraHelp, version *os.File
	logHelp                  bool
	// showSettings is the -XshowSettings option.
	showSettings string
	// report, if not nil, is done instead of running a program.
	report func(*boot.VM) (status int, err error)
	// final is set by an option after which java reads no more.
	final bool
}

// parseCommand is given the application that is packed with this executable, or nil.
func parseCommand(args []string, packed *pack.Application) (*command, error) {
	c := &command{logs: logOptions{outputs: noLogs()}, flagValues: map[string]vmflag.Value{}}
	c.config = boot.Options{Properties: map[string]string{}, Signals: &processSignals{}, LocaleText: true}
	c.config.OwnsStreams = true
	if path, isSet := os.LookupEnv("CLASSPATH"); isSet {
		c.setClassPath(path)
	}
	c.defineFlags()
	if err := c.parseOwnVariable(); err != nil {
		return nil, err
	}
	words := &arguments{}
	if err := c.parseLauncherVariable(words); err != nil {
		return nil, err
	}
	words.written = args
	if err := c.parseOptions(words); err != nil {
		return nil, err
	}
	if err := c.settleProgram(words.rest()); err != nil {
		return nil, err
	}
	if packed != nil {
		c.config.JDK, c.config.Mounts, c.config.ClassPath = packed.JDK, packed.Mounts, packed.ClassPath
		c.config.Cache.Packed = packed.CacheFile
	}
	return c, c.configureVM()
}

// parseLauncherVariable reads the options that go before the command line's. They may not say what to run.
func (c *command) parseLauncherVariable(words *arguments) (err error) {
	const variable = "JDK_JAVA_OPTIONS"
	if words.written, err = pickUp("NOTE: ", variable); err != nil {
		return err
	}
	if err := c.parseOptions(words); err != nil {
		return fmt.Errorf("%w (in environment variable %s)", err, variable)
	}
	if c.program != "" || c.mode == launch.JarMode || c.final || c.dryRun {
		return fmt.Errorf("environment variable %s may not name a program or hold -jar, -m, --dry-run, --help or --version", variable)
	}
	return nil
}

// parseOptions reads up to and including the program.
func (c *command) parseOptions(words *arguments) error {
	for !c.final && c.mode != launch.ModuleMode {
		word, ok, err := words.next()
		if !ok {
			return err
		}
		if !strings.HasPrefix(word, "-") {
			c.program = word
			return nil
		}
		if err := c.parseOption(word, words); err != nil {
			return err
		}
	}
	return nil
}

// valueOf describes the value that an option takes, with the option's long name. It is empty for the others.
func valueOf(option string) (long, value string) {
	switch option {
	case "-cp", "-classpath", "--class-path":
		return "--class-path", "a class path, such as classes:lib/app.jar"
	case "-p", "--module-path":
		return "--module-path", "a module path, such as mods:lib/app.jar"
	case "--upgrade-module-path":
		return option, "a module path, such as mods:lib/app.jar"
	case "-m", "--module":
		return "--module", "a module, such as app or app/com.example.Main"
	case "-d", "--describe-module":
		return "--describe-module", "a module, such as java.base"
	case "--add-modules", "--limit-modules", "--enable-native-access":
		return option, "modules, such as java.sql,java.xml"
	case "--add-opens", "--add-exports":
		return option, "a package and modules, such as java.base/java.lang=ALL-UNNAMED"
	case "--add-reads":
		return option, "modules, such as app=java.sql"
	case "--patch-module":
		return option, "a module and a path, such as app=classes"
	case "--source":
		return option, "a version of the language, such as 17"
	}
	return "", ""
}

// parseOption applies an option, and takes its value if that is the next word.
func (c *command) parseOption(option string, words *arguments) (err error) {
	name, value, hasValue := option, "", false
	if strings.HasPrefix(option, "--") {
		name, value, hasValue = strings.Cut(option, "=")
	}
	long, wanted := valueOf(name)
	own := c.ownFlag(name)
	takesValue := wanted != "" || own != nil && own.NoOptDefVal == ""
	if !takesValue {
		words.literal = words.literal || option == "--disable-@files"
		c.parsePlainOption(option)
		return nil
	}
	if !hasValue {
		if value, hasValue, err = words.next(); err != nil {
			return err
		}
		hasValue = hasValue && (wanted == "" || !strings.HasPrefix(value, "-"))
	}
	switch {
	case wanted == "" && !hasValue:
		return fmt.Errorf("%s needs an argument; see fastjvm --help", name)
	case wanted == "":
		c.vmOptions = append(c.vmOptions, name+"="+value)
	case !hasValue || value == "" && long != "--class-path":
		return fmt.Errorf("%s requires %s", name, wanted)
	default:
		return c.parseValueOption(long, value)
	}
	return nil
}

// ownFlag returns the option of fastjvm's own that is written as name, or nil.
func (c *command) ownFlag(name string) *pflag.Flag {
	if long, isLong := strings.CutPrefix(name, "--"); isLong {
		return c.flags.Lookup(long)
	}
	return nil
}

func (c *command) parseValueOption(option, value string) error {
	switch option {
	case "--class-path":
		c.setClassPath(value)
	case "--module":
		if c.mode == launch.SourceMode {
			return errors.New("--source runs a file, so it cannot be used with --module")
		}
		c.mode, c.program = launch.ModuleMode, value
		c.config.Modules.Main, _, _ = strings.Cut(value, "/")
	case "--source":
		c.mode = launch.SourceMode
		c.vmOptions = append(c.vmOptions, "-Djdk.internal.javac.source="+value)
	case "--describe-module":
		c.report = func(vm *boot.VM) (int, error) { return launch.DescribeModule(vm, value) }
	default:
		c.vmOptions = append(c.vmOptions, option+"="+value)
	}
	return nil
}

// parsePlainOption applies an option of one word. As in java, the forms with one hyphen print to standard error.
func (c *command) parsePlainOption(option string) {
	switch option {
	case "-jar":
		c.mode = launch.JarMode
	case "-help", "-h", "-?":
		c.help, c.final = os.Stderr, true
	case "--help":
		c.help, c.final = os.Stdout, true
	case "-X":
		c.extraHelp, c.final = os.Stderr, true
	case "--help-extra":
		c.extraHelp, c.final = os.Stdout, true
	case "-version", "-showversion":
		c.version, c.final = os.Stderr, option == "-version"
	case "--version", "--show-version":
		c.version, c.final = os.Stdout, option == "--version"
	case "-fullversion", "--full-version":
		c.final = true
		c.report = func(vm *boot.VM) (int, error) { return 0, printFullVersion(vm, option) }
	case "-Xinternalversion":
		c.final, c.report = true, printInternalVersion
	case "-Xshare:dump": // images for containers are built with it
		c.final = true
		c.report = func(vm *boot.VM) (int, error) { return 0, dumpSnapshot(vm) }
	case "--dry-run":
		c.dryRun = true
	case "--list-modules":
		c.report = launch.ListModules
	case "--validate-modules": // the class library does it while it starts
		c.config.Properties["jdk.module.validation"] = "true"
		c.report = func(*boot.VM) (int, error) { return 0, nil }
	case "--show-module-resolution":
		c.config.Properties["jdk.module.showModuleResolution"] = "true"
	case "-Xdiag":
		c.config.Properties["sun.java.launcher.diag"] = "true"
	case "-server", "-client", "--disable-@files":
	default:
		if name, _, _ := strings.Cut(option, ":"); name == "-XshowSettings" {
			c.showSettings = option
		} else if name != "-splash" {
			c.vmOptions = append(c.vmOptions, modernized(option))
		}
	}
}

// modernized returns today's spelling of an option.
func modernized(option string) string {
	switch option {
	case "-noverify":
		return "-Xverify:none"
	case "-verify":
		return "-Xverify:all"
	case "-verifyremote":
		return "-Xverify:remote"
	case "-verbosegc":
		return "-verbose:gc"
	}
	for _, old := range []string{"-ms", "-mx", "-ss", "-noclassgc", "-debug"} {
		if strings.HasPrefix(option, old) {
			return "-X" + option[1:]
		}
	}
	return option
}

// setClassPath overrides an earlier -Djava.class.path too.
func (c *command) setClassPath(path string) {
	c.config.ClassPath = strings.Split(path, string(filepath.ListSeparator))
	c.vmOptions = slices.DeleteFunc(c.vmOptions, func(option string) bool { return strings.HasPrefix(option, "-Djava.class.path=") })
}

// settleProgram derives what follows from the kind of program.
func (c *command) settleProgram(args []string) error {
	if c.final {
		return nil
	}
	c.args = args
	if c.mode == launch.ClassMode && c.program != "" {
		if c.config.ClassPath == nil {
			c.config.ClassPath = []string{"."}
		}
		if strings.HasSuffix(c.program, ".java") && exists(c.program) {
			c.mode = launch.SourceMode
		}
	}
	switch {
	case c.mode == launch.JarMode && c.program == "":
		return errors.New("-jar requires a jar file, as in: fastjvm -jar app.jar")
	case c.mode == launch.SourceMode && c.program == "":
		return errors.New("--source requires a source file, as in: fastjvm --source 17 Hello.java")
	case c.mode == launch.JarMode:
		c.setClassPath(c.program)
	case c.mode == launch.SourceMode:
		c.vmOptions = append(c.vmOptions, "--add-modules=ALL-DEFAULT")
		c.config.Properties[launch.ModeProperty] = "source"
	}
	return nil
}

// needsVM reports whether there is anything to run or to report.
func (c *command) needsVM() bool {
	return c.program != "" || c.version != nil || c.report != nil || c.showSettings != "" || c.printFlags
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
