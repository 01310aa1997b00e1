package jdk

import (
	"cmp"
	"debug/buildinfo"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// Find returns the JDK to use: the one in explicitHome
// if that is not empty, else the one in JAVA_HOME if that is set and is not just a
// stand-in for start scripts. Otherwise it is the first supported JDK among those of
// the java commands on PATH, or else the newest supported one in the usual install folders.
func Find(explicitHome string) (*JDK, error) {
	found, err := environment{
		javaHome:       os.Getenv("JAVA_HOME"),
		path:           os.Getenv("PATH"),
		installFolders: installFolders(os.Getenv("HOME")),
	}.find(explicitHome)
	if err != nil {
		return nil, cmp.Or(descriptorShortage(), err)
	}
	return found, nil
}

// descriptorShortage returns an error if no file can be opened, which hides every JDK.
func descriptorShortage() error {
	root, err := os.Open("/")
	switch {
	case err == nil:
		return root.Close()
	case errors.Is(err, syscall.EMFILE), errors.Is(err, syscall.ENFILE):
		return fmt.Errorf("cannot look for a JDK: %w; raise ulimit -n", errors.Unwrap(err))
	}
	return nil
}

// installFolders lists the folders whose children may be JDKs.
func installFolders(userHome string) []string {
	folders := []string{"/usr/lib/jvm", "/usr/lib64/jvm", "/usr/java", "/usr/local", "/opt/java", "/opt/jdk", "/opt"}
	if userHome != "" {
		folders = append(folders,
			filepath.Join(userHome, ".sdkman", "candidates", "java"),
			filepath.Join(userHome, ".jdks"))
	}
	return folders
}

// environment is all that a search depends on.
type environment struct {
	javaHome       string
	path           string
	installFolders []string
}

func (env environment) find(explicitHome string) (*JDK, error) {
	switch {
	case explicitHome != "":
		return env.named("Java home", explicitHome)
	case env.javaHome != "" && !isStandIn(env.javaHome):
		return env.named("JAVA_HOME", env.javaHome)
	}
	found, unsupported := env.search()
	if found != nil {
		return found, nil
	}
	remedy := fmt.Sprintf("install OpenJDK %s, or point JAVA_HOME at one", supportedText())
	if len(unsupported) > 0 {
		return nil, fmt.Errorf("no supported JDK found, only %s; %s", strings.Join(unsupported, ", "), remedy)
	}
	return nil, fmt.Errorf("no JDK found on PATH or in the usual install folders; %s", remedy)
}

// isStandIn reports whether home is no JDK, but a folder whose bin/java is fastjvm or a link to it.
// Start scripts run $JAVA_HOME/bin/java, so users point JAVA_HOME at such a folder.
func isStandIn(home string) bool {
	if _, err := os.Stat(filepath.Join(home, "release")); err == nil {
		return false
	}
	launcher, err := buildinfo.ReadFile(filepath.Join(home, "bin", "java"))
	return err == nil && launcher.Main.Path == "github.com/fastjvm/fastjvm"
}

// named returns the JDK that the user chose with the given setting.
func (env environment) named(setting, home string) (*JDK, error) {
	found, err := inspect(home)
	if err == nil {
		return found, nil
	}
	if other, _ := env.search(); other != nil {
		return nil, fmt.Errorf("%s: %w; set it to an OpenJDK %s, such as %s", setting, err, supportedText(), other.Home)
	}
	return nil, fmt.Errorf("%s: %w; install OpenJDK %s and set it to that folder", setting, err, supportedText())
}

// search returns the best supported JDK or, failing that, describes the others.
func (env environment) search() (found *JDK, unsupported []string) {
	for home, onPath := range env.candidates() {
		candidate, err := inspect(home)
		switch {
		case err != nil:
		case onPath:
			return candidate, nil
		case found == nil || candidate.isNewerThan(found):
			found = candidate
		}
		if other, ok := errors.AsType[*unsupportedError](err); ok {
			description := fmt.Sprintf("JDK %d in %s", other.Feature, other.Home)
			if !slices.Contains(unsupported, description) {
				unsupported = append(unsupported, description)
			}
		}
	}
	return found, unsupported
}

// candidates yields the folders that may be a JDK, and whether PATH led to them. It is lazy,
// since the search is part of start-up and the first candidate usually wins.
func (env environment) candidates() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for _, folder := range filepath.SplitList(env.path) {
			if home, ok := HomeOfLauncher(filepath.Join(folder, "java")); ok && !yield(home, true) {
				return
			}
		}
		for _, folder := range env.installFolders {
			children, _ := os.ReadDir(folder) // most of them do not exist
			for _, child := range children {
				if !yield(filepath.Join(folder, child.Name()), false) {
					return
				}
			}
		}
	}
}

// HomeOfLauncher returns HOME if launcher is, or links to, HOME/bin/java.
func HomeOfLauncher(launcher string) (string, bool) {
	// One system call settles the common case, where resolving takes several.
	if _, err := os.Stat(launcher); err != nil {
		return "", false
	}
	resolved, err := resolve(launcher)
	if err != nil {
		return "", false
	}
	return strings.CutSuffix(resolved, "/bin/java")
}

// supportedText names the supported releases, as in "17, 21 or 25".
func supportedText() string {
	var names []string
	for _, feature := range supportedFeatures() {
		names = append(names, strconv.Itoa(feature))
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
