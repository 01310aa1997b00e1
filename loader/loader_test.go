package loader_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

// A world is a registry over the installed JDK, and an Env in which every loader asks the boot loader.
type world struct {
	*loader.Registry
	t        *testing.T
	defining []loader.Definition
}

func (w *world) LoadInJava(_ *loader.Loader, name string) (*loader.Class, error) {
	return w.Boot.Load(w, name)
}

func (*world) Forget(error) {}

func (*world) Defined(*loader.Class, string) {}

func (w *world) AsLinkageError(err error) *loader.Error {
	described, _ := errors.AsType[*loader.Error](err)
	return described
}

func (w *world) Defining() *[]loader.Definition { return &w.defining }

func newWorld(t *testing.T) *world {
	w := &world{t: t}
	installed, err := jdk.Find("")
	w.check(err)
	image, err := jimage.Open(installed.ImagePath())
	w.check(err)
	h, err := heap.New(1 << 20)
	w.check(err)
	t.Cleanup(func() { w.check(errors.Join(image.Close(), h.Close())) })
	w.Registry, err = loader.NewRegistry(w, h, image, nil, func(*loader.Method) uintptr { return 0 })
	w.check(err)
	return w
}

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) class(name string) *loader.Class {
	w.t.Helper()
	c, err := w.Boot.Load(w, name)
	w.check(err)
	return c
}

// renamed returns a class file of the JDK with pairs of old and new texts, of equal lengths, replaced.
func (w *world) renamed(name string, pairs ...string) []byte {
	data, _, err := w.Image.Find("java.base", name+".class")
	w.check(err)
	return []byte(strings.NewReplacer(pairs...).Replace(string(data)))
}

func (w *world) wantError(err error, class, text string) {
	w.t.Helper()
	if e := w.AsLinkageError(err); e == nil || e.Class != class || !strings.Contains(e.Message, text) {
		w.t.Errorf("got %v, want %s with %q", err, class, text)
	}
}

func TestSubtypes(t *testing.T) {
	w := newWorld(t)
	for pair, want := range map[[2]string]bool{
		{"java/util/ArrayList", "java/util/AbstractCollection"}: true,
		{"java/util/ArrayList", "java/lang/Iterable"}:           true,
		{"java/util/List", "java/lang/Object"}:                  true,
		{"java/util/List", "java/util/ArrayList"}:               false,
		{"java/util/ArrayList", "java/util/Map"}:                false,
		{"[Ljava/lang/String;", "[Ljava/lang/CharSequence;"}:    true,
		{"[[I", "[Ljava/lang/Cloneable;"}:                       true,
		{"[I", "java/io/Serializable"}:                          true,
		{"[I", "[Ljava/lang/Object;"}:                           false,
		{"[I", "[J"}:                                            false,
	} {
		if got := w.class(pair[0]).IsSubtypeOf(w.class(pair[1])); got != want {
			t.Errorf("%s is a subtype of %s: %v", pair[0], pair[1], got)
		}
	}
}

func TestFieldsAreAlignedAndApart(t *testing.T) {
	w := newWorld(t)
	for _, name := range []string{"java/lang/Thread", "java/util/GregorianCalendar", "java/util/concurrent/ForkJoinWorkerThread"} {
		c := w.class(name)
		used := make([]byte, c.Shape.Size)
		var refs []uint32
		for holder := c; holder != nil; holder = holder.Super {
			for _, f := range holder.Fields {
				if f.IsStatic() {
					continue
				}
				size := uint32(1) << f.Type.Shift()
				if f.Offset < heap.HeaderSize || f.Offset%size != 0 || bytes.Contains(used[f.Offset:f.Offset+size], []byte{1}) {
					t.Errorf("%s.%s is at %d", name, f.Name, f.Offset)
				}
				copy(used[f.Offset:], bytes.Repeat([]byte{1}, int(size)))
				if f.Type == classfile.Reference {
					refs = append(refs, f.Offset)
				}
			}
		}
		slices.Sort(refs)
		if !slices.Equal(refs, c.Shape.RefOffsets()) {
			t.Errorf("%s has references at %v, but its shape says %v", name, refs, c.Shape.RefOffsets())
		}
	}
}

func TestSelection(t *testing.T) {
	w := newWorld(t)
	for _, c := range []struct{ named, name, descriptor, receiver, want string }{
		{"java/lang/Object", "toString", "()Ljava/lang/String;", "java/util/ArrayList", "java/util/AbstractCollection"},
		{"java/lang/Object", "hashCode", "()I", "[I", "java/lang/Object"},
		{"java/util/Collection", "size", "()I", "java/util/Stack", "java/util/Vector"},
		{"java/util/ArrayList", "stream", "()Ljava/util/stream/Stream;", "java/util/ArrayList", "java/util/Collection"},
		{"java/lang/Iterable", "spliterator", "()Ljava/util/Spliterator;", "java/util/RegularEnumSet", "java/util/Set"},
	} {
		named := w.class(c.named)
		m, err := named.ResolveMethod(w, nil, c.name, c.descriptor, named.IsInterface())
		w.check(err)
		m, err = w.class(c.receiver).Select(m)
		w.check(err)
		if m.Class.Name != c.want {
			t.Errorf("%s on %s selects %v", c.name, c.receiver, m)
		}
	}
	_, err := w.Object.Select(w.class("java/lang/Runnable").DeclaredMethod("run", "()V"))
	w.wantError(err, loader.IncompatibleClassChangeError, "does not implement")
}

func TestResolutionErrors(t *testing.T) {
	w := newWorld(t)
	text, list := w.class("java/lang/String"), w.class("java/util/List")
	for _, name := range []string{"java/lang/Missing", "[Ljava/lang/Missing;", "[V", ""} {
		_, err := w.Boot.Load(w, name)
		w.wantError(err, loader.NoClassDefFoundError, "")
	}
	_, err := text.ResolveField(w, list, "hash", "J")
	w.wantError(err, loader.NoSuchFieldError, "hash")
	_, err = text.ResolveField(w, list, "hash", "I")
	w.wantError(err, loader.IllegalAccessError, "private field java.lang.String.hash")
	_, err = text.ResolveMethod(w, list, "length", "()J", false)
	w.wantError(err, loader.NoSuchMethodError, "'long java.lang.String.length()'")
	_, err = list.ResolveMethod(w, text, "size", "()I", false)
	w.wantError(err, loader.IncompatibleClassChangeError, "Found interface java.util.List")
}

func TestAFailedResolutionIsRemembered(t *testing.T) {
	w := newWorld(t)
	c, calls := w.class("java/util/List"), 0
	for range 2 {
		_, err := c.Resolve(w, 1, func() (*loader.Resolution, error) {
			calls++
			return nil, loader.Errorf(loader.NoSuchFieldError, "call %d", calls)
		})
		w.wantError(err, loader.NoSuchFieldError, "call 1")
	}
}

func TestDefine(t *testing.T) {
	w := newWorld(t)
	const original, name = "java/util/Optional", "test/util/Optional"
	w.JavaBase.Export("java/lang", loader.Everyone)
	l, data := w.NewLoader("'test'", heap.Permanent), w.renamed(original, original, name)
	future := slices.Clone(data)
	future[7]++
	for _, c := range []struct {
		data              []byte
		name, class, text string
	}{
		{data[:len(data)/2], name, loader.ClassFormatError, "Truncated"},
		{data[1:], name, loader.ClassFormatError, "magic"},
		{future, name, loader.UnsupportedClassVersionError, "more recent version"},
		{data, "other/Name", loader.NoClassDefFoundError, "wrong name"},
		{w.renamed(original), original, "java/lang/SecurityException", "Prohibited package name: java.util"},
		{w.renamed(original, original, name, "java/lang/Object", "java/lang/String"), name,
			loader.IncompatibleClassChangeError, "final class"},
		{w.renamed(original, original, name, "java/lang/Object", "java/lang/Absent"), name,
			loader.NoClassDefFoundError, "java/lang/Absent"},
	} {
		_, err := l.Define(w, c.data, loader.DefineOptions{Name: c.name})
		w.wantError(err, c.class, c.text)
	}

	defined, err := l.Define(w, data, loader.DefineOptions{Name: name})
	w.check(err)
	_, err = l.Define(w, data, loader.DefineOptions{})
	w.wantError(err, loader.LinkageError, "duplicate class definition")
	hidden, err := l.Define(w, data, loader.DefineOptions{Hidden: true})
	w.check(err)
	if !strings.HasPrefix(hidden.String(), "test.util.Optional/0x") || l.Loaded(name) != defined {
		t.Errorf("the hidden class is %v, and the name means %v", hidden, l.Loaded(name))
	}
}
