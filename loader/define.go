package loader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/format"
)

// DefineOptions say how a class came to be defined.
type DefineOptions struct {
	// Name is the name that the file must have; any if empty. A hidden class takes this name instead of its own.
	Name string
	// FromImage marks the JDK's own classes. Threads may race to define one, and all get the winner's.
	FromImage bool
	// FromBootPath marks the boot loader's other classes, for which threads may race too.
	FromBootPath bool
	// Hidden classes are in no table of names, and get a unique suffix.
	Hidden bool
	// Trusted makes the VM obey the class's annotations.
	Trusted bool
	// Generated marks a class that the VM wrote itself.
	Generated bool
	// NestOf, for a hidden class, is a class whose nest it joins.
	NestOf *Class
	// Arena, if not nil, gives a hidden class a lifetime other than its loader's.
	Arena *heap.Arena
	// Source says for the log where the class came from. The boot loader gives none for the image.
	Source string
	// Transformed has the file to use instead, if agents have changed it.
	Transformed Transformation
}

// Define derives a class from data, which it keeps, and loads its supertypes (JVMS §5.3.5).
func (l *Loader) Define(env Env, data []byte, options DefineOptions) (*Class, error) {
	isTransformed := options.Transformed.Data != nil
	if isTransformed { // it is checked like any class from outside the image
		data, options.FromImage, options.FromBootPath = options.Transformed.Data, false, options.FromBootPath || options.FromImage
	}
	w := l.Registry.takeWorkspace()
	identity := l.identify(data, options)
	file, err := l.parse(&w.parser, data, identity, options)
	if err != nil {
		return nil, err
	}
	c := &Class{Name: file.Name, Flags: file.Flags, Loader: l, Arena: cmp.Or(options.Arena, l.Arena), Type: classfile.Reference,
		Hidden: options.Hidden, Trusted: l.Trusted || options.Trusted, Generated: options.Generated, Identity: identity}
	c.File, c.class, c.resolved = file, c, newResolutions(file.Pool.Len())
	if base := options.Transformed.Base; base != nil {
		c.revision.Store(&revision{edition: &c.Edition, base: base})
	}
	if c.Hidden {
		if options.Name != "" {
			c.Name = options.Name
		}
		c.Name = fmt.Sprintf("%s+0x%016x", c.Name, l.Registry.hiddenClasses.Add(1))
		c.resolved.entry(file.ThisIndex).Store(&Resolution{Class: c})
		host := c
		if options.NestOf != nil {
			host = options.NestOf.NestHost(env)
		}
		c.nestHost.Store(host)
		c.Arena.Need(host.Arena)
		c.Arena.Need(l.Arena)
	}
	c.Module, c.isJDKs = l.ModuleOf(c.Package()), options.FromImage || l.IsBoot() && options.Trusted
	err = c.readMembers(isTransformed)
	l.Registry.giveBack(w)
	if err != nil {
		return nil, malformed(err, file.Name)
	}
	if err := c.loadSupertypes(env); err != nil {
		return nil, err
	}
	c.traceLineage()
	if err := c.link(); err != nil {
		return nil, err
	}
	if options.FromImage {
		data = nil // it is mapped, and shared
	}
	winner, err := l.register(c, c.recordSize(len(data)), options.FromImage || options.FromBootPath)
	if winner == c {
		l.Registry.considerReleasingImage()
		env.Defined(c, options.Source)
	}
	return winner, err
}

func (l *Loader) parse(parser *classfile.Parser, data []byte, identity *Identity, options DefineOptions) (*classfile.File, error) {
	name := options.Name
	if name == "" {
		name = "<Unknown>"
	}
	major, minor, err := classfile.Version(data)
	if err != nil {
		return nil, malformed(err, name)
	}
	if err := l.Registry.checkVersion(name, major, minor, options.FromImage); err != nil {
		return nil, err
	}
	parser.TrustsPool = options.FromImage && l.Registry.Verification != VerifyAll
	file, err := parser.Parse(data)
	if err == nil && file.Flags.Has(classfile.Module) {
		return nil, Errorf(NoClassDefFoundError, "%s is not a class because access_flag ACC_MODULE is set", name)
	}
	if err == nil && l.checksFormat(options) {
		err = l.checkFormat(file, identity)
	}
	switch {
	case err != nil:
		return nil, malformed(err, name)
	case options.Name != "" && options.Name != file.Name && !options.Hidden:
		return nil, Errorf(NoClassDefFoundError, "%s (wrong name: %s)", options.Name, file.Name)
	case strings.HasPrefix(file.Name, "["):
		return nil, Errorf(ClassFormatError, "Bad class name in class file %s", file.Name)
	case strings.HasPrefix(file.Name, "java/") && !l.Trusted:
		return nil, Errorf("java/lang/SecurityException", "Prohibited package name: %s", Dotted(packageOf(file.Name)))
	}
	return file, nil
}

func (l *Loader) checkFormat(file *classfile.File, identity *Identity) error {
	if identity != nil && l.Registry.Ledger.IsWellFormed(identity.File) {
		return nil
	}
	err := format.Check(file, format.Options{AnyNames: l.Trusted || l.Description == "'app'"})
	if identity != nil && err == nil {
		l.Registry.Ledger.NoteWellFormed(identity.File)
	}
	return err
}

// checksFormat spares the classes of the image, and those that the VM or the JDK's core writes as it runs.
func (l *Loader) checksFormat(options DefineOptions) bool {
	return l.Registry.Verification != VerifyNone && !options.FromImage && !options.Generated && (!l.IsBoot() || options.FromBootPath)
}

func malformed(err error, name string) error {
	if errors.Is(err, classfile.ErrTruncated) {
		return Errorf(ClassFormatError, "%v", err)
	}
	return Errorf(ClassFormatError, "%v in class file %s", err, name)
}

// checkVersion admits class files up to the JDK's own version (JVMS §4.1).
func (r *Registry) checkVersion(name string, major, minor uint16, fromImage bool) error {
	const oldest, firstWithPreview, preview = 45, 56, 0xFFFF
	if fromImage || r.Object == nil {
		return nil
	}
	newest := r.Object.File.Major
	unsupported := func(reason string, args ...any) error {
		return Errorf(UnsupportedClassVersionError, "%s (class file version %d.%d) %s", name, major, minor, fmt.Sprintf(reason, args...))
	}
	switch {
	case major < oldest:
		return unsupported("was compiled with an invalid major version")
	case major > newest:
		return Errorf(UnsupportedClassVersionError,
			"%s has been compiled by a more recent version of the Java Runtime (class file version %d.%d), "+
				"this version of the Java Runtime only recognizes class file versions up to %d.0", name, major, minor, newest)
	case major < firstWithPreview || minor == 0:
		return nil
	case minor != preview:
		return unsupported("was compiled with an invalid non-zero minor version")
	case major != newest:
		return unsupported("was compiled with preview features that are unsupported. "+
			"This version of the Java Runtime only recognizes preview features for class file version %d.%d", newest, minor)
	case !r.EnablePreview:
		return Errorf(UnsupportedClassVersionError, "Preview features are not enabled for %s (class file version %d.%d). "+
			"Try running with '--enable-preview'", name, major, minor)
	}
	return nil
}

func (c *Class) readMembers(isInstrumented bool) error {
	row := c.specialRow()
	c.traits, c.instanceKind, c.wraps = row.traits, row.kind, row.wraps
	c.Fields = make([]Field, len(c.File.Fields))
	for i, member := range c.File.Fields {
		if !classfile.IsFieldDescriptor(member.Descriptor) {
			return fmt.Errorf("field %q has illegal signature %q", member.Name, member.Descriptor)
		}
		c.Fields[i] = newField(c, member, i)
	}
	c.markFields(&row)
	c.Methods = make([]Method, len(c.File.Methods))
	for i, member := range c.File.Methods {
		c.Methods[i].Index = uint16(i)
		row.markMethod(&c.Methods[i], member)
		if isInstrumented {
			c.Methods[i].markInstrumented(member)
		}
		if err := c.Methods[i].read(c, member); err != nil {
			return err
		}
	}
	c.File.Fields, c.File.Methods = nil, nil // the class has them now
	c.indexMembers()
	return nil
}

func (m *Method) read(c *Class, member classfile.Member) error {
	slots, result, ok := classfile.ParseSignature(member.Descriptor)
	if !ok {
		return fmt.Errorf("method %q has illegal signature %q", member.Name, member.Descriptor)
	}
	if member.Name == "<clinit>" {
		member.Flags = classfile.Static // its other flags are ignored (JVMS §4.6)
	}
	if m.listed(ReplacedByNative) {
		member.Flags |= classfile.Native
	}
	m.Member = member
	m.Class = c
	m.Machine = c.Loader.Registry.uncompiled(m)
	m.Result = classfile.TypeOf(result)
	m.TableIndex = NoTableIndex
	if !m.IsStatic() {
		slots++
	}
	m.ArgumentSlots, m.Locals = int32(slots), int32(slots)
	if m.HasCode() {
		body := m.Attributes.Find(c.Pool(), "Code")
		if body == nil {
			return fmt.Errorf("absent Code attribute in the concrete method %s", m.Name)
		}
		code, err := classfile.ParseCode(body, c.Pool())
		if err != nil {
			return err
		}
		if m.Locals = int32(code.MaxLocals); m.Locals < m.ArgumentSlots {
			return fmt.Errorf("arguments of %s can't fit into locals", m.Name)
		}
	}
	if m.IsSynchronized() {
		m.Locals++
	}
	return nil
}

func (c *Class) loadSupertypes(env Env) (err error) {
	if c.File.SuperName == "" {
		return nil
	}
	defining, self := env.Defining(), Definition{c.Loader, c.Name}
	if slices.Contains(*defining, self) {
		return Errorf(ClassCircularityError, "%s", c.Name)
	}
	*defining = append(*defining, self)
	defer func() { *defining = (*defining)[:len(*defining)-1] }()

	c.Interfaces = make([]*Class, len(c.File.Interfaces))
	for i, name := range c.File.Interfaces {
		if c.Interfaces[i], err = c.Loader.Load(env, name); err != nil {
			return err
		}
		if found := c.Interfaces[i]; !found.IsInterface() {
			const format = "class %v can not implement %v, because it is not an interface (%s)"
			return Errorf(IncompatibleClassChangeError, format, c, found, found.whereabouts())
		}
	}
	if c.Super, err = c.Loader.Load(env, c.File.SuperName); err != nil {
		return err
	}
	c.inheritTraits()
	switch {
	case c.Super.IsInterface():
		return Errorf(IncompatibleClassChangeError, "class %v has interface %v as super class", c, c.Super)
	case c.Super.Flags.Has(classfile.Final):
		return Errorf(IncompatibleClassChangeError, "class %v cannot inherit from final class %v", c, c.Super)
	}
	for _, implemented := range c.Interfaces {
		if err := c.checkSupertype(implemented); err != nil {
			return err
		}
	}
	return c.checkSupertype(c.Super)
}

func (l *Loader) register(c *Class, size uint64, mayRace bool) (*Class, error) {
	r := l.Registry
	r.mu.Lock()
	defer r.mu.Unlock()
	if !c.Hidden {
		if earlier := l.classes[c.Name]; earlier != nil {
			if mayRace {
				return earlier, nil
			}
			const format = "loader %s attempted duplicate %s definition for %v. (%s)"
			return nil, Errorf(LinkageError, format, l.Description, c.kind(), c, earlier.lineage())
		}
		if err := l.checkConstraint(c); err != nil {
			return nil, err
		}
		l.classes[c.Name] = c
	}
	r.keep(c)
	c.Arena.Charge(size)
	r.classCount.Add(1)
	return c, nil
}
