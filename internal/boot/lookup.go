package boot

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// This file finds what the class library has set up while it started.

// FindClass asks the system class loader.
func FindClass(t *rt.Thread, name string) (*loader.Class, error) {
	system, err := SystemLoader(t)
	if err != nil {
		return nil, err
	}
	return t.FindClass(system, JavaName(loader.Slashed(name)))
}

// SystemLoaderObject returns the ClassLoader of the application.
func SystemLoaderObject(t *rt.Thread) (rt.Handle, error) {
	return t.HoldResult(t.CallStatic("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;"))
}

// SystemLoader returns the VM's record of that loader.
func SystemLoader(t *rt.Thread) (*loader.Loader, error) {
	system, err := SystemLoaderObject(t)
	if err != nil {
		return nil, err
	}
	return t.LoaderOf(system)
}

// JavaName spells a name as class files do.
func JavaName(name string) string {
	if classfile.IsASCII(name) {
		return name
	}
	return classfile.EncodeText(classfile.DecodeText(name))
}

// Property returns a system property, or "" if it is not set.
func Property(t *rt.Thread, key string) (string, error) {
	value, err := t.HoldResult(t.CallStatic("java/lang/System", "getProperty", "(Ljava/lang/String;)Ljava/lang/String;", key))
	return value.Text(), err
}
