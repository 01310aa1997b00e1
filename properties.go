package fastjvm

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
func systemProperties(config Config, home *jdk.JDK, surroundings *posix.Surroundings) map[string]string {
	libraryPath := "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib"
	if inherited := surroundings.Getenv("LD_LIBRARY_PATH"); inherited != "" {
		libraryPath = inherited + ":" + libraryPath
	}
	properties := map[string]string{
		"java.home":         home.Home,
		"java.class.path":   expandClassPath(config.ClassPath),
		"java.library.path": libraryPath,
	}
	if len(config.ClassPath) == 0 && len(config.ClassFS) > 0 {
		properties["java.class.path"] = os.DevNull // an empty one would mean the current folder
	}
	// Go's text is UTF-8, whatever the locale.
	for name, w := range map[string]io.Writer{"sun.stdout.encoding": config.Stdout, "sun.stderr.encoding": config.Stderr} {
		if w != nil {
			properties[name] = "UTF-8"
		}
	}
	maps.Copy(properties, config.Properties)
	maps.Copy(properties, readOnlyProperties(config, home))
	config.Modules.addProperties(properties)
	const appended = "jdk.boot.class.path.append"
	delete(properties, appended) // it is read-only too
	if len(config.BootClassPath) > 0 {
		properties[appended] = strings.Join(config.BootClassPath, string(filepath.ListSeparator))
	}
	return properties
}

// readOnlyProperties are those that -D cannot change on HotSpot either.
func readOnlyProperties(config Config, home *jdk.JDK) map[string]string {
	libraries := filepath.Join(home.Home, "lib")
	if more, given := config.Properties["sun.boot.library.path"]; given {
		libraries += string(filepath.ListSeparator) + more
	}
	return map[string]string{
		"sun.boot.library.path":         libraries,
		"java.vm.name":                  "fastjvm",
		"java.vm.vendor":                "fastjvm",
		"java.vm.version":               Version,
		"java.vm.info":                  "interpreted mode, " + string(config.Engine) + " engine",
		"java.vm.specification.name":    "Java Virtual Machine Specification",
		"java.vm.specification.vendor":  "Oracle Corporation",
		"java.vm.specification.version": strconv.Itoa(home.Feature),
		"jdk.debug":                     "release",
	}
}

// expandClassPath joins the entries, with each wildcard replaced by its jars.
func expandClassPath(entries []string) string {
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
