package boot

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/loader/jdk"
)

// systemProperties returns the properties that come from the VM. The class library adds those of the platform and its own.
func systemProperties(options Options, home *jdk.JDK, surroundings *posix.Surroundings, hasCompiler bool) map[string]string {
	libraryPath := home.LibraryPath()
	if inherited := surroundings.Getenv("LD_LIBRARY_PATH"); inherited != "" {
		libraryPath = inherited + ":" + libraryPath
	}
	properties := map[string]string{
		"java.home":         home.Home,
		"java.class.path":   ExpandClassPath(options.ClassPath),
		"java.library.path": libraryPath,
	}
	// Go's text is UTF-8, whatever the locale.
	for name, w := range map[string]io.Writer{"sun.stdout.encoding": options.Stdout, "sun.stderr.encoding": options.Stderr} {
		if w != nil {
			properties[name] = "UTF-8"
		}
	}
	maps.Copy(properties, options.Properties)
	maps.Copy(properties, readOnlyProperties(options, home, hasCompiler))
	options.Modules.addProperties(properties)
	const appended = "jdk.boot.class.path.append"
	delete(properties, appended) // it is read-only too
	if len(options.BootClassPath) > 0 {
		properties[appended] = strings.Join(options.BootClassPath, string(filepath.ListSeparator))
	}
	return properties
}

// readOnlyProperties are those that -D cannot change on HotSpot either.
func readOnlyProperties(options Options, home *jdk.JDK, hasCompiler bool) map[string]string {
	libraries := filepath.Join(home.Home, "lib")
	if more, given := options.Properties["sun.boot.library.path"]; given {
		libraries += string(filepath.ListSeparator) + more
	}
	properties := map[string]string{
		"sun.boot.library.path":         libraries,
		"java.vm.name":                  "fastjvm",
		"java.vm.vendor":                "fastjvm",
		"java.vm.version":               Version,
		"java.vm.info":                  "interpreted mode, " + string(options.Engine) + " engine",
		"java.vm.specification.name":    "Java Virtual Machine Specification",
		"java.vm.specification.vendor":  "Oracle Corporation",
		"java.vm.specification.version": strconv.Itoa(home.Feature),
		"jdk.debug":                     "release",
	}
	if hasCompiler {
		properties["java.vm.info"] = "mixed mode, " + string(options.Engine) + " engine"
		properties["sun.management.compiler"] = "fastjvm optimizing compiler" // without it there is no CompilationMXBean
	}
	return properties
}

// ExpandClassPath joins the entries, with each wildcard replaced by its jars.
func ExpandClassPath(entries []string) string {
	var expanded []string
	for _, entry := range entries {
		if jars := jarsOf(entry); len(jars) > 0 {
			expanded = append(expanded, jars...)
		} else {
			expanded = append(expanded, entry)
		}
	}
	return strings.Join(expanded, string(filepath.ListSeparator))
}

// jarsOf returns the jars that an entry stands for if it is a wildcard, in the order of their names.
func jarsOf(entry string) (jars []string) {
	folder, name := filepath.Split(entry)
	if name != "*" {
		return nil
	}
	if _, err := os.Stat(entry); err == nil {
		return nil // a file that is really called *
	}
	files, _ := os.ReadDir(folder + ".") // as any other entry, a folder that cannot be read holds no classes
	for _, file := range files {
		extension := filepath.Ext(file.Name())
		if (extension == ".jar" || extension == ".JAR") && !strings.ContainsRune(file.Name(), filepath.ListSeparator) {
			jars = append(jars, folder+file.Name())
		}
	}
	return jars
}
