package instrument

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Natives is the package's rt.Library.
func (a *Agents) Natives(class string) rt.Natives {
	if class != implementation {
		return nil
	}
	return rt.Natives{
		"loadAgent0":                        rt.Proc1(a.loadLauncherAgent),
		"setHasTransformers":                a.switchFor(plain),
		"setHasRetransformableTransformers": a.switchFor(retransforming),
		"setNativeMethodPrefixes":           rt.Proc4(a.setPrefixes),
		"retransformClasses0":               rt.Proc3(a.retransformClasses),
		"redefineClasses0":                  rt.Proc3(a.redefineClasses),
		"getInitiatedClasses0":              rt.Func3(initiatedClasses),
		"appendToClassLoaderSearch0":        rt.Proc4(appendToSearch),
		"getAllLoadedClasses0": rt.Func0(func(t *rt.Thread) (rt.Handle, error) {
			return mirrorsOf(t, slices.DeleteFunc(t.VM.Classes.Classes(), (*loader.Class).IsPrimitive))
		}),
		"jarFile": rt.Func2(func(t *rt.Thread, _ rt.Handle, index int64) (rt.Handle, error) {
			return posix.Decode(t, a.list()[index].Path)
		}),
		"isRetransformClassesSupported0": rt.Func2(func(_ *rt.Thread, _ rt.Handle, index int64) (bool, error) {
			return a.list()[index].CanRetransform, nil
		}),
		"isModifiableClass0": rt.Func3(func(_ *rt.Thread, _ rt.Handle, _ int64, class rt.Handle) (bool, error) {
			return class.Mirrored().IsModifiable(), nil
		}),
		"getObjectSize0": rt.Func3(func(t *rt.Thread, _ rt.Handle, _ int64, object rt.Handle) (int64, error) {
			return int64(t.SizeOf(object.Ref())), nil
		}),
	}
}

// loadLauncherAgent starts the agent of an executable jar, which is on the class path.
func (a *Agents) loadLauncherAgent(t *rt.Thread, name rt.Handle) error {
	path, err := posix.Encode(t, name)
	if err != nil {
		return err
	}
	jar, err := ReadJar(path, LauncherAgentClass)
	if err != nil {
		return rt.Errorf(rt.InternalError, "agent load/agentmain failed: %v", err)
	}
	jar.HasOptions = true
	return a.Agentmain(t, jar, false)
}

func (a *Agents) switchFor(k kind) rt.Native {
	return rt.Proc3(func(_ *rt.Thread, _ rt.Handle, index int64, has bool) error {
		a.list()[index].hasTransformers[k].Store(has)
		return nil
	})
}

func (a *Agents) setPrefixes(_ *rt.Thread, _ rt.Handle, index int64, array rt.Handle, isRetransforming bool) error {
	prefixes, k := make([]string, array.Length()), plain
	for i := range prefixes {
		prefixes[i] = array.Element(int32(i)).Name()
	}
	if isRetransforming {
		k = retransforming
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.all[index].prefixes[k] = prefixes
	return nil
}

// initiatedClasses has, as on HotSpot, the arrays of each class too, and those of primitives.
func initiatedClasses(t *rt.Thread, _ rt.Handle, _ int64, classLoader rt.Handle) (rt.Handle, error) {
	l, err := t.LoaderOf(classLoader)
	if err != nil {
		return rt.Handle{}, err
	}
	elements := l.Initiated()
	for _, letter := range "ZBCSIJFD" {
		elements = append(elements, t.VM.Classes.Primitive(classfile.Type(letter)))
	}
	var classes []*loader.Class
	for _, element := range elements {
		for c := element; c != nil; c = c.LoadedArrayClass() {
			classes = append(classes, c)
		}
	}
	return mirrorsOf(t, slices.DeleteFunc(classes, (*loader.Class).IsPrimitive))
}

// mirrorsOf takes classes that have been listed since the last safepoint.
func mirrorsOf(t *rt.Thread, classes []*loader.Class) (rt.Handle, error) {
	for _, c := range classes {
		c.Arena.Pin()
		defer c.Arena.Unpin()
	}
	return rt.MapToArray(t, t.VM.Known.Class, classes, t.Mirror)
}

func appendToSearch(t *rt.Thread, _ rt.Handle, _ int64, name rt.Handle, isBoot bool) error {
	path, err := posix.Encode(t, name)
	switch {
	case err != nil:
		return err
	case !isBoot:
		return AppendToClassPath(t, path)
	}
	t.VM.Classes.Path.Append(path)
	return nil
}
