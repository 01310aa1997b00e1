package verify_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
	"github.com/fastjvm/fastjvm/loader/verify"
)

// A world is a registry over the installed JDK, and an Env in which every loader asks the boot loader.
type world struct {
	*loader.Registry
	defining []loader.Definition
}

func (w *world) LoadInJava(_ *loader.Loader, name string) (*loader.Class, error) {
	return w.Boot.Load(w, name)
}

func (*world) Forget(error)                       {}
func (*world) Defined(*loader.Class, string)      {}
func (*world) AsLinkageError(error) *loader.Error { return nil }
func (w *world) Defining() *[]loader.Definition   { return &w.defining }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWorld(t *testing.T) *world {
	w := &world{}
	image := must(jimage.Open(must(jdk.Find("")).ImagePath()))
	h := must(heap.New(1 << 20))
	t.Cleanup(func() {
		if err := errors.Join(image.Close(), h.Close()); err != nil {
			t.Error(err)
		}
	})
	w.Registry = must(loader.NewRegistry(w, h, image, nil, func(*loader.Method) uintptr { return 0 }))
	return w
}

func words(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}

func ops(code ...classfile.Opcode) (data []byte) {
	for _, op := range code {
		data = append(data, byte(op))
	}
	return data
}

// link defines and links a class of version 49 with "static void test(int)". A handler is four words.
func (w *world) link(code, handlers []byte) error {
	data := words(0xCAFE, 0xBABE, 0, 49, 8)
	for _, text := range []string{"java/lang/Case", "java/lang/Object", "test", "(I)V", "Code"} {
		data = slices.Concat(data, []byte{byte(classfile.TagUTF8)}, words(len(text)), []byte(text))
	}
	body := slices.Concat(words(8, 0xFFFF, 0, len(code)), code, words(len(handlers)/8), handlers, words(0))
	data = slices.Concat(data, []byte{byte(classfile.TagClass), 0, 1, byte(classfile.TagClass), 0, 2},
		words(0x21, 6, 7, 0, 0, 1, 9, 3, 4, 1, 5, len(body)>>16, len(body)), body, words(0))
	return verify.Link(w, must(w.Boot.Define(w, data, loader.DefineOptions{Hidden: true})))
}

func TestLimits(t *testing.T) {
	const tooComplex = "too complex to verify"
	lastLocal, end := ops(classfile.Iconst0, classfile.Wide, classfile.Istore, 0xFF, 0xFE), ops(classfile.Return, classfile.Athrow)
	branches := bytes.Repeat(ops(classfile.Iload0, classfile.Ifeq, 0, 3), 16000)
	stores := bytes.Repeat(ops(classfile.Iconst0, classfile.Istore1, classfile.Fconst0, classfile.Fstore1), 16000)
	nested, doubling := ops(classfile.Jsr, 0, 4, classfile.Return), ops(classfile.Jsr, 0, 4, classfile.Return)
	for level := range 5000 {
		callAndReturn := ops(classfile.Jsr, 0, 7, classfile.Wide, classfile.Ret)
		nested = slices.Concat(nested, ops(classfile.Wide, classfile.Astore), words(level), callAndReturn, words(level))
	}
	for level := range classfile.Opcode(40) {
		doubling = append(doubling, ops(classfile.Astore, level, classfile.Jsr, 0, 8, classfile.Jsr, 0, 5, classfile.Ret, level)...)
	}
	w := newWorld(t)
	for name, test := range map[string]struct {
		code, handlers []byte
		want           string
	}{
		"many blocks":              {slices.Concat(branches, end), nil, ""},
		"many handlers":            {slices.Concat(stores, end), bytes.Repeat(words(0, 64000, 64001, 0), 50), ""},
		"blocks times locals":      {slices.Concat(lastLocal, branches, end), nil, tooComplex},
		"stores times handlers":    {slices.Concat(stores, end), bytes.Repeat(words(63999, 64000, 64001, 0), 65535), tooComplex},
		"nested subroutines":       {slices.Concat(nested, end), nil, tooComplex},
		"subroutines that explode": {slices.Concat(doubling, ops(classfile.Astore, 40, classfile.Ret, 40)), nil, "limit of 65535 bytes"},
	} {
		t.Run(name, func(t *testing.T) {
			err := w.link(test.code, test.handlers)
			if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}

func TestErrorNamesTheOriginalOffsetAndTheTypes(t *testing.T) {
	code := ops(classfile.Jsr, 0, 4, classfile.Return, classfile.Astore1, classfile.Fconst0, classfile.Ineg, classfile.Ret, 1)
	err := newWorld(t).link(code, nil)
	for _, want := range []string{".test(I)V @6: ineg", "Type float is not assignable to integer"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRandomSubroutinesAreAcceptedOrRefused(t *testing.T) {
	w, random, accepted := newWorld(t), rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		var code []byte
		length := 2 + random.IntN(8)
		for i := range length {
			offset := 3 * (random.IntN(length) - i)
			high, low := classfile.Opcode(offset>>8), classfile.Opcode(offset)
			choices := [][]classfile.Opcode{
				{classfile.Jsr, high, low},
				{classfile.Goto, high, low},
				{classfile.Astore, low & 1, classfile.Nop},
				{classfile.Ret, low & 1, classfile.Nop},
				{classfile.Dup, classfile.Swap, classfile.Pop},
				{classfile.Return, classfile.Nop, classfile.Nop},
				{classfile.Opcode(random.Int()), high, low}}
			code = append(code, ops(choices[random.IntN(len(choices))]...)...)
		}
		err := w.link(code, words(0, 3, 3*random.IntN(length), 0))
		if failure, _ := errors.AsType[*loader.Error](err); err == nil {
			accepted++
		} else if failure == nil || failure.Class != loader.VerifyError && failure.Class != loader.ClassFormatError {
			t.Fatalf("% x: %v", code, err)
		}
	}
	if accepted < 100 || accepted > 2000 {
		t.Errorf("%d were accepted", accepted)
	}
}
