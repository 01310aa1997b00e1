package bridge

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Field reads a static field.
func (class *Class) Field(ctx context.Context, name string) (any, error) {
	return class.bridge.do(ctx, func(c *caller) (any, error) { return c.accessNamed(class.class, name, staticMembers) })
}

// SetField writes a static field.
func (class *Class) SetField(ctx context.Context, name string, value any) error {
	_, err := class.bridge.do(ctx, func(c *caller) (any, error) { return c.accessNamed(class.class, name, staticMembers, value) })
	return err
}

// Field reads an instance field.
func (o *Object) Field(ctx context.Context, name string) (value any, err error) {
	err = o.use(ctx, func(c *caller, this rt.Handle) (err error) {
		value, err = c.accessNamed(this.Class(), name, instanceMembers, o)
		return err
	})
	return value, err
}

// SetField writes an instance field.
func (o *Object) SetField(ctx context.Context, name string, value any) error {
	_, err := o.do(ctx, func(c *caller, this rt.Handle) (any, error) {
		return c.accessNamed(this.Class(), name, instanceMembers, o, value)
	})
	return err
}

func (c *caller) accessNamed(class *loader.Class, name string, kinds memberKinds, args ...any) (any, error) {
	f, err := fieldOf(class, name, kinds)
	if err != nil {
		return nil, err
	}
	value, of, err := c.accessField(class, f, args)
	return c.toGo(value.current(), of), err
}

func fieldOf(class *loader.Class, name string, kinds memberKinds) (*loader.Field, error) {
	wanted := boot.JavaName(name)
	for _, owner := range Supertypes(class) {
		for i := range owner.Fields {
			f := &owner.Fields[i]
			if f.Name == wanted && kinds&kindOf(f.Member) != 0 && isVisible(class, owner, f.Flags) {
				return f, nil
			}
		}
	}
	return nil, fmt.Errorf("%v has no accessible %sfield %q", class, kinds, name)
}

// accessField takes the object unless the field is static, and then the new value if it is to write one.
func (c *caller) accessField(class *loader.Class, f *loader.Field, args []any) (javaValue, classfile.Type, error) {
	holder, args, err := c.holderOf(class, f, args)
	switch {
	case err != nil:
		return javaValue{}, classfile.Void, err
	case len(args) == 0:
		if err := c.awaitAbandoned(c.uses); err != nil {
			return javaValue{}, classfile.Void, err
		}
		return c.load(holder, f), f.Type, nil
	case len(args) > 1:
		err = fmt.Errorf("a field takes one value, not %d", len(args))
	case f.Flags.Has(classfile.Final):
		err = errors.New("the field is final")
	default:
		err = c.convertAndStore(javaType{Class: class}, holder, f, args[0])
	}
	return javaValue{}, classfile.Void, explained("cannot set "+classfile.Printable(f.Class.String()+"."+f.Name), err)
}

func (c *caller) holderOf(class *loader.Class, f *loader.Field, args []any) (holder rt.Handle, rest []any, err error) {
	if f.IsStatic() {
		if err := c.Initialize(f.Class); err != nil {
			return holder, nil, err
		}
		return c.HoldCell(f.Class.Statics), args, nil
	}
	if len(args) > 0 {
		holder, err = c.toObject(reflect.ValueOf(args[0]), javaType{Class: class})
		rest = args[1:]
	}
	if err == nil && holder.IsNull() {
		err = errNull
	}
	return holder, rest, err
}

func (c *caller) convertAndStore(of javaType, holder rt.Handle, f *loader.Field, goValue any) error {
	to, err := c.fieldType(of, f)
	if err != nil {
		return err
	}
	var value javaValue
	err = c.whileAwaited(func() (err error) {
		value, err = c.toJava(reflect.ValueOf(goValue), to)
		return err
	})
	if err == nil {
		err = c.awaitAbandoned(c.uses)
	}
	if err == nil {
		c.StoreVolatile(holder.Ref(), f.Offset, f.Type, value.current())
	}
	return err
}

func (c *caller) load(holder rt.Handle, f *loader.Field) javaValue {
	return c.held(c.LoadVolatile(holder.Ref(), f.Offset, f.Type), f.Type)
}
