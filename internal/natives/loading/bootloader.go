package loading

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
)

func bootLoaderNatives() rt.Natives {
	return rt.Natives{
		"setBootLoaderUnnamedModule0": rt.Proc1(setBootUnnamedModule),
		"getSystemPackageNames":       rt.Func0(systemPackageNames),
		"getSystemPackageLocation":    rt.Func1(systemPackageLocation),
	}
}

func setBootUnnamedModule(t *rt.Thread, module rt.Handle) (err error) {
	boot := t.VM.Classes.Boot
	boot.Unnamed.Object, err = boot.NewCell(module.Ref())
	return err
}

// locationOf returns where the boot loader finds a package, if it has it.
func locationOf(t *rt.Thread, pkg string) (location string, found bool) {
	if module := t.VM.Classes.Boot.ModuleOf(pkg); module.IsNamed() {
		return module.Location, true
	}
	location = t.VM.Classes.Path.Location(pkg)
	return location, location != ""
}

// systemPackageNames returns the packages of which the boot loader has defined a class.
func systemPackageNames(t *rt.Thread) (rt.Handle, error) {
	var names []string
	for _, c := range t.VM.Classes.Classes() {
		if c.Loader.IsBoot() && c.File != nil {
			names = append(names, c.Package())
		}
	}
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(pkg string) bool {
		_, found := locationOf(t, pkg)
		return !found
	})
	return rt.MapToArray(t, t.VM.Known.String, names, t.NewString)
}

func systemPackageLocation(t *rt.Thread, name rt.Handle) (rt.Handle, error) {
	pkg := name.Name()
	if location, found := locationOf(t, pkg); found && t.VM.Classes.HasBootClassIn(pkg) {
		return t.NewString(location)
	}
	return rt.Handle{}, nil
}
