package loader

import "github.com/fastjvm/fastjvm/loader/ledger"

// An Identity tells a class from any other, in any run with the same JDK.
type Identity struct {
	// File covers the class's bytes and its loader, and Lineage those and its supertypes' too.
	File, Lineage ledger.Digest
}

// identify returns nil unless the class can be in the Ledger. The built-in loaders' descriptions are the same in every run, and
// each has one class for a name. The image's boot classes are the JDK's, so their names say enough.
func (l *Loader) identify(data []byte, options DefineOptions) *Identity {
	if l.Registry.Ledger == nil || !l.Arena.IsPermanent() || options.Hidden || options.FromImage {
		return nil
	}
	loader := ledger.Of([]byte(l.Description))
	return &Identity{File: ledger.Of(loader[:], data)}
}

// traceLineage follows the loading of the class's supertypes.
func (c *Class) traceLineage() {
	if c.Identity == nil {
		return
	}
	parts := [][]byte{c.Identity.File[:]}
	for _, supertype := range append([]*Class{c.Super}, c.Interfaces...) {
		lineage := supertype.Lineage()
		parts = append(parts, lineage[:])
	}
	c.Identity.Lineage = ledger.Of(parts...)
}

// Lineage returns the class's Identity.Lineage, which is zero for one of the image's boot classes.
func (c *Class) Lineage() ledger.Digest {
	if c.Identity == nil {
		return ledger.Digest{}
	}
	return c.Identity.Lineage
}
