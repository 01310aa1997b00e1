package prof

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
	"github.com/google/pprof/profile"
)

// method returns a method of java.base, in a class that is parsed but not linked.
func method(t *testing.T, class, name, descriptor string) *loader.Method {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	home, err := jdk.Find("")
	check(err)
	image, err := jimage.Open(home.ImagePath())
	check(err)
	t.Cleanup(func() { check(image.Close()) })
	data, _, err := image.Find("java.base", class+".class")
	check(err)
	file, err := classfile.Parse(data)
	check(err)
	c := &loader.Class{Name: class, Arena: new(heap.Arena), Trusted: true}
	c.File, c.Methods = file, make([]loader.Method, len(file.Methods))
	var found *loader.Method
	for i, member := range file.Methods {
		m := &c.Methods[i]
		m.Member, m.Class = member, c
		if m.Name == name && m.Descriptor == descriptor {
			found = m
		}
	}
	return found
}

func written(t *testing.T, r *Recorder) *profile.Profile {
	t.Helper()
	var file bytes.Buffer
	if err := r.Write(&file); err != nil {
		t.Fatal(err)
	}
	p, err := profile.Parse(&file)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestNamesAndSources(t *testing.T) {
	for _, c := range []struct{ class, name, descriptor, want string }{
		{"java/util/HashMap", "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
			"java.util.HashMap.put java/util/HashMap.java"},
		{"java/util/HashMap$KeySet", "size", "()I", "java.util.HashMap$KeySet.size java/util/HashMap.java"},
		{"java/util/ArrayList", "add", "(ILjava/lang/Object;)V", "java.util.ArrayList.add(int, java.lang.Object) java/util/ArrayList.java"},
		{"java/lang/String", "<init>", "([C)V", "java.lang.String.<init>(char[]) java/lang/String.java"},
		{"java/lang/String", "compareTo", "(Ljava/lang/String;)I", "java.lang.String.compareTo java/lang/String.java"},
		{"java/lang/String", "compareTo", "(Ljava/lang/Object;)I", "java.lang.String.compareTo(java.lang.Object) java/lang/String.java"},
		{"java/lang/Object", "hashCode", "()I", "java.lang.Object.hashCode java/lang/Object.java"},
	} {
		m, r := method(t, c.class, c.name, c.descriptor), NewCPU(time.Millisecond)
		r.Add([]Frame{{Method: m}}, Labels{Thread: "main"}, 1, 1)
		line := written(t, r).Sample[0].Location[0].Line[0]
		if got := line.Function.Name + " " + line.Function.Filename; got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
		if line.Line < 0 || (line.Line == 0) != m.IsNative() {
			t.Errorf("%v is at line %d", m, line.Line)
		}
	}
}

func TestStacks(t *testing.T) {
	size := method(t, "java/util/ArrayList", "size", "()I")
	trim := method(t, "java/util/ArrayList", "trimToSize", "()V")
	hidden := method(t, "java/lang/Object", "toString", "()Ljava/lang/String;")
	hidden.Class.Hidden = true

	r := NewCPU(time.Millisecond)
	r.Add([]Frame{{Method: size}, {Method: trim}}, Labels{Thread: "a"}, 1, 10)
	r.Add([]Frame{{Method: size}, {Method: trim}}, Labels{Thread: "b"}, 1, 20)
	r.Add([]Frame{{Method: size}, {Method: trim}}, Labels{Thread: "a"}, 1, 30)
	r.Add([]Frame{{Method: size, Inlined: true}, {Method: trim}}, Labels{Thread: "a"}, 1, 40)
	r.Add([]Frame{{Method: hidden}, {Method: size, Inlined: true}, {Method: hidden}, {Method: trim}}, Labels{Thread: ""}, 1, 50)
	r.Add([]Frame{{Method: hidden}}, Labels{Thread: "a"}, 1, 60)
	r.Add(nil, Labels{Thread: "a"}, 1, 70)

	var got []string
	for _, sample := range written(t, r).Sample {
		var locations [][]string
		for _, location := range sample.Location {
			var names []string
			for _, line := range location.Line {
				names = append(names, strings.TrimPrefix(line.Function.Name, "java.util.ArrayList."))
			}
			locations = append(locations, names)
		}
		got = append(got, fmt.Sprint(sample.Label["thread"], locations, sample.Value))
	}
	want := []string{
		"[a] [[size] [trimToSize]] [2 40]",
		"[b] [[size] [trimToSize]] [1 20]",
		"[a] [[size trimToSize]] [1 40]",
		"[] [[size] [trimToSize]] [1 50]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestCopiesOfAClassShareATotalAndAreNotKept(t *testing.T) {
	h, err := heap.New(1 << 20)
	if err != nil {
		t.Fatal(err)
	}
	r := NewCPU(time.Millisecond)
	var copies []weak.Pointer[loader.Class]
	for range 3 {
		m := method(t, "java/util/ArrayList", "size", "()I")
		m.Class.Arena = h.NewArenaFor(heap.Collectable)
		r.Add([]Frame{{Method: m}}, Labels{}, 1, 10)
		copies = append(copies, weak.Make(m.Class))
	}
	runtime.GC()
	for i, c := range copies {
		if c.Value() != nil {
			t.Errorf("copy %d is kept", i)
		}
	}
	if samples := written(t, r).Sample; len(samples) != 1 || !slices.Equal(samples[0].Value, []int64{3, 30}) {
		t.Errorf("got %v, want one total of 3 samples", samples)
	}
	if err := h.Close(); err != nil {
		t.Error(err)
	}
}

func TestAMethodAtAnUnloadedOnesAddressHasItsOwnName(t *testing.T) {
	h, err := heap.New(1 << 20)
	if err != nil {
		t.Fatal(err)
	}
	r := NewCPU(time.Millisecond)
	m := method(t, "java/util/ArrayList", "size", "()I")
	m.Class.Arena = h.NewArenaFor(heap.Collectable)
	r.Add([]Frame{{Method: m}}, Labels{}, 1, 10)
	later := method(t, "java/util/HashMap", "isEmpty", "()Z")
	m.Member, m.Class = later.Member, later.Class
	m.Class.Arena = h.NewArenaFor(heap.Collectable)
	r.Add([]Frame{{Method: m}}, Labels{}, 1, 10)
	if functions := written(t, r).Function; len(functions) != 2 || !strings.HasPrefix(functions[1].Name, "java.util.HashMap.isEmpty") {
		t.Errorf("the functions are %v", functions)
	}
	if err := h.Close(); err != nil {
		t.Error(err)
	}
}
