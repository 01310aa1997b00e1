package classfile_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

func jdkClass(t *testing.T, name string) []byte {
	t.Helper()
	installed, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	image, err := jimage.Open(installed.ImagePath())
	if err != nil {
		t.Fatal(err)
	}
	data, found, err := image.Find("java.base", name+".class")
	data = slices.Clone(data)
	if err = errors.Join(err, image.Close()); !found || err != nil {
		t.Fatalf("%s: found %v, error %v", name, found, err)
	}
	return data
}

func TestParseRealClass(t *testing.T) {
	f, err := classfile.Parse(jdkClass(t, "java/util/ArrayList"))
	if err != nil {
		t.Fatal(err)
	}
	if f.Name != "java/util/ArrayList" || f.SuperName != "java/util/AbstractList" || f.SourceFile() != "ArrayList.java" ||
		!slices.Contains(f.Interfaces, "java/util/RandomAccess") || !f.Flags.Has(classfile.Public) {
		t.Errorf("got %s extends %s implements %v in %s", f.Name, f.SuperName, f.Interfaces, f.SourceFile())
	}
	for _, m := range f.Methods {
		code, err := classfile.ParseCode(m.Attributes.Find(&f.Pool, "Code"), &f.Pool)
		if err = errors.Join(err, code.CheckInstructions()); err != nil {
			t.Fatalf("%s: %v", m.Name, err)
		}
		if line := code.Line(&f.Pool, len(code.Bytes)-1); line <= 0 {
			t.Errorf("%s ends on line %d", m.Name, line)
		}
	}
}

func TestConstantsBeyond64KiBAreFound(t *testing.T) {
	// One of these paddings puts an entry exactly at 65,536.
	for padding := 65480; padding < 65520; padding++ {
		c := assemble.NewClass(classfile.Public, "A", "B")
		names := []string{strings.Repeat("x", padding), "near", "far", strings.Repeat("y", 65000), "farther"}
		for _, name := range names {
			c.AddField(0, name, "I")
		}
		data, err := c.Bytes()
		if err != nil {
			t.Fatal(err)
		}
		file, err := classfile.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.EqualFunc(file.Fields, names, func(f classfile.Member, name string) bool { return f.Name == name }) {
			t.Errorf("after %d bytes of text, a field has the wrong name", padding)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	data := jdkClass(t, "java/time/Duration")
	for length := range data {
		if _, err := classfile.Parse(data[:length:length]); !errors.Is(err, classfile.ErrTruncated) {
			t.Fatalf("%d of %d bytes: %v", length, len(data), err)
		}
	}
	if _, err := classfile.Parse(append(data, 0)); err == nil || !strings.Contains(err.Error(), "Extra bytes") {
		t.Errorf("one byte too many: %v", err)
	}
}

func TestAnUncheckedPoolCanBeReadWhateverItsLinks(t *testing.T) {
	original := jdkClass(t, "java/util/Optional")
	onlyTrusted := 0
	for at := range original {
		data := slices.Clone(original)
		data[at] ^= byte(1 + at*37%255)
		file, err := (&classfile.Parser{TrustsPool: true}).Parse(data)
		if err != nil {
			continue
		}
		for i := range uint16(file.Pool.Len()) {
			file.Pool.ClassName(i)
			file.Pool.Text(i)
			file.Pool.Member(i)
			file.Pool.MethodHandle(i)
		}
		if _, err := classfile.Parse(data); err != nil {
			onlyTrusted++
		}
	}
	if onlyTrusted == 0 {
		t.Error("no change has broken a link")
	}
}

func TestChangedBytesParseOrGiveAFormatError(t *testing.T) {
	original := jdkClass(t, "java/util/Optional")
	refused := 0
	for at := range original {
		data := slices.Clone(original)
		data[at] ^= byte(1 + at*37%255)
		if err := parseAll(data); err != nil {
			if _, ok := errors.AsType[*classfile.FormatError](err); !ok {
				t.Fatalf("byte %d: %T", at, err)
			}
			refused++
		}
	}
	if refused == 0 || refused == len(original) {
		t.Errorf("%d of %d changes were refused", refused, len(original))
	}
}

func parseAll(data []byte) error {
	f, err := classfile.Parse(data)
	if err != nil {
		return err
	}
	for _, m := range f.Methods {
		code, err := classfile.ParseCode(m.Attributes.Find(&f.Pool, "Code"), &f.Pool)
		if err != nil {
			return err
		}
		if err := code.CheckInstructions(); err != nil {
			return err
		}
	}
	return nil
}

func TestSignatures(t *testing.T) {
	for descriptor, want := range map[string]struct {
		slots  int
		source string
	}{
		"()V":                         {0, "void a.B.f()"},
		"(JD[JZ)[[I":                  {6, "int[][] a.B.f(long, double, long[], boolean)"},
		"(Lx/Y;[Lx/Y$Z;)Ljava/io/IO;": {2, "java.io.IO a.B.f(x.Y, x.Y$Z[])"},
		"(La)b;)V":                    {1, "void a.B.f(a)b)"},
	} {
		slots, _, ok := classfile.ParseSignature(descriptor)
		if source := classfile.SourceSignature("a.B", "f", descriptor); !ok || slots != want.slots || source != want.source {
			t.Errorf("%s: got %v, %d slots, %q; want %v", descriptor, ok, slots, source, want)
		}
	}
	for _, descriptor := range []string{"", "V", "(", "()", "(V)V", "(L;)V", "(La)V", "([)V", "()[V", "()II", "(Q)V"} {
		if _, _, ok := classfile.ParseSignature(descriptor); ok {
			t.Errorf("%q was taken for a method descriptor", descriptor)
		}
	}
}

func TestFieldDescriptors(t *testing.T) {
	deepest := strings.Repeat("[", classfile.MaxDimensions) + "I"
	for descriptor, want := range map[string]bool{
		"I": true, "[La/B;": true, deepest: true, "[" + deepest: false, "": false, "V": false, "[": false, "La": false, "La;I": false,
	} {
		if got := classfile.IsFieldDescriptor(descriptor); got != want {
			t.Errorf("IsFieldDescriptor(%q) = %v", descriptor, got)
		}
	}
}

func TestModifiedUTF8(t *testing.T) {
	const modified, standard = "a\xC0\x80é€\xED\xA0\xBD\xED\xB8\x80", "a\x00é€😀"
	chars := []uint16{'a', 0, 0xE9, 0x20AC, 0xD83D, 0xDE00}
	if got := classfile.EncodeText(chars); got != modified {
		t.Errorf("EncodeText = %q", got)
	}
	if got := classfile.StandardText(modified); got != standard {
		t.Errorf("StandardText = %q", got)
	}
	for text, want := range map[string][]uint16{modified: chars, standard: chars, "\xE2\x82x\x80": {0xFFFD, 'x', 0xFFFD}} {
		if got := classfile.DecodeText(text); !slices.Equal(got, want) {
			t.Errorf("DecodeText(%q) = %x", text, got)
		}
	}
}

func TestIsASCIISeesEveryByte(t *testing.T) {
	for length := 1; length < 26; length++ {
		for at := range length {
			for b := range 256 {
				text := []byte(strings.Repeat("\x01\x7F", length))[:length]
				text[at] = byte(b)
				if classfile.IsASCII(string(text)) != (b > 0 && b < 0x80) {
					t.Fatalf("%q", text)
				}
			}
		}
	}
}

func TestTextSurvivesEncoding(t *testing.T) {
	for seed := range 200 {
		chars := rapid.SliceOf(rapid.Uint16()).Example(seed)
		if got := classfile.DecodeText(classfile.EncodeText(chars)); !slices.Equal(got, chars) {
			t.Fatalf("%x came back as %x", chars, got)
		}
	}
}
