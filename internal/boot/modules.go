package boot

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/loader"
)

// Modules shapes the boot layer. Values are written as for java's options. The root package's type has the same fields.
type Modules struct {
	// Main is the module that will be started, and the root of the graph.
	Main string
	// Path and UpgradePath are --module-path and --upgrade-module-path.
	Path, UpgradePath []string
	// Add, Limit and NativeAccess are the modules of --add-modules, --limit-modules and --enable-native-access.
	Add, Limit, NativeAccess []string
	// IllegalNativeAccess is --illegal-native-access: allow, warn or deny.
	IllegalNativeAccess string
	// Reads, Exports and Opens are --add-reads, --add-exports and --add-opens, such as "java.base/java.lang=ALL-UNNAMED".
	Reads, Exports, Opens []string
	// Patches are --patch-module, such as "app=classes:extra.jar".
	Patches []string
}

const moduleProperty = "jdk.module."

// single and numbered give the options by the property in which they reach the class library.
func (m Modules) single() map[string]string {
	const separator = string(filepath.ListSeparator)
	return map[string]string{"path": strings.Join(m.Path, separator), "upgrade.path": strings.Join(m.UpgradePath, separator),
		"limitmods": strings.Join(m.Limit, ","), "illegal.native.access": m.IllegalNativeAccess}
}

func (m Modules) numbered() map[string][]string {
	return map[string][]string{"addmods": m.Add, "addreads": m.Reads, "addexports": m.Exports, "addopens": m.Opens,
		"patch": m.Patches, "enable.native.access": m.NativeAccess}
}

func (m Modules) addProperties(properties map[string]string) {
	if m.Main != "" {
		properties[moduleProperty+"main"] = m.Main
	}
	for name, value := range m.single() {
		if value != "" {
			properties[moduleProperty+name] = value
		}
	}
	for name, values := range m.numbered() {
		for i, value := range values {
			properties[moduleProperty+name+"."+strconv.Itoa(i)] = value
		}
	}
}

// IsModuleProperty reports whether a system property carries a field of Modules, and so is not for -D to set.
func IsModuleProperty(key string) bool {
	name, found := strings.CutPrefix(key, moduleProperty)
	if !found {
		return false
	}
	_, isSingle := Modules{}.single()[name]
	_, isNumbered := Modules{}.numbered()[strings.TrimRight(name, ".0123456789")]
	return isSingle || isNumbered
}

// bootPath has the patches for the boot loader, which is Go. The class library applies them for the other loaders.
func bootPath(options Options) (*loader.BootPath, error) {
	path := &loader.BootPath{Patches: map[string][]string{}, Appended: options.BootClassPath}
	for _, patch := range options.Modules.Patches {
		module, entries, found := strings.Cut(patch, "=")
		if !found {
			return nil, fmt.Errorf("--patch-module %s lacks '='; give a module and a path, such as app=classes", patch)
		}
		if _, repeated := path.Patches[module]; repeated {
			return nil, fmt.Errorf("%s is specified more than once to --patch-module; join its paths with ':'", module)
		}
		path.Patches[module] = filepath.SplitList(entries)
	}
	return path, nil
}
