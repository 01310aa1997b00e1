package launch

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// mainClass loads the class that starts a program.
func mainClass(vm *boot.VM, t *rt.Thread, program Program) (*loader.Class, error) {
	var name string
	var err error
	if program.Mode == JarMode {
		name, err = readManifest(vm, t, program.Name)
	} else {
		name, err = decodeName(vm, t, program.Name)
	}
	if err != nil {
		return nil, err
	}
	if program.Mode == ModuleMode {
		return loadFromModule(t, name)
	}
	return loadMainClass(vm, t, name)
}

// decodeName turns the name of a main class into UTF-8.
func decodeName(vm *boot.VM, t *rt.Thread, name string) (string, error) {
	if !vm.Options.LocaleText {
		return name, nil
	}
	decoded, err := posix.Decode(t, name)
	if err != nil {
		return "", err
	}
	return decoded.Text(), nil
}

// loadFromModule leaves it to the class library. If the class is amiss, that prints why and ends the VM with status 1.
func loadFromModule(t *rt.Thread, target string) (*loader.Class, error) {
	const toStandardError, moduleMode = true, int32(3)
	class, err := t.HoldResult(t.CallStatic(launcherHelper, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;",
		toStandardError, moduleMode, target))
	if err != nil {
		return nil, err
	}
	return class.Mirrored(), nil
}

func loadMainClass(vm *boot.VM, t *rt.Thread, name string) (*loader.Class, error) {
	class, err := boot.FindClass(t, name)
	if err == nil {
		if err = t.Prepare(class); err == nil {
			return class, nil
		}
	}
	if class != nil {
		return nil, uninitializable(loader.Dotted(name), boot.TakeException(t, err))
	}
	failure := &Error{Problem: "Could not find or load main class " + loader.Dotted(name)}
	switch {
	case t.IsException(err, rt.ClassNotFoundException), t.IsException(err, loader.NoClassDefFoundError):
		failure.Remedy = remedyForMissing(vm, name)
	case t.IsException(err, loader.UnsupportedClassVersionError):
		failure.Problem = linkageProblem + loader.Dotted(name)
		failure.Remedy = fmt.Sprintf("The JDK in use is %s. Compile the class for it, or choose another with --java-home.",
			vm.Options.JavaHome)
	case t.IsException(err, loader.LinkageError):
		failure.Problem = linkageProblem + loader.Dotted(name)
		failure.Remedy = "Compile the class again for this JDK, or replace the file with a whole copy."
	default:
		failure.Remedy = "Check the jars on the class path: one may be damaged or wrongly signed."
	}
	linkage := t.IsException(err, loader.LinkageError)
	failure.Cause = boot.TakeException(t, err)
	for entry := range strings.SplitSeq(vm.ClassPath, ":") {
		if remedy := remedyForPath(t, entry); remedy != "" && !linkage {
			failure.Remedy = remedy
			break
		}
	}
	return nil, failure
}

func uninitializable(class string, cause error) error {
	return &Error{"Unable to initialize main class " + class, cause,
		"Put all that it needs on the class path, in the versions that it was compiled with."}
}

func remedyForMissing(vm *boot.VM, name string) string {
	switch {
	case strings.HasSuffix(name, ".class"):
		return "Give the name of the class, without .class."
	case strings.HasSuffix(name, ".java"):
		return "To run a source file, give a path that exists."
	case strings.HasSuffix(name, ".jar"):
		return "To run a jar, put -jar before it."
	}
	return fmt.Sprintf("Give the class's name with its package, "+
		"and check that the class path (%s) has it and all that it needs, in whole files.", cmp.Or(vm.ClassPath, "."))
}

// remedyForPath returns "" unless the class library cannot spell a path, or the folder that it is relative to.
func remedyForPath(t *rt.Thread, path string) string {
	if !filepath.IsAbs(path) {
		folder, _ := os.Getwd() // without one, the path alone is judged
		path = filepath.Join(folder, path)
	}
	encoding, err := boot.Property(t, "sun.jnu.encoding")
	switch {
	case err != nil:
		t.Catch(err)
	case strings.ContainsFunc(path, func(r rune) bool { return r > 0xFFFF }):
		return fmt.Sprintf("The class library cannot load classes from %s: "+
			"rename it without emoji or other characters beyond U+FFFF.", path)
	case !classfile.IsASCII(path) && encoding == "ANSI_X3.4-1968":
		return fmt.Sprintf("The locale allows only ASCII in file names, and so not %s: set LC_ALL=C.UTF-8.", path)
	}
	return ""
}
