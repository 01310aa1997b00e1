package loading

import (
	"maps"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/xlog"
)

func classLoaderNatives() rt.Natives {
	return rt.Natives{
		"registerNatives":    rt.Nothing(),
		"defineClass0":       rt.Func10(defineForLookup),
		"defineClass1":       rt.Func7(defineFromArray),
		"defineClass2":       rt.Func7(defineFromBuffer),
		"findBootstrapClass": rt.Func1(findBootstrapClass),
		"findLoadedClass0":   rt.Func2(findLoadedClass),
		"retrieveDirectives": rt.Func0(assertionDirectives),
	}
}

// The flags of defineClass0.
const (
	nestmateClass    = 1
	hiddenClass      = 2
	strongClass      = 4
	obeysAnnotations = 8
)

func defineForLookup(t *rt.Thread, classLoader, lookup, name, bytes rt.Handle, offset, length int32,
	domain rt.Handle, initialize bool, flags int32, classData rt.Handle) (rt.Handle, error) {
	data, err := copyRange(bytes, offset, length)
	if err != nil {
		return rt.Handle{}, err
	}
	options := loader.DefineOptions{Name: internalName(name), Hidden: flags&hiddenClass != 0, Trusted: flags&obeysAnnotations != 0}
	options.Source = "__JVM_LookupDefineClass__"
	if flags&nestmateClass != 0 {
		options.NestOf = lookup.Mirrored()
		options.Source = classfile.StandardText(options.NestOf.String())
	}
	if options.Hidden && flags&strongClass == 0 {
		options.Arena = t.VM.Heap().NewArenaFor(heap.Collectable)
		options.Arena.Pin() // until there is a mirror
		defer options.Arena.Unpin()
	}
	mirror, err := Define(t, classLoader, data, options, domain)
	if err != nil {
		return rt.Handle{}, err
	}
	mirror.Set("classData", classData)
	if initialize {
		return mirror, t.Initialize(mirror.Mirrored())
	}
	return mirror, t.Prepare(mirror.Mirrored())
}

func defineFromArray(t *rt.Thread, classLoader, name, bytes rt.Handle, offset, length int32, domain, source rt.Handle) (rt.Handle, error) {
	data, err := copyRange(bytes, offset, length)
	if err != nil {
		return rt.Handle{}, err
	}
	return Define(t, classLoader, data, loader.DefineOptions{Name: internalName(name), Source: sourceText(t, source)}, domain)
}

// defineFromBuffer takes a direct buffer. The JDK's loaders pass slices of the image, which need no copy.
func defineFromBuffer(t *rt.Thread, classLoader, name, buffer rt.Handle, offset, length int32,
	domain, source rt.Handle) (rt.Handle, error) {
	if buffer.IsNull() {
		return rt.Handle{}, rt.NullPointer()
	}
	if err := checkRange(offset, length, *rt.Field[int32](buffer, "capacity")); err != nil {
		return rt.Handle{}, err
	}
	address := *rt.Field[int64](buffer, "address") + int64(offset)
	data, options := memory.Bytes(address, int(length)), loader.DefineOptions{Name: internalName(name), Source: sourceText(t, source)}
	if image := t.VM.Image.Bytes(); address < addressOf(image) || address >= addressOf(image)+int64(len(image)) {
		if err := memory.Guard(func() { data = slices.Clone(data) }); err != nil {
			return rt.Handle{}, err
		}
	} else {
		options.FromImage = true
	}
	return Define(t, classLoader, data, options, domain)
}

// Define returns the mirror of a new class. It keeps data.
func Define(t *rt.Thread, classLoader rt.Handle, data []byte, options loader.DefineOptions, domain rt.Handle) (rt.Handle, error) {
	l, err := t.LoaderOf(classLoader)
	if err != nil {
		return rt.Handle{}, err
	}
	if t.VM.Classes.HasAgents.Load() && !options.Hidden {
		if options.Transformed, err = t.VM.Agents.Transform(t, l, options.Name, domain, data); err != nil {
			return rt.Handle{}, err
		}
	}
	if err := t.ReserveMetadata(len(data)); err != nil {
		return rt.Handle{}, err
	}
	c, err := l.Define(t, data, options)
	if err != nil {
		return rt.Handle{}, err
	}
	mirror, err := t.Mirror(c)
	if err == nil {
		mirror.Set("protectionDomain", domain)
	}
	return mirror, err
}

// sourceText reads a code source's location only if the log will show it.
func sourceText(t *rt.Thread, source rt.Handle) string {
	if source.IsNull() || !t.VM.Log.On(xlog.ClassLoad, xlog.Info) {
		return "__JVM_DefineClass__"
	}
	return source.Text()
}

func copyRange(bytes rt.Handle, offset, length int32) ([]byte, error) {
	if bytes.IsNull() {
		return nil, rt.NullPointer()
	}
	if err := checkRange(offset, length, bytes.Length()); err != nil {
		return nil, err
	}
	return slices.Clone(rt.Elements[byte](bytes)[offset : offset+length]), nil
}

func checkRange(offset, length, size int32) error {
	switch {
	case length < 0:
		return rt.Errorf(rt.ArrayIndexOutOfBoundsException, "")
	case offset < 0 || offset > size-length:
		end := int64(offset) + int64(length)
		return rt.Errorf(rt.ArrayIndexOutOfBoundsException, "Array region %d..%d out of bounds for length %d", offset, end, size)
	case length > classfile.MaxSize: // before it is copied out of the heap
		return rt.Errorf(loader.ClassFormatError, "%v", classfile.ErrTooLarge)
	}
	return nil
}

// internalName turns a String with the binary name of a class or a package into the internal one; "" for null.
func internalName(name rt.Handle) string { return loader.Slashed(name.Name()) }

func findBootstrapClass(t *rt.Thread, name rt.Handle) (rt.Handle, error) {
	c, err := t.VM.Classes.FindBootClass(t, internalName(name))
	if c == nil {
		return rt.Handle{}, err
	}
	return t.Mirror(c)
}

func findLoadedClass(t *rt.Thread, this, name rt.Handle) (rt.Handle, error) {
	l, err := t.LoaderOf(this)
	if err != nil {
		return rt.Handle{}, err
	}
	if c := l.Loaded(internalName(name)); c != nil {
		return t.Mirror(c)
	}
	return rt.Handle{}, nil
}

// assertionDirectives gives a loader the command line's settings, to which it adds its own.
func assertionDirectives(t *rt.Thread) (rt.Handle, error) {
	directives, err := t.New("java/lang/AssertionStatusDirectives", "()V")
	if err != nil {
		return rt.Handle{}, err
	}
	settings := &t.VM.Assertions
	*rt.Field[bool](directives, "deflt") = settings.User
	if err := setDirectives(t, directives, "classes", "classEnabled", settings.Classes); err != nil {
		return rt.Handle{}, err
	}
	return directives, setDirectives(t, directives, "packages", "packageEnabled", settings.Packages)
}

func setDirectives(t *rt.Thread, directives rt.Handle, namesField, enabledField string, settings map[string]bool) error {
	keys := slices.Collect(maps.Keys(settings))
	names, err := rt.MapToArray(t, t.VM.Known.String, keys, func(name string) (rt.Handle, error) {
		if name == "" {
			return rt.Handle{}, nil // the unnamed package
		}
		return t.NewString(name)
	})
	if err != nil {
		return err
	}
	enabled, err := t.NewArray(t.VM.Classes.Primitive(classfile.Boolean), len(keys))
	if err != nil {
		return err
	}
	for i, key := range keys {
		rt.Elements[bool](enabled)[i] = settings[key]
	}
	directives.Set(namesField, names)
	directives.Set(enabledField, enabled)
	return nil
}
