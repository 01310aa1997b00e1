package jni

import (
	"fmt"
	"maps"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/ccall"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// bindings has the C function of each native method that has been called or registered.
type bindings struct {
	mu       sync.Mutex
	byMethod map[*loader.Method]*rt.CFunction
	// purgeAt is the number at which those of unloaded classes are dropped.
	purgeAt int
}

func (b *bindings) of(m *loader.Method) *rt.CFunction {
	b.mu.Lock()
	defer b.mu.Unlock()
	if function := b.byMethod[m]; function != nil {
		return function
	}
	if b.byMethod == nil {
		b.byMethod = map[*loader.Method]*rt.CFunction{}
	}
	if len(b.byMethod) >= b.purgeAt {
		maps.DeleteFunc(b.byMethod, func(m *loader.Method, _ *rt.CFunction) bool { return m.Class.Arena.IsUnloaded() })
		b.purgeAt = 2 * len(b.byMethod)
	}
	b.byMethod[m] = describeFunction(m)
	return b.byMethod[m]
}

// describeFunction lays out the JNIEnv, the class or the receiver, and the method's own arguments.
func describeFunction(m *loader.Method) *rt.CFunction {
	function := &rt.CFunction{Result: m.Result}
	integers, floats := 0, 0
	add := func(a rt.CArgument) {
		switch isFloat := ccall.IsFloat(a.Type); {
		case isFloat && floats < cabi.FloatRegisters:
			a.To = rt.CPlace{Kind: rt.CFloat, Index: floats}
			floats++
		case !isFloat && integers < cabi.IntegerRegisters:
			a.To = rt.CPlace{Kind: rt.CInteger, Index: integers}
			integers++
		default:
			a.To = rt.CPlace{Kind: rt.CStack, Index: function.StackWords}
			function.StackWords++
		}
		function.Arguments = append(function.Arguments, a)
	}
	add(rt.CArgument{From: rt.CEnv, Type: classfile.Long})
	if m.IsStatic() {
		add(rt.CArgument{From: rt.CCell, Type: classfile.Reference, Cell: m.Class.Mirror})
	}
	m.ArgumentTypes(func(slot int, t classfile.Type) {
		from := rt.CValue
		if t == classfile.Reference {
			from = rt.CRoot
		}
		add(rt.CArgument{From: from, Slot: int32(slot), Type: t})
	})
	return function
}

// Bind implements rt.Options.CNative. It leaves java.base to Go, since the C for that needs HotSpot.
func (j *Interface) Bind(m *loader.Method) (*rt.CFunction, func(*rt.Thread, rt.Frame) (rt.Value, error)) {
	if m.Class.Module == j.host.VM.Classes.JavaBase {
		return nil, nil
	}
	function := j.bindings.of(m)
	return function, func(t *rt.Thread, f rt.Frame) (rt.Value, error) {
		if function.Address.Load() == 0 {
			if err := link(t, m, function); err != nil {
				return 0, err
			}
		}
		e, err := j.envOf(j.host.ThreadOf(t))
		if err != nil {
			return 0, err
		}
		return e.record.Call(function, f)
	}
}

// link asks the class's loader for the function. Its mirror is made first, since machine code goes ahead once there is an address.
func link(t *rt.Thread, m *loader.Method, function *rt.CFunction) error {
	mirror, err := t.Mirror(m.Class)
	if err != nil {
		return err
	}
	for _, name := range symbolsOf(m) {
		address, err := findNative(t, mirror, m, name)
		if err != nil {
			return err
		}
		if address != 0 {
			function.Address.CompareAndSwap(0, uintptr(address))
			return nil
		}
	}
	return t.VM.Unsatisfied(m)
}

func findNative(t *rt.Thread, mirror rt.Handle, m *loader.Method, symbol string) (rt.Value, error) {
	const checksAccess = "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J"
	loaders, classLoader := t.VM.Classes.Boot.Loaded("java/lang/ClassLoader"), mirror.Get("classLoader")
	if find := loaders.DeclaredMethod("findNative", checksAccess); find != nil {
		return t.Call(find, classLoader, mirror, symbol, m.Name)
	}
	return t.CallStatic(loaders.Name, "findNative", "(Ljava/lang/ClassLoader;Ljava/lang/String;)J", classLoader, symbol)
}

// symbolsOf returns the short name of a method's function and then the long one, as far as they can be spelt.
func symbolsOf(m *loader.Method) []string {
	class, isClassSpelt := escape(m.Class.Name)
	name, isNameSpelt := escape(m.Name)
	if !isClassSpelt || !isNameSpelt {
		return nil
	}
	short := "Java_" + class + "_" + name
	parameters, _, _ := strings.Cut(m.Descriptor[1:], ")")
	if escaped, isSpelt := escape(parameters); isSpelt {
		return []string{short, short + "__" + escaped}
	}
	return []string{short}
}

// escape fails for a name with a digit that would read as the second half of an escape sequence.
func escape(name string) (_ string, ok bool) {
	var escaped strings.Builder
	followsUnderscore := true
	for _, char := range classfile.DecodeText(name) {
		switch c := rune(char); {
		case followsUnderscore && '0' <= c && c <= '3':
			return "", false
		case c < utf8.RuneSelf && (unicode.IsLetter(c) || unicode.IsDigit(c)):
			escaped.WriteRune(c)
		case c == '/':
			escaped.WriteString("_")
		case strings.ContainsRune("_;[", c):
			fmt.Fprintf(&escaped, "_%d", 1+strings.IndexRune("_;[", c))
		default:
			fmt.Fprintf(&escaped, "_%05x", char)
		}
		followsUnderscore = char == '/'
	}
	return escaped.String(), true
}

// A registration is a JNINativeMethod.
type registration struct {
	name, descriptor text
	address          uintptr
}

func registerNatives(e *env, class rt.Handle, registrations uintptr, count int32) (int32, error) {
	c := class.Mirrored()
	for _, r := range cArray[registration](registrations, int(max(count, 0))) {
		name, descriptor := r.name.String(), r.descriptor.String()
		m := c.LookupMethod(name, descriptor)
		switch {
		case m == nil:
			const format = "Method '%s' name or signature does not match"
			return statusError, rt.Errorf(loader.NoSuchMethodError, format, spell(c, name, descriptor))
		case !e.hasBinding(m):
			return statusError, rt.Errorf(loader.NoSuchMethodError, "Method '%s' is not declared as native", spell(c, name, descriptor))
		}
		if _, err := e.MirrorRef(m.Class); err != nil { // as in link
			return statusError, err
		}
		e.jni.bindings.of(m).Address.Store(r.address)
	}
	return statusOK, nil
}

func spell(c *loader.Class, name, descriptor string) string {
	if _, _, ok := classfile.ParseSignature(descriptor); !ok {
		return c.String() + "." + name + descriptor
	}
	return classfile.SourceSignature(c.String(), name, descriptor)
}

// hasBinding reports whether a method is native, or an agent has wrapped it round one that is, which is then bound by its name.
func (e *env) hasBinding(m *loader.Method) bool {
	if m.IsNative() || !e.VM.Classes.HasAgents.Load() {
		return m.IsNative()
	}
	for i := range m.Class.Methods {
		if other := &m.Class.Methods[i]; other.IsNative() && e.VM.Agents.Unprefixed(other) == m {
			return true
		}
	}
	return false
}

func unregisterNatives(e *env, class rt.Handle) (int32, error) {
	methods := class.Mirrored().Methods
	for i := range methods {
		if m := &methods[i]; e.hasBinding(m) {
			e.jni.bindings.of(m).Address.Store(0)
		}
	}
	return statusOK, nil
}
