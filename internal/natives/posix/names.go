package posix

import (
	"bytes"
	"errors"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Encode returns a String as the system spells names and arguments, which sun.jnu.encoding tells.
func Encode(t *rt.Thread, s rt.Handle) (string, error) {
	if s.IsNull() {
		return "", rt.NullPointer()
	}
	if name := s.Name(); classfile.IsASCII(name) {
		return name, nil
	}
	defer t.Release(t.Held())
	encoding, err := nameEncoding(t)
	if err != nil {
		return "", err
	}
	encoded, err := t.HoldResult(t.CallVirtual(s, "getBytes", "(Ljava/lang/String;)[B", encoding))
	if err != nil {
		return "", err
	}
	name, _, _ := bytes.Cut(rt.Elements[byte](encoded), []byte{0})
	return string(name), nil
}

// Decode is the reverse of Encode.
func Decode(t *rt.Thread, name string) (rt.Handle, error) {
	if classfile.IsASCII(name) {
		return t.NewString(name)
	}
	encoding, err := nameEncoding(t)
	if err != nil {
		return rt.Handle{}, err
	}
	encoded, err := t.NewBytes([]byte(name))
	if err != nil {
		return rt.Handle{}, err
	}
	return t.New("java/lang/String", "([BLjava/lang/String;)V", encoded, encoding)
}

func nameEncoding(t *rt.Thread) (rt.Handle, error) {
	return t.HoldResult(t.CallStatic("jdk/internal/misc/VM", "getSavedProperty", "(Ljava/lang/String;)Ljava/lang/String;", "sun.jnu.encoding"))
}

// RealPath is realpath.
func RealPath(t *rt.Thread, path string) (string, error) {
	if !filepath.IsAbs(path) {
		folder, err := Get(t, unix.Getwd)
		if err != nil {
			return "", err
		}
		path = folder + "/" + path // Join would drop a link that ".." follows
	}
	resolved, err := Get(t, func() (string, error) { return filepath.EvalSymlinks(path) })
	if errno, ok := errors.AsType[unix.Errno](err); ok {
		return "", errno
	} else if err != nil { // the one failure that Go finds by itself
		return "", unix.ELOOP
	}
	return resolved, nil
}
