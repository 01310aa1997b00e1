package lang

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

func accessControllerNatives() rt.Natives {
	return rt.Natives{
		"getProtectionDomain(Ljava/lang/Class;)Ljava/security/ProtectionDomain;": rt.Func1(protectionDomain),
		"getStackAccessControlContext()Ljava/security/AccessControlContext;":     rt.Func0(stackContext),
		"getInheritedAccessControlContext()Ljava/security/AccessControlContext;": rt.Func0(inheritedContext),
		// The call keeps its argument live, which is all that a walk needs.
		"ensureMaterializedForStackWalk": rt.Nothing(),
	}
}

func protectionDomain(_ *rt.Thread, class rt.Handle) (rt.Handle, error) {
	if class.IsNull() {
		return rt.Handle{}, nil
	}
	return class.Get("protectionDomain"), nil
}

func inheritedContext(t *rt.Thread) (rt.Handle, error) {
	return t.Hold(t.Object()).Get("inheritedAccessControlContext"), nil
}

// A stackDomains is what the stack says of the caller's rights, down to the nearest doPrivileged.
type stackDomains struct {
	domains    []rt.Handle
	privileged bool
	context    rt.Handle // the one passed to doPrivileged
}

func inspectStack(t *rt.Thread) (s stackDomains) {
	offset := t.VM.Known.Class.FieldNamed("protectionDomain").Offset
	add := func(mirror heap.Ref) {
		if mirror == heap.Null {
			return // a class with a domain has had a mirror since it was defined
		}
		if domain := t.GetRef(mirror, offset); domain != heap.Null && (s.domains == nil || s.domains[len(s.domains)-1].Ref() != domain) {
			s.domains = append(s.domains, t.Hold(domain))
		}
	}
	for frame, site := range t.Frames() {
		for scope := site.Scope; scope != nil && scope.Method != nil; scope = scope.Caller {
			if m := scope.Method; !m.Has(loader.Privileged) {
				add(*t.Cell(m.Class.Mirror))
				continue
			}
			const contextSlot, callerSlot = 1, 2
			s.privileged, s.context = true, t.Hold(site.Local(frame, scope, contextSlot))
			add(site.Local(frame, scope, callerSlot))
			return s
		}
	}
	return s
}

// stackContext gives null if only the JDK's code is on the stack, and that is privileged without limit.
func stackContext(t *rt.Thread) (rt.Handle, error) {
	s := inspectStack(t)
	if s.domains == nil && s.privileged && s.context.IsNull() {
		return rt.Handle{}, nil
	}
	var domains rt.Handle
	if s.domains != nil {
		domainClass, err := t.BootClass("java/security/ProtectionDomain")
		if err != nil {
			return rt.Handle{}, err
		}
		if domains, err = arrayOf(t, domainClass, s.domains); err != nil {
			return rt.Handle{}, err
		}
	}
	class, err := t.BootClass("java/security/AccessControlContext")
	if err != nil {
		return rt.Handle{}, err
	}
	context, err := t.Allocate(class)
	if err != nil {
		return rt.Handle{}, err
	}
	context.Set("context", domains)
	context.Set("privilegedContext", s.context)
	*rt.Field[bool](context, "isPrivileged"), *rt.Field[bool](context, "isAuthorized") = s.privileged, true
	return context, nil
}

func classContext(t *rt.Thread, _ rt.Handle) (rt.Handle, error) {
	var classes []*loader.Class
	for m := range t.Activations() {
		if !m.IsNative() && !m.Has(loader.CallMachinery) {
			classes = append(classes, m.Class)
		}
	}
	return rt.MapToArray(t, t.VM.Known.Class, classes, t.Mirror)
}

func arrayOf(t *rt.Thread, component *loader.Class, objects []rt.Handle) (rt.Handle, error) {
	return rt.MapToArray(t, component, objects, func(object rt.Handle) (rt.Handle, error) { return object, nil })
}
