package launch

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/disasm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

// A Listing says where Disassemble looks for a class, and what it shows.
type Listing struct {
	// JavaHome and ClassPath are as in boot.Options.
	JavaHome  string
	ClassPath []string
	// Verbose adds the constant pool, and each method's frame size and local variables.
	Verbose bool
	// Threaded sets the threaded engine's closures beside the bytecode.
	Threaded bool
}

// Disassemble lists the bytecode of a class as javap -c -p does. name is that of the class or of its
// .class file, and may go on with a dot and the name of a method. None of the class's code is run.
func Disassemble(name string, listing Listing) (string, error) {
	home, err := jdk.Find(listing.JavaHome)
	if err != nil {
		return "", err
	}
	image, err := jimage.Open(home.ImagePath())
	if err != nil {
		return "", fmt.Errorf("cannot read the class library: %w; reinstall that JDK or choose another", err)
	}
	defer func() { _ = image.Close() }()
	classPath := filepath.SplitList(cmp.Or(boot.ExpandClassPath(listing.ClassPath), "."))
	target, err := disasm.Find(name, image, classPath)
	if err != nil {
		return "", err
	}
	options := disasm.Options{Method: target.Method, Verbose: listing.Verbose}
	text, err := disasm.List(target.File, options)
	if err != nil || !listing.Threaded {
		return text, err
	}
	if target.Path != "" { // the classes that it names are likely to be beside it
		root := filepath.Join(filepath.Dir(target.Path), strings.Repeat("../", strings.Count(target.File.Name, "/")))
		classPath = slices.Insert(classPath, 0, root)
	}
	vm, err := boot.Start(boot.Options{JavaHome: listing.JavaHome, ClassPath: classPath, EnablePreview: true})
	if err != nil {
		return "", err
	}
	defer vm.Release()
	err = vm.OnMainThread(func(t *rt.Thread) (err error) {
		text, err = listThreaded(t, target, options)
		return err
	})
	return text, err
}

func listThreaded(t *rt.Thread, target *disasm.Target, options disasm.Options) (string, error) {
	describe := func(err error) string {
		if err == rt.ErrThrown {
			err = boot.TakeException(t, err)
		}
		return disasm.Printable(err.Error())
	}
	class, err := loadTarget(t, target)
	if err == nil {
		err = t.Prepare(class)
	}
	if err != nil {
		return "", fmt.Errorf("cannot load %s to translate it: %s; put all that it needs on the class path",
			disasm.Printable(loader.Dotted(target.File.Name)), describe(err))
	}
	options.Translate = func(index int) (*disasm.Translation, error) {
		member := target.File.Methods[index]
		return t.VM.Engine.(*tier.Engine).Explain(t, class.DeclaredMethod(member.Name, member.Descriptor), describe)
	}
	return disasm.List(target.File, options)
}

// loadTarget defines the very bytes that are listed, unless they are the JDK's own.
func loadTarget(t *rt.Thread, target *disasm.Target) (*loader.Class, error) {
	l, err := boot.SystemLoader(t)
	if err != nil {
		return nil, err
	}
	if target.InImage {
		return t.FindClass(l, target.File.Name)
	}
	return l.Define(t, target.Data, loader.DefineOptions{})
}
