package bridge

import (
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A struct is copied to and from a record, a bean, or a map with a key for each field.

// structConversion says why if there is none.
func (c *caller) structConversion(v reflect.Value, to *loader.Class) (conversion, error) {
	s := c.bridge.structOf(v.Type())
	class, err := c.classFor(s.class, to)
	switch {
	case err != nil:
		return nil, err
	case len(s.fields) == 0 && s.class == "" && (v.NumField() > 0 || !class.IsRecord()):
		return nil, nil
	case !class.IsRecord() && c.mapFor(class) != nil:
		return (*caller).structToMap, nil
	}
	if err := c.bridge.layoutOf(s, class).unmakeable; err != nil {
		return nil, err
	}
	return (*caller).structToInstance, nil
}

// typeForStruct is classFor with the type arguments that are known.
func (c *caller) typeForStruct(s *goStruct, to javaType) (javaType, error) {
	class, err := c.classFor(s.class, to.Class)
	if class != to.Class {
		to = javaType{Class: class}
	}
	return to, err
}

// eachField leaves out the fields that are to be omitted when empty.
func (c *caller) eachField(s *goStruct, v reflect.Value, convert func(i int, field reflect.Value) error) error {
	return c.eachElement(len(s.fields), func(i int) error {
		field := v.FieldByIndex(s.fields[i].index)
		if s.fields[i].omitEmpty && field.IsZero() {
			return nil
		}
		if err := convert(i, field); err != nil {
			return at(s.fields[i].step, err)
		}
		return nil
	})
}

func (c *caller) structToMap(v reflect.Value, to javaType) (rt.Handle, error) {
	s := c.bridge.structOf(v.Type())
	to, err := c.typeForStruct(s, to)
	if err == nil {
		err = c.enterCollection(container{})
	}
	if err != nil {
		return rt.Handle{}, err
	}
	defer c.leaveCollection()
	w, err := c.newMapWriter(to)
	if err != nil {
		return rt.Handle{}, err
	}
	return w.filled.object, c.eachField(s, v, func(i int, field reflect.Value) error {
		return w.put(reflect.ValueOf(s.fields[i].name), field)
	})
}

func (c *caller) structToInstance(v reflect.Value, to javaType) (rt.Handle, error) {
	s := c.bridge.structOf(v.Type())
	to, err := c.typeForStruct(s, to)
	if err == nil {
		err = c.enterCollection(container{})
	}
	if err != nil {
		return rt.Handle{}, err
	}
	defer c.leaveCollection()
	l := c.bridge.layoutOf(s, to.Class)
	if to.IsRecord() {
		return c.newRecord(l, v, to)
	}
	bean, err := c.run(l.constructor, javaValue{})
	if err != nil {
		return rt.Handle{}, err
	}
	return bean.object, c.eachField(s, v, func(i int, field reflect.Value) error { return c.setProperty(bean, to, l.properties[i], field) })
}

func (c *caller) newRecord(l *layout, v reflect.Value, to javaType) (rt.Handle, error) {
	types, err := c.typesOfParameters(to, l.constructor)
	if err != nil {
		return rt.Handle{}, err
	}
	values := make([]javaValue, 1+len(types))
	for i, component := range l.components {
		field := l.fields[component]
		if values[1+i], err = c.toJava(v.FieldByIndex(field.index), types[i]); err != nil {
			return rt.Handle{}, at(field.step, err)
		}
	}
	return objectOf(c.run(l.constructor, values...))
}

// typesOfParameters is parameterTypes for a method that has no overload record.
func (c *caller) typesOfParameters(receiver javaType, m *loader.Method) ([]javaType, error) {
	find := func() ([]javaType, error) {
		var erased []*loader.Class
		err := c.lettingGoLeave(func() (err error) {
			erased, err = c.parameterClasses(m)
			return err
		})
		if err != nil {
			return nil, err
		}
		return c.parameterTypes(receiver, m, erased), nil
	}
	if len(receiver.arguments) > 0 {
		return find()
	}
	type key struct {
		receiver *loader.Class
		method   *loader.Method
	}
	return remembered(&c.bridge.parameters, receiver.Class, key{receiver.Class, m}, find)
}

// setProperty takes the setter that the value fits best.
func (c *caller) setProperty(bean javaValue, of javaType, p *property, v reflect.Value) error {
	if len(p.setters) == 0 {
		return c.setField(bean.object, of, p.field, v)
	}
	var setter *loader.Method
	var to javaType
	for _, candidate := range p.setters {
		types, err := c.typesOfParameters(of, candidate)
		if err != nil {
			return err
		}
		if setter == nil || c.fitOf(v, types[0].Class, converted, 0) < c.fitOf(v, to.Class, converted, 0) {
			setter, to = candidate, types[0]
		}
	}
	value, err := c.toJava(v, to)
	if err == nil {
		_, err = c.run(setter, bean, value)
	}
	return err
}

func (c *caller) setField(holder rt.Handle, of javaType, f *loader.Field, v reflect.Value) error {
	to, err := c.fieldType(of, f)
	if err != nil {
		return err
	}
	value, err := c.toJava(v, to)
	if err == nil {
		c.StoreVolatile(holder.Ref(), f.Offset, f.Type, value.current())
	}
	return err
}

func (c *caller) assignStruct(to reflect.Value, object rt.Handle) error {
	s, class := c.bridge.structOf(to.Type()), object.Class()
	switch {
	case len(s.fields) == 0 && to.NumField() > 0 && s.class == "", s.class != "" && !isA(class, boot.JavaName(loader.Slashed(s.class))):
		return cannotAssign(class, to.Type())
	case isA(class, mapClass):
		return c.assignStructFromMap(to, s, object)
	}
	l := c.bridge.layoutOf(s, class)
	return c.eachElement(len(s.fields), func(i int) error {
		value, of, err := c.getProperty(object, l.properties[i], s.fields[i].name)
		if err == nil {
			err = c.assignValue(to.FieldByIndex(s.fields[i].index), value, of)
		}
		if err != nil {
			return at(s.fields[i].step, err)
		}
		return nil
	})
}

func (c *caller) getProperty(object rt.Handle, p *property, name string) (value javaValue, of classfile.Type, err error) {
	switch {
	case p != nil && p.getter != nil:
		value, err = c.run(p.getter, javaValue{object: object})
		return value, p.getter.Result, err
	case p != nil && p.field != nil:
		return c.load(object, p.field), p.field.Type, nil
	}
	return value, of, fmt.Errorf("%s has no component, getter or accessible field %q", classfile.Printable(object.Class().String()), name)
}

// assignStructFromMap leaves a field alone if the map has no key for it.
func (c *caller) assignStructFromMap(to reflect.Value, s *goStruct, javaMap rt.Handle) error {
	hasExactKey := make([]bool, len(s.fields))
	return c.eachJavaEntry(javaMap, func(key, value rt.Handle) error {
		var name string
		if err := c.assignObject(reflect.ValueOf(&name).Elem(), key); err != nil {
			return explained("a key", err)
		}
		i := s.indexOf(name)
		if i < 0 || hasExactKey[i] {
			return nil
		}
		hasExactKey[i] = name == s.fields[i].name
		if err := c.assignObject(to.FieldByIndex(s.fields[i].index), value); err != nil {
			return at(s.fields[i].step, err)
		}
		return nil
	})
}
