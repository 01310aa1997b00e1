package posix

import (
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// WithSuffixedNames offers each native also under its name with a 0 after it.
// From release to release, the JDK renames natives so as it wraps them in Java methods.
func WithSuffixedNames(natives rt.Natives) rt.Natives {
	both := make(rt.Natives, 2*len(natives))
	for key, native := range natives {
		both[key] = native
		if !strings.Contains(key, "(") {
			both[key+"0"] = native
		}
	}
	return both
}
