package bridge

import (
	"context"
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// A sequence is an Iterable, an Iterator, an Enumeration or a stream. Go ranges over one, an element at a time.

const (
	iteratorClass    = "java/util/Iterator"
	enumerationClass = "java/util/Enumeration"
	streamClass      = "java/util/stream/BaseStream"
)

var (
	iterableIterator    = Member{Class: iterableClass, Name: "iterator()Ljava/util/Iterator;"}
	streamIterator      = Member{Class: streamClass, Name: "iterator()Ljava/util/Iterator;"}
	enumerationIterator = Member{Class: enumerationClass, Name: "asIterator()Ljava/util/Iterator;"}
	iteratorHasNext     = Member{Class: iteratorClass, Name: "hasNext()Z"}
	iteratorNext        = Member{Class: iteratorClass, Name: "next()Ljava/lang/Object;"}
	streamClose         = Member{Class: streamClass, Name: "close()V"}
)

func isSequence(class *loader.Class) bool {
	return isA(class, iterableClass) || isA(class, iteratorClass) || isA(class, enumerationClass) || isA(class, streamClass)
}

func (c *caller) iteratorOf(sequence rt.Handle) (iterator rt.Handle, err error) {
	if sequence.IsNull() {
		return sequence, errNull
	}
	class, this := sequence.Class(), (javaValue{object: sequence})
	switch {
	case isA(class, iterableClass):
		iterator, err = objectOf(c.runMember(&iterableIterator, this))
	case isA(class, streamClass):
		iterator, err = objectOf(c.runMember(&streamIterator, this))
	case isA(class, iteratorClass):
		iterator = sequence
	case isA(class, enumerationClass):
		iterator, err = objectOf(c.runMember(&enumerationIterator, this))
	default:
		err = fmt.Errorf("a %s is no Iterable, Iterator, Enumeration or stream", goText(class.String()))
	}
	if err == nil && iterator.IsNull() {
		err = errNull
	}
	return iterator, err
}

func (c *caller) next(iterator rt.Handle) (element rt.Handle, found bool, err error) {
	more, err := c.runMember(&iteratorHasNext, javaValue{object: iterator})
	if err != nil || !more.bits.Bool() {
		return element, false, err
	}
	element, err = objectOf(c.runMember(&iteratorNext, javaValue{object: iterator}))
	return element, err == nil, err
}

func (c *caller) eachInSequence(sequence rt.Handle, use func(element rt.Handle) error) error {
	iterator, err := c.iteratorOf(sequence)
	for mark, found := c.Held(), true; err == nil && found; c.Release(mark) {
		var element rt.Handle
		if element, found, err = c.next(iterator); found {
			err = use(element)
		}
	}
	return err
}

// assignSequence fills a slice.
func (c *caller) assignSequence(to reflect.Value, sequence rt.Handle) error {
	to.Set(reflect.MakeSlice(to.Type(), 0, 0))
	err := c.eachInSequence(sequence, func(element rt.Handle) error {
		i := to.Len()
		to.Grow(1)
		to.SetLen(i + 1)
		if err := c.assignObject(to.Index(i), element); err != nil {
			return atIndex(i, err)
		}
		return nil
	})
	if isPending(err) || !isA(sequence.Class(), streamClass) {
		return err
	}
	_, closing := c.runMember(&streamClose, javaValue{object: sequence})
	if err == nil {
		err = closing
	}
	return err
}

// elementOfSeq returns T for an iter.Seq2[T, error], and nil for any other type.
func elementOfSeq(t reflect.Type) reflect.Type {
	if t.Kind() != reflect.Func || !t.CanSeq2() || t.In(0).In(1) != reflect.TypeFor[error]() {
		return nil
	}
	return t.In(0).In(0)
}

// assignSeq makes an iter.Seq2 that reads the sequence when it is ranged over.
func (c *caller) assignSeq(to reflect.Value, sequence rt.Handle) {
	ctx, source, element := c.contextForLater(), c.newHandle(sequence.Ref()), elementOfSeq(to.Type())
	to.Set(reflect.MakeFunc(to.Type(), func(yield []reflect.Value) []reflect.Value {
		source.Range(ctx, element, func(pointer any, err error) bool {
			value := reflect.Zero(element)
			if err == nil {
				value = reflect.ValueOf(pointer).Elem()
			}
			return yield[0].Call([]reflect.Value{value, reflect.ValueOf(&err).Elem()})[0].Bool()
		})
		return nil
	}))
}

// Range yields a pointer to each element of a sequence, and stops after an error. It closes a stream.
func (o *Object) Range(ctx context.Context, element reflect.Type, yield func(pointer any, err error) bool) {
	var isStream bool
	err := o.use(ctx, func(_ *caller, sequence rt.Handle) error {
		isStream = isA(sequence.Class(), streamClass)
		return nil
	})
	if err != nil {
		yield(nil, err)
		return
	}
	reachedEnd := false
	defer func() {
		if !isStream {
			return
		}
		_, err := o.do(context.WithoutCancel(ctx), func(c *caller, stream rt.Handle) (any, error) {
			return objectOf(c.runMember(&streamClose, javaValue{object: stream}))
		})
		if err != nil && reachedEnd {
			yield(nil, err)
		}
	}()
	reachedEnd = o.yieldAll(ctx, element, yield)
}

func (o *Object) yieldAll(ctx context.Context, element reflect.Type, yield func(pointer any, err error) bool) (reachedEnd bool) {
	opened, err := o.doAlone(ctx, func(c *caller, sequence rt.Handle) (any, error) {
		iterator, err := c.iteratorOf(sequence)
		if err != nil {
			return nil, err
		}
		return c.newHandle(iterator.Ref()), nil
	})
	if err != nil {
		yield(nil, err)
		return false
	}
	iterator := opened.(Object)
	defer iterator.Release()
	for i := 0; ; i++ {
		pointer, err := iterator.doAlone(ctx, func(c *caller, iterator rt.Handle) (any, error) {
			next, found, err := c.next(iterator)
			if !found {
				return nil, err
			}
			value := reflect.New(element)
			if err := c.assignObject(value.Elem(), next); err != nil {
				return nil, atIndex(i, err)
			}
			return value.Interface(), nil
		})
		if pointer == nil && err == nil {
			return true
		}
		if !yield(pointer, err) || err != nil {
			return false
		}
	}
}
