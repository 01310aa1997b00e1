package loading

import (
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

func moduleNatives() rt.Natives {
	return rt.Natives{
		"defineModule0":           rt.Proc5(defineModule),
		"addReads0":               rt.Proc2(addReads),
		"addExports0":             rt.Proc3(addExports),
		"addExportsToAll0":        exporter(loader.Everyone),
		"addExportsToAllUnnamed0": exporter(loader.AllUnnamed),
	}
}

func defineModule(t *rt.Thread, object rt.Handle, open bool, version, location, packageNames rt.Handle) error {
	if object.IsNull() || packageNames.IsNull() {
		return rt.NullPointer()
	}
	l, err := t.LoaderOf(object.Get("loader"))
	if err != nil {
		return err
	}
	packages := make([]string, packageNames.Length())
	for i := range packages {
		packages[i] = internalName(packageNames.Element(int32(i)))
		if !l.Trusted && strings.HasPrefix(packages[i]+"/", "java/") {
			return rt.Errorf(rt.IllegalArgumentException, "Class loader (instance of): %v tried to define prohibited package name: %s",
				l.Description, loader.Dotted(packages[i]))
		}
	}
	facts := loader.ModuleFacts{Name: object.Get("name").Name(), Version: version.Name(), Location: location.Name(), Open: open}
	facts.Packages = packages
	_, err = t.DefineModule(l, object, facts)
	return err
}

// definedModule is ModuleOf for an argument that must be a module that the VM knows.
func definedModule(t *rt.Thread, object rt.Handle, role string) (*loader.Module, error) {
	if object.IsNull() {
		return nil, rt.Errorf(rt.NullPointerException, "%s is null", role)
	}
	m, err := t.ModuleOf(object)
	if m == nil && err == nil {
		err = rt.Errorf(rt.IllegalArgumentException, "%s is invalid", role)
	}
	return m, err
}

// addReads takes null for every unnamed module.
func addReads(t *rt.Thread, from, to rt.Handle) error {
	reader, err := definedModule(t, from, "from_module")
	if err != nil {
		return err
	}
	var read *loader.Module
	if !to.IsNull() {
		if read, err = definedModule(t, to, "to_module"); err != nil {
			return err
		}
	}
	reader.AddReads(read)
	return nil
}

func addExports(t *rt.Thread, from, pkg, to rt.Handle) error {
	owner, err := definedModule(t, from, "from_module")
	if err != nil {
		return err
	}
	user, err := definedModule(t, to, "to_module")
	if err == nil {
		owner.ExportTo(internalName(pkg), user)
	}
	return err
}

func exporter(audience loader.Audience) rt.Native {
	return rt.Proc2(func(t *rt.Thread, from, pkg rt.Handle) error {
		owner, err := definedModule(t, from, "from_module")
		if err == nil {
			owner.Export(internalName(pkg), audience)
		}
		return err
	})
}
