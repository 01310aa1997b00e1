package loader

import (
	"fmt"
	"strings"
)

// An Error is a Java exception that has not been made into an object yet.
type Error struct {
	Class   string // such as java/lang/NoClassDefFoundError
	Message string // none if empty
	Cause   *Error
}

func (e *Error) Error() string {
	if e.Message == "" {
		return Dotted(e.Class)
	}
	return Dotted(e.Class) + ": " + e.Message
}

// The errors of loading and linking.
const (
	AbstractMethodError          = "java/lang/AbstractMethodError"
	ClassCircularityError        = "java/lang/ClassCircularityError"
	ClassFormatError             = "java/lang/ClassFormatError"
	IllegalAccessError           = "java/lang/IllegalAccessError"
	IncompatibleClassChangeError = "java/lang/IncompatibleClassChangeError"
	InstantiationError           = "java/lang/InstantiationError"
	LinkageError                 = "java/lang/LinkageError"
	NoClassDefFoundError         = "java/lang/NoClassDefFoundError"
	NoSuchFieldError             = "java/lang/NoSuchFieldError"
	NoSuchMethodError            = "java/lang/NoSuchMethodError"
	UnsupportedClassVersionError = "java/lang/UnsupportedClassVersionError"
	VerifyError                  = "java/lang/VerifyError"
)

// Errorf returns an Error of the named Java class.
func Errorf(class, format string, args ...any) error {
	return &Error{Class: class, Message: fmt.Sprintf(format, args...)}
}

// Dotted turns an internal name into a binary name: java/lang/Object into java.lang.Object.
func Dotted(name string) string { return strings.ReplaceAll(name, "/", ".") }

// Slashed is the inverse of Dotted.
func Slashed(name string) string { return strings.ReplaceAll(name, ".", "/") }
