package loading

import (
	"maps"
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

// systemPackages returns the packages of which the boot loader has defined a class, with their locations.
func systemPackages(t *rt.Thread) map[string]string {
	packages := map[string]string{}
	for _, c := range t.VM.Classes.Classes() {
		if !c.Loader.IsBoot() || c.File == nil {
			continue
		}
		if c.Module.IsNamed() {
			packages[c.Package()] = c.Module.Location
		} else if location := t.VM.Classes.Path.Location(c.Package()); location != "" {
			packages[c.Package()] = location
		}
	}
	return packages
}

func systemPackageNames(t *rt.Thread) (rt.Handle, error) {
	return rt.MapToArray(t, t.VM.Known.String, slices.Sorted(maps.Keys(systemPackages(t))), t.NewString)
}

func systemPackageLocation(t *rt.Thread, name rt.Handle) (rt.Handle, error) {
	// The module settles it for the application's packages, without a search.
	if pkg := name.Name(); t.VM.Classes.Boot.ModuleOf(pkg).IsNamed() || t.VM.Classes.Path.Location(pkg) != "" {
		if location, found := systemPackages(t)[pkg]; found {
			return t.NewString(location)
		}
	}
	return rt.Handle{}, nil
}
