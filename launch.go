package fastjvm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const launcherHelper = "sun/launcher/LauncherHelper"

const linkageProblem = "LinkageError occurred while loading main class "

// LauncherModeProperty is set to "source" for RunSource, so that Modules.NativeAccess may name a module that is yet to be compiled.
const LauncherModeProperty = "sun.java.launcher.mode"

// A LaunchError says why a program could not be started.
type LaunchError struct {
	// Problem starts as java's message does, since scripts look for that.
	Problem string
	Cause   error // may be nil
	Remedy  string
}

func (e *LaunchError) Error() string {
	if e.Cause == nil {
		return e.Problem + "\n" + e.Remedy
	}
	lead := "Caused by: "
	if strings.HasPrefix(e.Problem, linkageProblem) {
		lead = "\t"
	}
	return fmt.Sprintf("%s\n%s%v\n%s", e.Problem, lead, e.Cause, e.Remedy)
}

func (e *LaunchError) Unwrap() error { return e.Cause }

// RunMain runs the main method of a class as java does, and returns the exit status once the VM has
// ended: after the last thread that is not a daemon, or at System.exit. If ctx ends first, the VM halts.
// A *LaunchError means that the program could not be started. To call a main method and keep the VM, use [Class.Call].
func (vm *VM) RunMain(ctx context.Context, class string, args ...string) (status int, err error) {
	return vm.run(ctx, args, func(t *rt.Thread) (*loader.Class, error) {
		name, err := vm.decodeName(t, class)
		if err != nil {
			return nil, err
		}
		return vm.loadMainClass(t, name)
	})
}

// decodeName turns the name of a main class into UTF-8.
func (vm *VM) decodeName(t *rt.Thread, name string) (string, error) {
	if !vm.config.LocaleText {
		return name, nil
	}
	decoded, err := posix.Decode(t, name)
	if err != nil {
		return "", err
	}
	return decoded.Text(), nil
}

// RunJar is RunMain for the class that a jar's manifest names. The jar must be on the class path.
func (vm *VM) RunJar(ctx context.Context, jar string, args ...string) (status int, err error) {
	return vm.run(ctx, args, func(t *rt.Thread) (*loader.Class, error) {
		name, err := readManifest(t, jar)
		if err != nil {
			return nil, err
		}
		return vm.loadMainClass(t, name)
	})
}

// RunModule is RunMain for "module/class", or for the main class that "module" declares. The module must be in the
// boot layer, as Modules.Main is. If the class is amiss, the class library prints why and the status is 1.
func (vm *VM) RunModule(ctx context.Context, target string, args ...string) (status int, err error) {
	return vm.run(ctx, args, func(t *rt.Thread) (*loader.Class, error) {
		const toStandardError, moduleMode = true, int32(3)
		target, err := vm.decodeName(t, target)
		if err != nil {
			return nil, err
		}
		class, err := t.HoldResult(t.CallStatic(launcherHelper, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;",
			toStandardError, moduleMode, target))
		if err != nil {
			return nil, err
		}
		return class.Mirrored(), nil
	})
}

// RunSource is RunMain for a source file, which the JDK's compiler compiles in memory.
func (vm *VM) RunSource(ctx context.Context, file string, args ...string) (status int, err error) {
	const module, launchers = "jdk.compiler", "com/sun/tools/javac/launcher/"
	// A class library that knows the property has removed it by now.
	if _, err := vm.report("java/lang/System", "clearProperty", "(Ljava/lang/String;)Ljava/lang/String;", LauncherModeProperty); err != nil {
		return 1, err
	}
	for _, class := range []string{launchers + "SourceLauncher", launchers + "Main"} {
		if _, found, _ := vm.runtime.Image.Find(module, class+".class"); found {
			return vm.RunModule(ctx, module+"/"+loader.Dotted(class), append([]string{file}, args...)...)
		}
	}
	return 1, &LaunchError{Problem: fmt.Sprintf("Cannot run %s: the Java runtime in %s has no compiler (module %s)", file, vm.config.JavaHome, module),
		Remedy: "Compile it elsewhere and give the class, or choose a full JDK with --java-home."}
}

func (vm *VM) run(ctx context.Context, args []string, mainClass func(*rt.Thread) (*loader.Class, error)) (int, error) {
	if vm.runtime.Life().Err() != nil {
		return 1, vm.ending()
	}
	unwatch := context.AfterFunc(ctx, func() { vm.runtime.Halt(1) })
	err := vm.onMainThread(func(t *rt.Thread) error {
		class, err := mainClass(t)
		if err != nil {
			return err
		}
		main, err := findMain(t, class)
		if err != nil {
			return err
		}
		if !vm.config.DryRun {
			err = callMain(t, class, main, args)
		}
		endWith(t, err)
		return nil
	})
	switch cancelled := !unwatch(); {
	case vm.fault() != nil:
		return FaultStatus, vm.fault()
	case cancelled:
		return 1, ctx.Err()
	case vm.closed.Load():
		return 1, ErrClosed
	case err != nil:
		return 1, err
	}
	return vm.runtime.ExitStatus(), nil
}

func (vm *VM) loadMainClass(t *rt.Thread, name string) (*loader.Class, error) {
	class, err := findClass(t, name)
	if err == nil {
		if err = t.Prepare(class); err == nil {
			return class, nil
		}
	}
	if class != nil {
		return nil, uninitializable(loader.Dotted(name), takeException(t, err))
	}
	failure := &LaunchError{Problem: "Could not find or load main class " + loader.Dotted(name)}
	switch {
	case t.IsException(err, rt.ClassNotFoundException), t.IsException(err, loader.NoClassDefFoundError):
		failure.Remedy = vm.remedyForMissing(name)
	case t.IsException(err, loader.UnsupportedClassVersionError):
		failure.Problem = linkageProblem + loader.Dotted(name)
		failure.Remedy = fmt.Sprintf("The JDK in use is %s. Compile the class for it, or choose another with --java-home.", vm.config.JavaHome)
	case t.IsException(err, loader.LinkageError):
		failure.Problem = linkageProblem + loader.Dotted(name)
		failure.Remedy = "Compile the class again for this JDK, or replace the file with a whole copy."
	default:
		failure.Remedy = "Check the jars on the class path: one may be damaged or wrongly signed."
	}
	linkage := t.IsException(err, loader.LinkageError)
	failure.Cause = takeException(t, err)
	for entry := range strings.SplitSeq(vm.classPath, ":") {
		if remedy := remedyForPath(t, entry); remedy != "" && !linkage {
			failure.Remedy = remedy
			break
		}
	}
	return nil, failure
}

func uninitializable(class string, cause error) error {
	return &LaunchError{"Unable to initialize main class " + class, cause,
		"Put all that it needs on the class path, in the versions that it was compiled with."}
}

func (vm *VM) remedyForMissing(name string) string {
	switch {
	case strings.HasSuffix(name, ".class"):
		return "Give the name of the class, without .class."
	case strings.HasSuffix(name, ".java"):
		return "To run a source file, give a path that exists."
	case strings.HasSuffix(name, ".jar"):
		return "To run a jar, put -jar before it."
	}
	return fmt.Sprintf("Give the class's name with its package, and check that the class path (%s) has it and all that it needs, in whole files.",
		cmp.Or(vm.classPath, "."))
}

// endWith ends the main thread, waits for the others, runs the shutdown hooks and halts the VM (JLS §12.8).
func endWith(t *rt.Thread, uncaught error) {
	status := 0
	if uncaught != nil {
		status = 1
	}
	group := t.HoldCell(t.VM.MainGroup)
	t.Finish(uncaught)
	err := t.Attach(group, "DestroyJavaVM", false)
	t.AwaitOtherThreads()
	// That takes memory, which the other threads may have given up by now. Nobody is left to hear of another failure.
	if err != nil {
		t.Catch(err)
		err = t.Attach(group, "DestroyJavaVM", false)
	}
	if err == nil {
		_, _ = t.CallStatic("java/lang/Shutdown", "shutdown", "()V")
	}
	t.Halt(status)
}

// remedyForPath returns "" unless the class library cannot spell a path, or the folder that it is relative to.
func remedyForPath(t *rt.Thread, path string) string {
	if !filepath.IsAbs(path) {
		folder, _ := os.Getwd() // without one, the path alone is judged
		path = filepath.Join(folder, path)
	}
	encoding, err := t.HoldResult(t.CallStatic("java/lang/System", "getProperty", "(Ljava/lang/String;)Ljava/lang/String;", "sun.jnu.encoding"))
	switch {
	case err != nil:
		t.Catch(err)
	case strings.ContainsFunc(path, func(r rune) bool { return r > 0xFFFF }):
		return fmt.Sprintf("The class library cannot load classes from %s: rename it without emoji or other characters beyond U+FFFF.", path)
	case !classfile.IsASCII(path) && encoding.Text() == "ANSI_X3.4-1968":
		return fmt.Sprintf("The locale allows only ASCII in file names, and so not %s: set LC_ALL=C.UTF-8.", path)
	}
	return ""
}
