package jdk

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// LibraryPath returns the folders in which the JDK's own VM looks for JNI libraries.
// The builds of Debian and Ubuntu have their own, and are known by a file that their packages add.
func (j *JDK) LibraryPath() string {
	if _, err := os.Lstat(filepath.Join(j.Home, "lib", "jvm.cfg-default")); err != nil {
		return "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib"
	}
	multiarch := "x86_64-linux-gnu"
	if runtime.GOARCH == "arm64" {
		multiarch = "aarch64-linux-gnu"
	}
	return fmt.Sprintf("/usr/java/packages/lib:/usr/lib/%[1]s/jni:/lib/%[1]s:/usr/lib/%[1]s:/usr/lib/jni:/lib:/usr/lib", multiarch)
}
