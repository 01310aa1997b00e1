package format_test

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/disasm"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
	"github.com/fastjvm/fastjvm/loader/format"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

func openImage(t testing.TB) *jimage.Image {
	installed, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	image, err := jimage.Open(installed.ImagePath())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = image.Close() })
	return image
}

func check(data []byte, options format.Options) error {
	file, err := classfile.Parse(data)
	if err != nil {
		return err
	}
	return format.Check(file, options)
}

func TestTheCoreLibraryPasses(t *testing.T) {
	image := openImage(t)
	for module, name := range image.Entries() {
		if module == "java.base" && strings.HasPrefix(name, "java/") && path.Ext(name) == ".class" {
			data, _, err := image.Find(module, name)
			if err = errors.Join(err, check(data, format.Options{})); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
	}
}

func TestMembers(t *testing.T) {
	const native, abstract = classfile.Native, classfile.Abstract
	for _, c := range []struct {
		major            byte
		flags            classfile.Flags
		name, descriptor string
		anyNames, twice  bool
		want             string
	}{
		{major: 61, name: "a-b", descriptor: "I"},
		{major: 48, name: "a-b", descriptor: "I", want: `Illegal field name "a-b"`},
		{major: 48, name: "größe$1", descriptor: "I"},
		{major: 61, name: "a.b", descriptor: "I", want: `Illegal field name "a.b"`},
		{major: 61, name: "a.b", descriptor: "I", anyNames: true},
		{major: 61, name: "\xC1\x81", descriptor: "I", want: "Illegal UTF8 string"},
		{major: 47, name: "\xC1\x81", descriptor: "I"},
		{major: 61, name: "a", descriptor: "La//B;", want: "has illegal signature"},
		{major: 61, name: "a", descriptor: "L/a;", want: "has illegal signature"},
		{major: 61, name: "a", descriptor: "La/;", want: "has illegal signature"},
		{major: 61, name: "a", descriptor: "La[b;", want: "has illegal signature"},
		{major: 61, name: "a/b", descriptor: "La/B;", want: `Illegal field name "a/b"`},
		{major: 61, name: "a", descriptor: "I", twice: true, want: `Duplicate field name "a" with signature "I"`},
		{major: 61, name: "a", descriptor: "I", flags: classfile.Final | classfile.Volatile, want: "Illegal field modifiers"},
		{major: 61, name: "<a>", descriptor: "()V", flags: native, want: `Illegal method name "<a>"`},
		{major: 61, name: "<init>", descriptor: "()V", flags: native, want: "has illegal modifiers"},
		{major: 60, name: "a", descriptor: "()V", flags: abstract | classfile.Strict, want: "has illegal modifiers"},
		{major: 61, name: "a", descriptor: "()V", flags: abstract | classfile.Strict},
		{major: 61, name: "a", descriptor: "(I" + strings.Repeat("J", 127) + ")V", flags: native | classfile.Static},
		{major: 61, name: "a", descriptor: "(I" + strings.Repeat("J", 127) + ")V", flags: native, want: "Too many arguments"},
	} {
		class := assemble.NewClass(classfile.Public, "A", "java/lang/Object")
		add := class.AddField
		if c.descriptor[0] == '(' {
			add = func(flags classfile.Flags, name, descriptor string) { class.AddMethod(flags, name, descriptor) }
		}
		add(c.flags, c.name, c.descriptor)
		if c.twice {
			add(c.flags, c.name, c.descriptor)
		}
		data, err := class.Bytes()
		if err != nil {
			t.Fatal(err)
		}
		data[7] = c.major
		err = check(data, format.Options{AnyNames: c.anyNames})
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestDuplicateAmongManyMembers(t *testing.T) {
	for _, count := range []int{3, 300} {
		class := assemble.NewClass(classfile.Public, "A", "java/lang/Object")
		for i := range count {
			class.AddField(0, fmt.Sprint("f", i), "I")
			class.AddField(0, fmt.Sprint("f", i), "J")
		}
		class.AddField(0, "f1", "J")
		data, err := class.Bytes()
		if err = errors.Join(err, check(data, format.Options{})); fmt.Sprint(err) != `Duplicate field name "f1" with signature "J"` {
			t.Errorf("%d: %v", count, err)
		}
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessFileIsRefused(t *testing.T) {
	data, err := classfile.ReadAll(zeros{})
	copy(data, "\xCA\xFE\xBA\xBE")
	if err = errors.Join(err, check(data, format.Options{})); !errors.Is(err, classfile.ErrTooLarge) {
		t.Error(err)
	}
}

// FuzzClassFile parses and checks. It then reads all that is read on demand, which must be safe even if the checks fail.
func FuzzClassFile(f *testing.F) {
	image := openImage(f)
	for _, name := range []string{"java/util/function/Function", "java/lang/Deprecated", "java/lang/constant/ConstantDesc",
		"jdk/internal/misc/Signal$1", "java/util/OptionalLong", "sun/security/pkcs/SignerInfo$AlgorithmInfo"} {
		if data, found, _ := image.Find("java.base", name+".class"); found {
			f.Add(bytes.Clone(data))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := classfile.Parse(data)
		if err != nil {
			return
		}
		strict := format.Check(file, format.Options{})
		if err := format.Check(file, format.Options{AnyNames: true}); err != nil && strict == nil {
			t.Errorf("only the lenient check fails: %v", err)
		}
		_, _ = disasm.List(file, disasm.Options{Verbose: true})
		file.SourceFile()
		file.OwnInnerClass()
		file.Bootstrap(1)
		components, _ := file.RecordComponents()
		for _, m := range slices.Concat(file.Fields, file.Methods, components) {
			m.Attributes.Annotation(&file.Pool, "LA;")
			if code, err := classfile.ParseCode(m.Attributes.Find(&file.Pool, "Code"), &file.Pool); err == nil {
				code.Line(&file.Pool, len(code.Bytes)-1)
				code.LocalName(&file.Pool, 1, 0)
			}
		}
	})
}
