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
	encoding, err := NameEncoding(t)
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
	encoding, err := NameEncoding(t)
	if err != nil {
		return rt.Handle{}, err
	}
	return decode(t, name, encoding)
}

// DecodeAll returns a String[].
func DecodeAll(t *rt.Thread, names []string) (rt.Handle, error) {
	return rt.MapToArray(t, t.VM.Known.String, names, func(name string) (rt.Handle, error) { return Decode(t, name) })
}

// DecodeAs is Decode for the time before there are properties.
func DecodeAs(t *rt.Thread, text, encoding string) (rt.Handle, error) {
	if classfile.IsASCII(text) {
		return t.NewString(text)
	}
	named, err := t.NewString(encoding)
	if err == nil {
		named, err = supportedEncoding(t, named)
	}
	if err != nil {
		return rt.Handle{}, err
	}
	return decode(t, text, named)
}

func decode(t *rt.Thread, text string, encoding rt.Handle) (rt.Handle, error) {
	encoded, err := t.NewBytes([]byte(text))
	if err != nil {
		return rt.Handle{}, err
	}
	return t.New("java/lang/String", "([BLjava/lang/String;)V", encoded, encoding)
}

// NameEncoding returns the name of the encoding that Encode uses.
func NameEncoding(t *rt.Thread) (rt.Handle, error) {
	const getter = "(Ljava/lang/String;)Ljava/lang/String;"
	encoding, err := t.HoldResult(t.CallStatic("jdk/internal/misc/VM", "getSavedProperty", getter, "sun.jnu.encoding"))
	if err != nil {
		return rt.Handle{}, err
	}
	return supportedEncoding(t, encoding)
}

// supportedEncoding replaces an encoding that Java lacks with UTF-8, as the class library does.
func supportedEncoding(t *rt.Thread, encoding rt.Handle) (rt.Handle, error) {
	supported, err := t.CallStatic("java/nio/charset/Charset", "isSupported", "(Ljava/lang/String;)Z", encoding)
	if err != nil || supported.Bool() {
		return encoding, err
	}
	return t.NewString("UTF-8")
}

// RealPath is realpath.
func (s *Surroundings) RealPath(t *rt.Thread, path string) (string, error) {
	if m := s.mounted(path); m != nil { // which has no links
		return m.path, Do(t, func() error { return s.Access(path, unix.F_OK) })
	}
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
