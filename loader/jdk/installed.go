package jdk

import (
	"errors"
	"os"
)

// Installed returns a JDK of the given feature release from PATH or the usual
// install folders, whether or not fastjvm supports it, or nil if there is none.
func Installed(feature int) *JDK {
	env := environment{path: os.Getenv("PATH"), installFolders: installFolders(os.Getenv("HOME"))}
	for home := range env.candidates() {
		found, err := inspect(home)
		if other, ok := errors.AsType[*unsupportedError](err); ok {
			found = &other.JDK
		}
		if found != nil && found.Feature == feature {
			return found
		}
	}
	return nil
}
