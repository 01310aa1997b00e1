package fastjvm

import (
	"context"

	"github.com/fastjvm/fastjvm/internal/bridge"
)

// A Class is a Java class or interface. As an argument it stands for its java.lang.Class.
type Class struct{ handle bridge.Class }

// Class loads a class from the class path or the JDK by its binary name, such as "java.util.Map$Entry".
// It is initialised when it is first used.
func (vm *VM) Class(ctx context.Context, name string) (*Class, error) {
	return As[*Class](vm.bridge.Class(ctx, name))
}

// String returns the class's binary name.
func (class *Class) String() string { return class.handle.String() }

// New calls a constructor, which is chosen as [Class.Call] chooses a method.
func (class *Class) New(ctx context.Context, args ...any) (*Object, error) {
	return As[*Object](class.handle.New(ctx, args...))
}

// Call calls a static method. If the name is overloaded, the arguments choose the method as they would in Java,
// unless the name ends in a descriptor, as "max(JJ)J" does. "<init>(I)V" names a constructor that way.
func (class *Class) Call(ctx context.Context, method string, args ...any) (any, error) {
	return class.handle.Call(ctx, method, args...)
}

// Field reads a static field.
func (class *Class) Field(ctx context.Context, name string) (any, error) {
	return class.handle.Field(ctx, name)
}

// SetField writes a static field that is not final. The value is converted as an argument is.
func (class *Class) SetField(ctx context.Context, name string, value any) error {
	return class.handle.SetField(ctx, name, value)
}

// A Method is a method that has been looked up, or the overloads of one name.
type Method struct{ handle bridge.Method }

// Method looks up a method once for many calls. The name is as for [Class.Call], and may be an instance method's.
func (class *Class) Method(ctx context.Context, name string) (*Method, error) {
	handle, err := class.handle.Method(ctx, name)
	if err != nil {
		return nil, err
	}
	return &Method{handle}, nil
}

// Call calls the method. The first argument of an instance method is the object.
func (m *Method) Call(ctx context.Context, args ...any) (any, error) {
	return m.handle.Call(ctx, args...)
}
