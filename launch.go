package fastjvm

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const launcherHelper = "sun/launcher/LauncherHelper"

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
	return fmt.Sprintf("%s\nCaused by: %v\n%s", e.Problem, e.Cause, e.Remedy)
}

func (e *LaunchError) Unwrap() error { return e.Cause }

// RunMain runs the main method of a class as java does, and returns the exit status once the VM has
// ended: after the last thread that is not a daemon, or at System.exit. An error means that the
// program could not be started, unless it is a *FaultError.
func (vm *VM) RunMain(class string, args ...string) (status int, err error) {
	return vm.run(args, func(t *rt.Thread) (*loader.Class, error) { return vm.loadMainClass(t, class) })
}

// RunJar is RunMain for the class that a jar's manifest names. The jar must be on the class path.
func (vm *VM) RunJar(jar string, args ...string) (status int, err error) {
	return vm.run(args, func(t *rt.Thread) (*loader.Class, error) {
		name, err := readManifest(t, jar)
		if err != nil {
			return nil, err
		}
		return vm.loadMainClass(t, name)
	})
}

// RunModule is RunMain for "module/class", or for the main class that "module" declares. The module must be in the
// boot layer, as Modules.Main is. If the class is amiss, the class library prints why and the status is 1.
func (vm *VM) RunModule(target string, args ...string) (status int, err error) {
	return vm.run(args, func(t *rt.Thread) (*loader.Class, error) {
		const toStandardError, moduleMode = true, int32(3)
		class, err := t.HoldResult(t.CallStatic(launcherHelper, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;",
			toStandardError, moduleMode, target))
		if err != nil {
			return nil, err
		}
		return class.Mirrored(), nil
	})
}

func (vm *VM) run(args []string, mainClass func(*rt.Thread) (*loader.Class, error)) (int, error) {
	err := vm.onMainThread(func(t *rt.Thread) error {
		class, err := mainClass(t)
		if err != nil {
			return err
		}
		main, err := findMain(class)
		if err != nil {
			return err
		}
		if !vm.config.DryRun {
			err = callMain(t, class, main, args)
		}
		endWith(t, err)
		return nil
	})
	if fault := vm.fault(); fault != nil {
		return FaultStatus, fault
	} else if err != nil {
		return 1, err
	}
	return vm.runtime.ExitStatus(), nil
}

func (vm *VM) loadMainClass(t *rt.Thread, name string) (*loader.Class, error) {
	system, err := t.HoldResult(t.CallStatic("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;"))
	if err != nil {
		return nil, err
	}
	l, err := t.LoaderOf(system)
	if err != nil {
		return nil, err
	}
	class, err := t.FindClass(l, classfile.EncodeText(classfile.DecodeText(loader.Slashed(name))))
	if err == nil {
		if err = t.Prepare(class); err == nil {
			return class, nil
		}
	}
	failure := &LaunchError{Problem: "Could not find or load main class " + loader.Dotted(name)}
	switch {
	case class != nil:
		failure.Problem = "Unable to initialize main class " + loader.Dotted(name)
		failure.Remedy = "Put all that it needs on the class path, in the versions that it was compiled with."
	case t.IsException(err, rt.ClassNotFoundException), t.IsException(err, loader.NoClassDefFoundError):
		failure.Remedy = vm.remedyForMissing(name)
	case t.IsException(err, loader.LinkageError):
		failure.Problem = "LinkageError occurred while loading main class " + loader.Dotted(name)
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

func findMain(class *loader.Class) (*loader.Method, error) {
	main, problem := class.LookupMethod("main", "([Ljava/lang/String;)V"), ""
	switch {
	case main == nil || !main.Flags.Has(classfile.Public):
		problem = "not found"
	case !main.IsStatic():
		problem = "is not static"
	default:
		return main, nil
	}
	return nil, &LaunchError{Problem: fmt.Sprintf("Main method %s in class %v", problem, class),
		Remedy: "Define it as: public static void main(String[] args)"}
}

func callMain(t *rt.Thread, class *loader.Class, main *loader.Method, args []string) error {
	array, err := rt.MapToArray(t, t.VM.Known.String, args, func(arg string) (rt.Handle, error) { return platformString(t, arg) })
	if err != nil {
		return err
	}
	// The method may be inherited, and the class that was named is initialised all the same (JVMS §5.2).
	if err := t.Initialize(class); err != nil {
		return err
	}
	_, err = t.Call(main, array)
	return err
}

// platformString decodes an argument as the locale says.
func platformString(t *rt.Thread, text string) (rt.Handle, error) {
	if classfile.IsASCII(text) {
		return t.NewString(text)
	}
	bytes, err := t.NewBytes([]byte(text))
	if err != nil {
		return rt.Handle{}, err
	}
	return t.HoldResult(t.CallStatic(launcherHelper, "makePlatformString", "(Z[B)Ljava/lang/String;", true, bytes))
}

// endWith ends the main thread, waits for the others, runs the shutdown hooks and halts the VM (JLS §12.8).
func endWith(t *rt.Thread, uncaught error) {
	status := 0
	if uncaught != nil {
		status = 1
	}
	group := t.Hold(t.Object()).Get("group")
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
