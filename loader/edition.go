package loader

import (
	"sync"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An Edition is what one class file gives to a class. A Class embeds its first, and gets another each time an agent redefines it.
//
// The members of the first edition stand for the class's for ever: tables, handles and resolutions name only those.
// A call of a method that IsReplaced runs its Current one instead, while frames that are under way keep their own.
type Edition struct {
	// File is nil for arrays and primitives.
	File *classfile.File
	// Fields and Methods are in the same order in every edition.
	Fields  []Field
	Methods []Method

	class     *Class
	resolved  resolutions
	callSites sync.Map `freeze:"-"` // of callSite to its resolution
}

// A revision is the state of a class after an agent has changed it. It never changes itself.
type revision struct {
	edition *Edition
	// current has the method that runs for each of the first edition's. It is nil until the class is redefined.
	current []*Method
	// base, unless nil, is the class file as it was before a retransforming agent changed it.
	base     []byte
	borrowed *borrowedConstants
	earlier  *revision
}

// Class returns the class that the edition is of.
func (e *Edition) Class() *Class { return e.class }

// Pool returns the constant pool of an edition that has a File.
func (e *Edition) Pool() *classfile.Pool { return &e.File.Pool }

// Latest returns the edition that reflection shows.
func (c *Class) Latest() *Edition {
	if r := c.revision.Load(); r != nil {
		return r.edition
	}
	return &c.Edition
}

// BaseFile returns the class file that a retransformation starts from. It must not be changed.
func (c *Class) BaseFile() []byte {
	if r := c.revision.Load(); r != nil && r.base != nil {
		return r.base
	}
	return c.Latest().File.Bytes()
}

// Edition returns the one that the method's code and attributes belong to.
func (m *Method) Edition() *Edition {
	if !m.listed(revised) {
		return &m.Class.Edition
	}
	r := m.Class.revision.Load()
	for &r.edition.Methods[m.Index] != m {
		r = r.earlier
	}
	return r.edition
}

// Pool returns the constant pool that the method's code and attributes refer to.
func (m *Method) Pool() *classfile.Pool { return m.Edition().Pool() }

// SourceFile returns the name of the file that the method was compiled from, or "".
func (m *Method) SourceFile() string { return m.Edition().File.SourceFile() }

// IsReplaced reports whether new calls run the method of a later edition instead.
func (m *Method) IsReplaced() bool { return m.listed(replaced) }

// Current returns the method that a new call of m runs.
func (m *Method) Current() *Method {
	if !m.IsReplaced() {
		return m
	}
	return m.Class.revision.Load().current[m.Index]
}

// Original returns the method of the first edition that m has taken the place of, or else m.
func (m *Method) Original() *Method {
	if !m.listed(revised) {
		return m
	}
	return &m.Class.Methods[m.Index]
}
