package reflection

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// resolveListed resolves an index that an attribute gives, which the format checks may not have seen.
func resolveListed(t *rt.Thread, c *loader.Class, index uint16) (*loader.Class, error) {
	if c.Pool().Tag(index) != classfile.TagClass {
		return nil, rt.Errorf(loader.ClassFormatError, "Invalid class index %d in class file %s", index, c.Name)
	}
	return c.ResolveClass(t, index)
}

// resolveAvailable resolves a list of classes, leaving out those that fail to load.
func resolveAvailable(t *rt.Thread, c *loader.Class, indexes []uint16) (found []*loader.Class, err error) {
	for _, index := range indexes {
		switch listed, err := resolveListed(t, c, index); {
		case err == nil:
			found = append(found, listed)
		case t.IsException(err, "java/lang/VirtualMachineError"):
			return nil, err
		default:
			t.TakeException()
		}
	}
	return found, nil
}

// checkInnerClass confirms that outer has inner in its own InnerClasses attribute as a member.
func checkInnerClass(outer, inner *loader.Class) error {
	if outer.File != nil && slices.ContainsFunc(outer.File.InnerClasses(), func(entry classfile.InnerClass) bool {
		return outer.Pool().ClassName(entry.Inner) == inner.Name && outer.Pool().ClassName(entry.Outer) == outer.File.Name
	}) {
		return nil
	}
	return rt.Errorf(loader.IncompatibleClassChangeError, "%v and %v disagree on InnerClasses attribute", outer, inner)
}

func declaredClasses(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
	if c.File == nil {
		return Mirrors(t, nil)
	}
	var members []*loader.Class
	for _, entry := range c.File.InnerClasses() {
		if entry.Inner == 0 || c.Pool().ClassName(entry.Outer) != c.File.Name {
			continue
		}
		member, err := resolveListed(t, c, entry.Inner)
		if err == nil {
			err = checkInnerClass(c, member)
		}
		if err != nil {
			return rt.Handle{}, err
		}
		members = append(members, member)
	}
	return Mirrors(t, members)
}

func declaringClass(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
	entry, _ := c.File.OwnInnerClass()
	if entry.Outer == 0 {
		return rt.Handle{}, nil
	}
	outer, err := resolveListed(t, c, entry.Outer)
	if err == nil {
		err = checkInnerClass(outer, c)
	}
	if err != nil {
		return rt.Handle{}, err
	}
	return t.Mirror(outer)
}

func simpleBinaryName(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
	entry, _ := c.File.OwnInnerClass()
	if entry.Name == 0 {
		return rt.Handle{}, nil
	}
	return t.Intern(c.Pool().UTF8(entry.Name))
}

// enclosingMethod returns the class, the name and the descriptor. In an initialiser, the last two are null.
func enclosingMethod(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
	r := classfile.NewReader(c.File.Attribute("EnclosingMethod"))
	classIndex, methodIndex := r.U2(), r.U2()
	if classIndex == 0 || c.File.Attribute("InnerClasses") == nil { // HotSpot keeps the one only with the other
		return rt.Handle{}, nil
	}
	enclosing, err := resolveListed(t, c, classIndex)
	if err != nil {
		return rt.Handle{}, err
	}
	name, descriptor := c.Pool().NameAndType(methodIndex)
	return rt.MapToArray(t, t.VM.Known.Object, []any{enclosing, name, descriptor}, func(part any) (rt.Handle, error) {
		switch text, isText := part.(string); {
		case !isText:
			return t.Mirror(enclosing)
		case text != "":
			return t.Intern(text)
		}
		return rt.Handle{}, nil
	})
}

func nestMembers(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
	host := c.NestHost(t)
	claimed, err := resolveAvailable(t, host, classfile.NewReader(host.File.Attribute("NestMembers")).Indexes())
	if err != nil {
		return rt.Handle{}, err
	}
	members := slices.DeleteFunc(claimed, func(member *loader.Class) bool { return member.NestHost(t) != host })
	return Mirrors(t, slices.Insert(members, 0, host))
}

func permittedSubclasses(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
	body := c.File.Attribute("PermittedSubclasses")
	if body == nil {
		return rt.Handle{}, nil
	}
	permitted, err := resolveAvailable(t, c, classfile.NewReader(body).Indexes())
	if err != nil {
		return rt.Handle{}, err
	}
	return Mirrors(t, permitted)
}
