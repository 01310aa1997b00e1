package instrument

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/fastjvm/fastjvm/internal/manifest"
)

// The attributes of a manifest that name an agent's class, for each way to start one.
const (
	PremainClass       = "Premain-Class"
	AgentClass         = "Agent-Class"
	LauncherAgentClass = "Launcher-Agent-Class"
)

// A Jar is an agent that can be started.
type Jar struct {
	Path, Class string
	// Options are null to the agent unless it HasOptions.
	Options    string
	HasOptions bool

	BootClassPath                                 []string
	CanRedefine, CanRetransform, CanPrefixNatives bool
}

// ParseJar is ReadJar for what follows -javaagent: a path, and perhaps = and options.
func ParseJar(argument, classAttribute string) (*Jar, error) {
	path, options, hasOptions := strings.Cut(argument, "=")
	jar, err := ReadJar(path, classAttribute)
	if err == nil {
		jar.Options, jar.HasOptions = options, hasOptions
	}
	return jar, err
}

// ReadJar reads an agent's manifest. It needs no Java code, which would load classes before the agent can see them.
func ReadJar(path, classAttribute string) (*Jar, error) {
	attributes, err := manifest.MainAttributes(path)
	if err != nil {
		return nil, fmt.Errorf("%s : %s (%w)", "Error opening zip file or JAR manifest missing", path, err)
	}
	allows := func(name string) bool { return strings.EqualFold(attributes[name], "true") }
	jar := &Jar{Path: path, Class: attributes[strings.ToLower(classAttribute)], CanRedefine: allows("can-redefine-classes"),
		CanRetransform: allows("can-retransform-classes"), CanPrefixNatives: allows("can-set-native-method-prefix")}
	if jar.Class == "" {
		return nil, fmt.Errorf("%s %s manifest attribute in %s", "Failed to find", classAttribute, path)
	}
	jar.BootClassPath, err = bootEntries(path, attributes["boot-class-path"])
	return jar, err
}

// bootEntries decodes Boot-Class-Path, whose entries are the paths of URIs, relative to the jar's real folder.
func bootEntries(jar, value string) (entries []string, err error) {
	if jar, err = filepath.EvalSymlinks(jar); err == nil {
		jar, err = filepath.Abs(jar)
	}
	for entry := range strings.FieldsSeq(value) {
		entry, _, _ = strings.Cut(entry, "?")
		path, malformed := url.PathUnescape(entry)
		switch {
		case malformed != nil: // like a file that is not there, it has no classes
		case filepath.IsAbs(path):
			entries = append(entries, path)
		default:
			entries = append(entries, filepath.Join(filepath.Dir(jar), path))
		}
	}
	return entries, err
}
