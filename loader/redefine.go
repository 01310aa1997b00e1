package loader

import (
	"slices"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Redefinition is a new edition of a class that has the same shape, and has yet to take effect.
type Redefinition struct {
	Class *Class
	// Draft is a class in no table, with the new edition. It must be linked before Apply.
	Draft *Class
	base  []byte
}

// NewRedefinition checks a class file, which it keeps, against c. base is as in a Transformation.
// An edition that would change more than code, constants and attributes is an UnsupportedOperationException.
func (c *Class) NewRedefinition(data, base []byte) (*Redefinition, error) {
	file, err := c.Loader.parse(new(classfile.Parser), data, nil, DefineOptions{Name: c.Name, FromBootPath: true})
	if err != nil {
		return nil, err
	}
	if err := c.checkSchema(file); err != nil {
		return nil, err
	}
	if file.Methods, err = c.matchMethods(file.Methods); err != nil {
		return nil, err
	}
	draft := &Class{Name: c.Name, ID: c.ID, Shape: c.Shape, Flags: c.Flags, Loader: c.Loader, Module: c.Module, Arena: c.Arena,
		Type: c.Type, Trusted: c.Trusted}
	draft.File, draft.class, draft.resolved = file, c, newResolutions(file.Pool.Len())
	if err := draft.readMembers(true); err != nil {
		return nil, malformed(err, c.Name)
	}
	draft.Super, draft.Interfaces, draft.allInterfaces, draft.traits = c.Super, c.Interfaces, c.allInterfaces, c.traits
	// The engines leave out calls of it, even in the frames that are under way.
	if c.Super == nil && !c.DeclaredMethod("<init>", "()V").hasBodyOf(draft.DeclaredMethod("<init>", "()V"), false) {
		return nil, refuseRedefinition("fastjvm cannot change the constructor of java.lang.Object")
	}
	// An older HotSpot goes on retransforming from the first bytes that it has kept, even once the class has been given others.
	if r := c.revision.Load(); r != nil && r.base != nil && c.Loader.Registry.Dialect() < Dialect21 {
		base = r.base
	}
	return &Redefinition{c, draft, base}, nil
}

// Apply makes the edition the class's latest, and returns the methods whose calls go elsewhere from now on.
// A method that is as it was keeps running, with its compiled code and its intrinsic. The world must be stopped.
func (r *Redefinition) Apply() (outdated []*Method) {
	c, edition, earlier := r.Class, &r.Draft.Edition, r.Class.revision.Load()
	next := &revision{edition: edition, current: make([]*Method, len(c.Methods)), base: r.base, earlier: earlier}
	if earlier != nil {
		next.borrowed = earlier.borrowed
	}
	if next.borrowed == nil {
		next.borrowed = new(borrowedConstants)
	}
	for i := range c.Methods {
		original, fresh := &c.Methods[i], &edition.Methods[i]
		running := original.Current()
		next.current[i] = running
		if !running.hasBodyOf(fresh, true) && !running.IsObjectConstructor() {
			next.current[i] = fresh
			outdated = append(outdated, slices.Compact([]*Method{original, running})...)
		}
		fresh.Class, fresh.TableIndex = c, original.TableIndex
		fresh.traits.Or(uint32(revised))
	}
	for i := range edition.Fields {
		edition.Fields[i].Class, edition.Fields[i].Offset = c, c.Fields[i].Offset
	}
	c.revision.Store(next)
	c.setLate.Store(nil)
	c.Arena.Charge(r.Draft.recordSize(len(edition.File.Bytes())))
	for _, m := range outdated {
		m.traits.Or(uint32(replaced))
		atomic.StoreUintptr(&m.Machine, c.Loader.Registry.uncompiled(m))
	}
	return outdated
}

// hasBodyOf reports whether running other would do just what m does. With traces, that includes what stack traces and messages say.
func (m *Method) hasBodyOf(other *Method, traces bool) bool {
	if !m.HasCode() || !other.HasCode() {
		return m.HasCode() == other.HasCode()
	}
	own, theirs := classfile.Body{Code: m.codeInFile(), Pool: m.Pool()}, classfile.Body{Code: other.codeInFile(), Pool: other.Pool()}
	return own.RunsAs(&theirs) && (!traces || own.ReadsAs(&theirs) && m.SourceFile() == other.SourceFile())
}
