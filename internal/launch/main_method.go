package launch

import (
	"fmt"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/natives/reflection"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const takesArguments, takesNothing = "([Ljava/lang/String;)V", "()V"

// findMain returns the method that starts a program (JLS §12.1.4).
func findMain(t *rt.Thread, class *loader.Class) (*loader.Method, error) {
	main := class.LookupMethod("main", takesArguments)
	isPublic := main != nil && main.Flags.Has(classfile.Public)
	if isPublic && main.IsStatic() && main.Class == class {
		return main, nil
	}
	problem, remedy := "not found", "Define it as: public static void main(String[] args)"
	switch finder := mainFinder(t); {
	case finder != nil:
		main, err := askFinder(t, finder, class)
		if err != nil {
			return nil, err
		} else if main != nil {
			return main, checkCallable(class, main)
		}
		remedy = "Define it, and not as private, as void main() or public static void main(String[] args)"
	case isPublic && main.IsStatic():
		return main, nil
	case isPublic:
		problem = "is not static"
	}
	return nil, &Error{Problem: fmt.Sprintf("Main method %s in class %v", problem, class), Remedy: remedy}
}

// mainFinder returns the class library's own choice among the forms of main, or nil if it allows only one.
func mainFinder(t *rt.Thread) *loader.Method {
	finders := []string{"jdk/internal/misc/MethodFinder"}
	if t.VM.EnablePreview {
		finders = append(finders, "jdk/internal/misc/MainMethodFinder")
	}
	for _, name := range finders {
		if finder, err := t.BootClass(name); err == nil {
			return finder.DeclaredMethod("findMainMethod", "(Ljava/lang/Class;)Ljava/lang/reflect/Method;")
		}
	}
	return nil
}

// askFinder returns nil if the class has no main method.
func askFinder(t *rt.Thread, finder *loader.Method, class *loader.Class) (*loader.Method, error) {
	found, err := t.HoldResult(t.Call(finder, class))
	switch {
	case t.IsException(err, "java/lang/NoSuchMethodException"):
		t.Catch(err)
		return nil, nil
	case err != nil:
		return nil, uninitializable(class.String(), boot.TakeException(t, err))
	case found.IsNull():
		return nil, nil
	}
	return reflection.MethodOf(found), nil
}

// checkCallable makes sure that main is void and, unless it is static, can get its instance.
func checkCallable(class *loader.Class, main *loader.Method) error {
	constructor := class.DeclaredMethod("<init>", takesNothing)
	switch {
	case main.Descriptor != takesArguments && main.Descriptor != takesNothing:
		return &Error{Problem: fmt.Sprintf("Main method must return a value of type void in class %v", main.Class),
			Remedy: "Declare it void."}
	case main.IsStatic():
		return nil
	case class.Flags.Has(classfile.Abstract):
		return &Error{Problem: fmt.Sprintf("abstract class %v can not be instantiated", class),
			Remedy: "Make main static, or name a concrete subclass."}
	case constructor == nil || constructor.Flags.Has(classfile.Private):
		return &Error{Problem: fmt.Sprintf("no non-private zero argument constructor found in class %v", class),
			Remedy: "Make main static, or add such a constructor. A nested class must be static itself."}
	}
	return nil
}

func callMain(t *rt.Thread, class *loader.Class, main *loader.Method, args []string) error {
	array, err := rt.MapToArray(t, t.VM.Known.String, args, func(arg string) (rt.Handle, error) { return platformString(t, arg) })
	if err != nil {
		return err
	}
	// The method may be inherited, and the class that was named is initialised all the same (JVMS §5.2).
	if err := t.Initialize(class); err != nil {
		return err
	}
	var arguments []any
	if !main.IsStatic() {
		instance, err := t.Allocate(class)
		if err == nil {
			_, err = t.Call(class.DeclaredMethod("<init>", takesNothing), instance)
		}
		if err == nil {
			main, err = class.Select(main)
		}
		if err != nil {
			return err
		}
		arguments = append(arguments, instance)
	}
	if main.Descriptor == takesArguments {
		arguments = append(arguments, array)
	}
	_, err = t.Call(main, arguments...)
	return err
}

// platformString decodes an argument as the locale says.
func platformString(t *rt.Thread, text string) (rt.Handle, error) {
	if classfile.IsASCII(text) {
		return t.NewString(text)
	}
	bytes, err := t.NewBytes([]byte(text))
	if err != nil {
		return rt.Handle{}, err
	}
	return t.HoldResult(t.CallStatic(launcherHelper, "makePlatformString", "(Z[B)Ljava/lang/String;", true, bytes))
}
