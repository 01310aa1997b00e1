package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/launch"
	"github.com/fastjvm/fastjvm/internal/vmflag"
	"github.com/fastjvm/fastjvm/loader"
)

// The stack sizes that java accepts.
const minStack, maxStack = 136 << 10, 1 << 30

// inertOptions are accepted and ignored, since they cannot change the meaning of a program.
const inertOptions = "-Xmixed -Xcomp -Xnoclassgc -Xcheck:jni -Xdebug -Xnoagent -Xfuture " +
	"-Xprof -native -checksource -cs -noasyncgc"

// configureVM applies the VM's options, from the weakest source to the strongest.
func (c *command) configureVM() error {
	first, firstErr := variableOptions("JAVA_TOOL_OPTIONS")
	written, writtenErr := expandOptions(c.vmOptions, "")
	last, lastErr := variableOptions("_JAVA_OPTIONS")
	if err := cmp.Or(firstErr, writtenErr, lastErr); err != nil {
		return err
	}
	stored, err := c.imageOptions(slices.Concat(first, written, last))
	if err != nil {
		return err
	}
	if err := c.applySettingsFile(slices.Concat(stored, first, written, last)); err != nil {
		return err
	}
	if err := c.applyAll(slices.Concat(stored, first)); err != nil {
		return err
	}
	properties := c.config.Properties
	if c.config.ClassPath != nil {
		delete(properties, "java.class.path")
	}
	if err := c.applyAll(written); err != nil {
		return err
	}
	properties["sun.java.launcher"] = "SUN_STANDARD"
	if c.program != "" {
		properties["sun.java.command"] = strings.Join(append([]string{c.program}, c.args...), " ")
	}
	if err := c.applyAll(last); err != nil {
		return err
	}
	c.config.Tiers.Census = c.census != ""
	c.config.Cache.Path = cachePath(c.config.Cache.Path)
	if c.mode != launch.SourceMode { // every source file needs the compiler
		c.config.Application = c.program
	}
	if c.isUncached {
		c.config.Cache.Path, c.config.Cache.Packed = "", nil
	}
	c.config.OnOutOfMemory = c.outOfMemory.perform
	switch stack := c.config.StackSize; {
	case c.unrecognized != nil && !c.ignoreUnrecognized:
		return c.unrecognized
	case stack != 0 && (stack < minStack || stack > maxStack):
		return fmt.Errorf("invalid thread stack size of %d bytes; give -Xss between %dk and %dg", stack, minStack>>10, maxStack>>30)
	case c.config.Trace.Filter != nil && c.config.Trace.To == nil:
		return errors.New("--trace-filter needs --trace calls or --trace bytecode")
	case c.config.Heap.Stress < 0:
		return errors.New("--gc-stress is negative; give a number of allocations, such as 1000")
	}
	c.compileCommands.Apply(&c.config.Tiers.Compiler, os.Stdout)
	return nil
}

// An unrecognizedError is about an option that -XX:+IgnoreUnrecognizedVMOptions excuses.
type unrecognizedError string

func (e unrecognizedError) Error() string { return string(e) }

func (c *command) applyAll(options []vmOption) error {
	for _, option := range options {
		var err error
		if name, _, _ := strings.Cut(option.text, "="); c.ownFlag(name) != nil {
			// These stay out of InputArguments, which programs hand on to a child java.
			if err = c.flags.Parse([]string{option.text}); err != nil {
				err = fmt.Errorf("%w; see fastjvm --help", err)
			}
		} else {
			if name != "-Djava.class.path" {
				c.config.InputArguments = append(c.config.InputArguments, option.text)
			}
			err = c.apply(option.text)
		}
		if err := c.excuse(err, option.origin); err != nil {
			return err
		}
	}
	return nil
}

// excuse adds an option's origin to its error, and puts off one that IgnoreUnrecognizedVMOptions may yet excuse.
func (c *command) excuse(err error, origin string) error {
	if err == nil {
		return nil
	}
	err = fmt.Errorf("%w%s", err, origin)
	if _, excusable := errors.AsType[unrecognizedError](err); !excusable {
		return err
	}
	c.unrecognized = cmp.Or(c.unrecognized, err)
	return nil
}

// applySettingsFile applies the file of the last -XX:Flags option. As on HotSpot, every other option overrides it.
func (c *command) applySettingsFile(options []vmOption) error {
	for _, option := range slices.Backward(options) {
		path, isFile := strings.CutPrefix(option.text, settingsFilePrefix)
		if !isFile {
			continue
		}
		settings, err := fileSettings(path)
		for _, setting := range settings {
			c.config.InputArguments = append(c.config.InputArguments, setting)
			err = cmp.Or(err, c.excuse(c.setFlag(setting), " (in "+path+")"))
		}
		return err
	}
	return nil
}

// apply applies one of the options that java passes on to its VM.
func (c *command) apply(option string) (err error) {
	config := &c.config
	name, value, _ := strings.Cut(option, ":")
	has := func(prefix string) bool { return strings.HasPrefix(option, prefix) }
	switch {
	case has("-D"):
		err = setProperty(config.Properties, option)
	case has(settingsFilePrefix): // it has been read
	case has("-XX:"):
		err = c.setFlag(value)
	case name == "-ea", name == "-enableassertions":
		config.SetAssertions(value, true)
	case name == "-da", name == "-disableassertions":
		config.SetAssertions(value, false)
	case option == "-esa", option == "-enablesystemassertions":
		config.Assertions.System = true
	case option == "-dsa", option == "-disablesystemassertions":
		config.Assertions.System = false
	case option == "-Xshare:off", option == "-Xshare:auto", option == "-Xshare:on":
		c.isUncached = value == "off"
	case option == "--enable-preview":
		config.EnablePreview = true
	case has("--finalization="):
		var choice string
		choice, err = choiceOf(option, "enabled", "disabled")
		config.NoFinalization = choice == "disabled"
	case has("--illegal-native-access="):
		config.Modules.IllegalNativeAccess, err = choiceOf(option, "allow", "warn", "deny")
	case has("--sun-misc-unsafe-memory-access="):
		config.Properties["sun.misc.unsafe.memory.access"], err = choiceOf(option, "allow", "warn", "debug", "deny")
	case has("-Xbootclasspath/a:"):
		config.BootClassPath = append(config.BootClassPath, filepath.SplitList(value)...)
	case option == "-Xverify:all", option == "-Xverify":
		err = errors.Join(c.setFlag("+"+verifyLocal), c.setFlag("+"+verifyRemote))
	case option == "-Xverify:remote":
		err = errors.Join(c.setFlag("-"+verifyLocal), c.setFlag("+"+verifyRemote))
	case option == "-Xverify:none":
		err = errors.Join(c.setFlag("-"+verifyLocal), c.setFlag("-"+verifyRemote))
	case option == "-Xint":
		config.Engine = boot.Naive
	case option == "-Xrs", option == "-Xbatch":
		err = c.setFlag(vmflag.SettingsOf(option)[0])
	case has("-Xminf"), has("-Xmaxf"):
		if c.setFlag(vmflag.SettingsOf(option)[0]) != nil {
			err = fmt.Errorf("invalid share of free heap %s; give a fraction from 0 to 1, as in %.6s0.4", option, option)
		}
	case has("-Xmaxjitcodesize"):
		err = c.setFlag(vmflag.SettingsOf(option)[0])
	case name == "-Xlog", name == "-Xloggc", name == "-verbose":
		err = c.selectLog(option)
	case has("-Xms"):
		config.Heap.InitialSize, err = sizeOption(option, "initial heap size", 0)
	case has("-Xmx"):
		config.Heap.MaxSize, err = sizeOption(option, "maximum heap size", 1)
	case has("-Xmn"):
		config.Heap.MinNursery, config.Heap.MaxNursery = 0, 0 // the last option wins
		config.Heap.NurserySize, err = sizeOption(option, "young generation size", 1)
	case has("-Xss"):
		config.StackSize, err = sizeOption(option, "thread stack size", 0)
	case has("-javaagent:"):
		config.Agents = append(config.Agents, value)
	case has("-agentlib:instrument="):
		config.Agents = append(config.Agents, strings.TrimPrefix(value, "instrument="))
	case has("-agentlib:"), has("-agentpath:"), has("-Xrun"):
		err = fmt.Errorf("%s asks for a native agent or a debugger, which fastjvm cannot run; leave it out (-javaagent works)", option)
	case has("-Xbootclasspath:"), has("-Xbootclasspath/p:"):
		err = fmt.Errorf("%s is no longer a supported option; use --patch-module or -Xbootclasspath/a", name)
	case has("--illegal-access="):
		warn("Ignoring option %s; support was removed in 17.0", option)
	case !applyModuleOption(&config.Modules, option) && !slices.Contains(strings.Fields(inertOptions), option):
		err = unrecognizedError("Unrecognized option: " + option + "; fastjvm --help lists the options")
	}
	return err
}

// choiceOf returns the value of an option such as --finalization=disabled.
func choiceOf(option string, choices ...string) (string, error) {
	name, value, _ := strings.Cut(option, "=")
	if !slices.Contains(choices, value) {
		return "", fmt.Errorf("%s '%s'; give one of %s", "Value specified to "+name+" not recognized:", value, strings.Join(choices, ", "))
	}
	return value, nil
}

const verifyLocal, verifyRemote = "BytecodeVerificationLocal", "BytecodeVerificationRemote"

// chooseVerification follows HotSpot, which will not verify the JDK's classes and spare the others.
func (c *command) chooseVerification() {
	switch {
	case c.verifiesLocal:
		c.config.Verification = loader.VerifyAll
	case c.trustsRemote:
		c.config.Verification = loader.VerifyNone
	default:
		c.config.Verification = loader.VerifyRemote
	}
}

func warn(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "fastjvm warning: "+format+"\n", args...)
}

func setProperty(properties map[string]string, option string) error {
	key, value, _ := strings.Cut(option[len("-D"):], "=")
	switch {
	case boot.IsModuleProperty(key):
		warn("Ignoring %s, since only the module options may set that property", option)
	case key == "java.ext.dirs" && value != "", key == "java.endorsed.dirs" && value != "":
		return fmt.Errorf("%s is not supported; use -cp or --upgrade-module-path", option)
	default:
		properties[key] = value
	}
	return nil
}

// applyModuleOption reports whether the option is one.
func applyModuleOption(modules *boot.Modules, option string) bool {
	name, value, hasValue := strings.Cut(option, "=")
	if !hasValue {
		return false
	}
	switch name {
	case "--module-path":
		modules.Path = filepath.SplitList(value)
	case "--upgrade-module-path":
		modules.UpgradePath = filepath.SplitList(value)
	case "--limit-modules":
		modules.Limit = strings.Split(value, ",")
	case "--add-modules":
		modules.Add = append(modules.Add, value)
	case "--add-reads":
		modules.Reads = append(modules.Reads, value)
	case "--add-exports":
		modules.Exports = append(modules.Exports, value)
	case "--add-opens":
		modules.Opens = append(modules.Opens, value)
	case "--patch-module":
		modules.Patches = append(modules.Patches, value)
	case "--enable-native-access":
		modules.NativeAccess = append(modules.NativeAccess, value)
	default:
		return false
	}
	return true
}
