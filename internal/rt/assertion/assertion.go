// Package assertion decides which classes have their assertions checked. The settings do not change once a VM runs.
package assertion

import (
	"strings"

	"github.com/fastjvm/fastjvm/loader"
)

// Settings are the outcome of -ea, -da, -esa and -dsa.
type Settings struct {
	// System is the default for the boot loader's classes, and User for all others.
	System, User bool
	// Classes and Packages are keyed by binary name. A package stands for its subpackages
	// too, except the unnamed one, whose key is "".
	Classes, Packages map[string]bool
}

// Enabled reports whether a class's assertions are to be checked. The most specific setting decides.
func (a *Settings) Enabled(c *loader.Class) bool {
	if len(a.Classes)+len(a.Packages) > 0 {
		if enabled, set := a.Classes[c.String()]; set {
			return enabled
		}
		for pkg := loader.Dotted(c.Package()); ; {
			if enabled, set := a.Packages[pkg]; set {
				return enabled
			}
			dot := strings.LastIndexByte(pkg, '.')
			if dot < 0 {
				break
			}
			pkg = pkg[:dot]
		}
	}
	if c.Loader.IsBoot() {
		return a.System
	}
	return a.User
}
