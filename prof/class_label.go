package prof

import (
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// ClassLabel spells a class as the source does, such as byte[]. Hidden classes with one name share a label.
func ClassLabel(c *loader.Class) string {
	if c.IsArray() {
		return ClassLabel(c.Component) + "[]"
	}
	name, _, _ := strings.Cut(c.String(), "/")
	return classfile.StandardText(name)
}
