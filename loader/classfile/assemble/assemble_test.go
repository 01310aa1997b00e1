package assemble

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

func TestAssembledClassParses(t *testing.T) {
	c := NewClass(classfile.Public, "a/B", "java/lang/Object", "a/I")
	c.AddField(classfile.Private, "total", "J")
	c.AddMethod(classfile.Native, "outside", "()V")
	code := c.AddMethod(classfile.Public, "pick", "(La/I;D)J")
	var absent Label
	code.Load(classfile.Reference, 1)
	code.Jump(classfile.Ifnull, &absent)
	code.Load(classfile.Reference, 1)
	code.Load(classfile.Double, 2)
	call := code.Invoke(classfile.Invokeinterface, "a/I", "round", "(D)J", true)
	code.Op(classfile.Dup2)
	code.Store(classfile.Long, 4)
	code.Return(classfile.Long)
	code.Place(&absent)
	code.Load(classfile.Reference, 0)
	code.Field(classfile.Getfield, "a/B", "total", "J")
	code.Return(classfile.Long)

	data, err := c.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	file, err := classfile.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	if file.Name != "a/B" || !slices.Equal(file.Interfaces, []string{"a/I"}) || len(file.Fields) != 1 || len(file.Methods) != 2 {
		t.Fatalf("parsed %+v", file)
	}
	if owner, name, descriptor := file.Pool.Member(call); owner != c.ClassRef("a/I") || name != "round" || descriptor != "(D)J" {
		t.Errorf("the call names %s.%s%s", file.Pool.ClassName(owner), name, descriptor)
	}
	body, err := classfile.ParseCode(file.Methods[1].Attributes.Find(&file.Pool, "Code"), &file.Pool)
	if err != nil {
		t.Fatal(err)
	}
	if body.MaxStack != 4 || body.MaxLocals != 6 {
		t.Errorf("stack %d and locals %d, want 4 and 6", body.MaxStack, body.MaxLocals)
	}
	targets := slices.Collect(classfile.Decode(body.Bytes, 2).Targets(body.Bytes, 2))
	if want := len(body.Bytes) - 6; !slices.Equal(targets, []int{want}) {
		t.Errorf("the jump leads to %v, want %d", targets, want)
	}
}

func TestTooLargeIsRefused(t *testing.T) {
	for name, write := range map[string]func(*Code){
		"text": func(code *Code) { code.PushString(strings.Repeat("x", 1<<16)) },
		"code": func(code *Code) { code.Op(make([]classfile.Opcode, 1<<16)...) },
		"jump": func(code *Code) {
			var end Label
			code.Jump(classfile.Goto, &end)
			code.Op(make([]classfile.Opcode, 1<<15)...)
			code.Place(&end)
		},
	} {
		c := NewClass(0, "A", "java/lang/Object")
		write(c.AddMethod(classfile.Static, "f", "()V"))
		if _, err := c.Bytes(); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
