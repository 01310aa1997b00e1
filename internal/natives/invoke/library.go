// Package invoke is the VM's side of java.lang.invoke: its natives, and the linking of dynamic
// call sites, dynamic constants and signature polymorphic calls (JVMS §5.4.3.5, §5.4.3.6).
//
// The general path calls up into MethodHandleNatives, which answers with a static method and an
// appendix. That loads and runs hundreds of classes, so the call sites that javac writes for lambdas,
// string concatenation, records and pattern switches are linked directly: to a small class generated here, which the
// engines run and inline as ordinary bytecode. A direct linker takes only sites that the JDK's bootstrap
// would accept, and leaves all others to it, so the errors are the JDK's own.
package invoke

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
)

// NewLibrary returns the natives of java.lang.invoke.
func NewLibrary() rt.Library {
	return func(class string) rt.Natives {
		switch class {
		case methodHandleNatives:
			return rt.Natives{
				"registerNatives":           rt.Nothing(),
				"init":                      rt.Proc2(initMember),
				"expand":                    rt.Proc1(expandMember),
				"resolve":                   rt.Func4(resolveMember),
				"objectFieldOffset":         rt.Func1(objectFieldOffset),
				"staticFieldOffset":         rt.Func1(staticFieldOffset),
				"staticFieldBase":           rt.Func1(staticFieldBase),
				"getMemberVMInfo":           rt.Func1(memberInfo),
				"getNamedCon":               rt.Func0(namedConstant),
				"setCallSiteTargetNormal":   rt.Proc2(setCallSiteTarget),
				"setCallSiteTargetVolatile": rt.Proc2(setCallSiteTarget),
				// Code that depends on a call site keeps it alive, so there is nothing to forget.
				"clearCallSiteContext": rt.Nothing(),
			}
		case "java/lang/invoke/MethodHandle":
			return rt.Natives{"invoke": refuseReflection("invoke"), "invokeExact": refuseReflection("invokeExact")}
		case "java/lang/invoke/LambdaProxyClassArchive":
			// There is no class data archive to add to or to find anything in.
			return rt.Natives{
				"addToArchive":    rt.Nothing(),
				"findFromArchive": rt.Func0(func(*rt.Thread) (rt.Handle, error) { return rt.Handle{}, nil }),
			}
		}
		return nil
	}
}

// refuseReflection is the body of a signature polymorphic method. Only reflection can reach it.
func refuseReflection(name string) rt.Native {
	return rt.Func0(func(*rt.Thread) (rt.Handle, error) {
		return rt.Handle{}, rt.Errorf(rt.UnsupportedOperationException, "MethodHandle.%s cannot be invoked reflectively", name)
	})
}

// namedConstant offers constants for an assertion to compare. By giving no name, it ends the list at once.
func namedConstant(*rt.Thread) (int32, error) { return 0, nil }

func setCallSiteTarget(t *rt.Thread, site, target rt.Handle) error {
	c, err := t.BootClass("java/lang/invoke/CallSite")
	if err == nil {
		linking.SetTarget(t, site, target, c.FieldNamed("target"))
	}
	return err
}
