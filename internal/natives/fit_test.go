package natives

import (
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/natives/platform"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

// bootOnly is a loader.Env without Java.
type bootOnly struct {
	loader.Env
	defining []loader.Definition
}

func (e *bootOnly) Defining() *[]loader.Definition { return &e.defining }

// A native whose Go types are not its method's would show only when a program called it.
func TestNativesFitTheirMethods(t *testing.T) {
	home, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	image, err := jimage.Open(home.ImagePath())
	if err != nil {
		t.Fatal(err)
	}
	collector, err := gc.New(gc.Config{MaxSize: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	env := &bootOnly{}
	classes, err := loader.NewRegistry(env, collector.Heap(), image)
	if err != nil {
		t.Fatal(err)
	}
	library, fitting := NewLibrary(home.ImagePath(), platform.Settings{}), 0
	for module, path := range image.Entries() {
		name, isClass := strings.CutSuffix(path, ".class")
		if module != "java.base" || !isClass || library(name) == nil {
			continue
		}
		c, err := classes.Boot.Load(env, name)
		if err != nil {
			t.Fatal(err)
		}
		for i := range c.Methods {
			if m := &c.Methods[i]; m.IsNative() {
				switch _, found, fits := library.Find(m); {
				case fits:
					fitting++
				case found:
					t.Errorf("the native for %v has other types", m)
				}
			}
		}
	}
	if fitting == 0 {
		t.Error("no native was found")
	}
}
