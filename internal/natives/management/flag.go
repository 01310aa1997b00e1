package management

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vmflag"
)

const flagClass = "com/sun/management/internal/Flag"

func flagNatives(values *flagValues) rt.Natives {
	return rt.Natives{
		"initialize":           rt.Nothing(),
		"getInternalFlagCount": figure(func(t *rt.Thread) int32 { return int32(len(values.visible(t.VM, vmflag.All()))) }),
		"getFlags": rt.Func2(func(t *rt.Thread, names, results rt.Handle) (int32, error) {
			wanted := vmflag.All()
			if !names.IsNull() { // Java asks for all or for one
				name := names.Element(0).Name()
				f, _ := vmflag.Find(name)
				if f.Name != name || name == "" { // an alias serves only on the command line
					return 0, nil
				}
				wanted = slices.Values([]vmflag.Flag{f})
			}
			flags := values.visible(t.VM, wanted)
			for i, f := range flags {
				object, err := f.newObject(t)
				if err != nil {
					return 0, err
				}
				results.SetElement(int32(i), object)
			}
			return int32(len(flags)), nil
		}),
		"setBooleanValue": flagSetter(values, func(on bool) vmflag.Value { return vmflag.Value{On: on} }),
		"setLongValue":    flagSetter(values, func(n int64) vmflag.Value { return vmflag.Value{Int: n, Size: uint64(n)} }),
		"setDoubleValue":  flagSetter(values, func(n float64) vmflag.Value { return vmflag.Value{Double: n} }),
		"setStringValue":  flagSetter(values, func(text rt.Handle) vmflag.Value { return vmflag.Value{Text: text.Text()} }),
	}
}

// flagSetter relies on Java, which has checked that the flag is manageable and of the type.
func flagSetter[T any](values *flagValues, convert func(T) vmflag.Value) rt.Native {
	return rt.Proc2(func(t *rt.Thread, name rt.Handle, value T) error { return values.set(t, name.Name(), convert(value)) })
}

func (f flag) newObject(t *rt.Thread) (rt.Handle, error) {
	const originClass, external = "com/sun/management/VMOption$Origin", true
	origin, err := valueOf(t, originClass, string(f.origin))
	if err != nil {
		return rt.Handle{}, err
	}
	value, err := f.boxed(t)
	if err != nil {
		return rt.Handle{}, err
	}
	writable := f.Category == vmflag.Manageable
	return t.New(flagClass, "(Ljava/lang/String;Ljava/lang/Object;ZZL"+originClass+";)V", f.Name, value, writable, external, origin)
}

// boxed returns the value in the class by which Java tells how to read a new one.
func (f flag) boxed(t *rt.Thread) (rt.Handle, error) {
	switch f.Kind {
	case vmflag.Bool:
		return valueOf(t, "java/lang/Boolean", fmt.Sprint(f.value.On))
	case vmflag.Int:
		return valueOf(t, "java/lang/Long", fmt.Sprint(f.value.Int))
	case vmflag.Size:
		return valueOf(t, "java/lang/Long", fmt.Sprint(int64(f.value.Size)))
	case vmflag.Double:
		return valueOf(t, "java/lang/Double", strings.Replace(fmt.Sprint(f.value.Double), "Inf", "Infinity", 1))
	}
	return t.NewString(f.value.Text)
}

func valueOf(t *rt.Thread, class, text string) (rt.Handle, error) {
	return t.HoldResult(t.CallStatic(class, "valueOf", "(Ljava/lang/String;)L"+class+";", text))
}
