package bridge

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// A conversion walks a value, and its error says where in the value it arose, as in ".Items[3].Price".

const (
	// maxDepth bounds the pointers, structs and collections around a value, and so Go's stack.
	maxDepth = 10_000
	// longestCycle is how far up a conversion looks for the value that it is at. maxDepth ends a longer cycle.
	longestCycle = 64
	// stepsAtEachEnd is what an error spells of a long path.
	stepsAtEachEnd = 16
)

// ErrNull is in the error for a null that is converted to a type that has no nil.
var ErrNull = errors.New("cannot convert null")

var (
	errCycle   = errors.New("the value contains itself")
	errTooDeep = fmt.Errorf("the value is nested more than %d deep, or contains itself", maxDepth)
)

type pathError struct {
	// steps go from the inside out.
	steps []string
	cause error
}

func (e *pathError) Error() string {
	steps := slices.Clone(e.steps)
	slices.Reverse(steps)
	if len(steps) > 2*stepsAtEachEnd {
		steps = slices.Replace(steps, stepsAtEachEnd, len(steps)-stepsAtEachEnd, " ... ")
	}
	return fmt.Sprintf("at %s: %v", strings.Join(steps, ""), e.cause)
}

// Unwrap hides ErrNull, which is to mean that the whole value was null.
func (e *pathError) Unwrap() error {
	if errors.Is(e.cause, ErrNull) {
		return nil
	}
	return e.cause
}

// isPending reports whether an error is one of the VM's forms of a Java exception, which must not be wrapped.
func isPending(err error) bool {
	_, described := err.(*loader.Error)
	return described || err == rt.ErrThrown
}

// at puts a step in front of an error's path.
func at(step string, err error) error {
	if isPending(err) {
		return err
	}
	e, ok := err.(*pathError)
	if !ok {
		e = &pathError{cause: err}
	}
	e.steps = append(e.steps, step)
	return e
}

func atIndex(i int, err error) error { return at(fmt.Sprintf("[%d]", i), err) }

func atKey(key reflect.Value, err error) error {
	if key.Kind() == reflect.Interface {
		key = key.Elem()
	}
	if key.Kind() == reflect.String {
		return at(fmt.Sprintf("[%q]", key.String()), err)
	} else if isScalar(key.Kind()) {
		return at(fmt.Sprintf("[%v]", key), err)
	}
	return at("[a key]", err) // spelling it could run any code
}

// explained puts what was being converted in front of an error.
func explained(what string, err error) error {
	if err == nil || isPending(err) {
		return err
	}
	return fmt.Errorf("%s: %w", what, err)
}

// A container is a Go value or a Java object that a conversion is inside of. To meet it again with the same Go type would never end.
type container struct {
	goType reflect.Type
	memory unsafe.Pointer
	length int
	object rt.Handle
}

func containerOf(v reflect.Value) container {
	switch v.Kind() {
	case reflect.Slice:
		return container{goType: v.Type(), memory: v.UnsafePointer(), length: v.Len()}
	case reflect.Pointer, reflect.Map:
		return container{goType: v.Type(), memory: v.UnsafePointer()}
	}
	return container{}
}

func (a container) is(b container) bool {
	hasIdentity := a.memory != nil || a.object.Ref() != heap.Null
	return hasIdentity && a.memory == b.memory && a.length == b.length && a.object.Ref() == b.object.Ref() && a.goType == b.goType
}

// descend is undone by ascend, unless it fails.
func (c *caller) descend(into container) error {
	depth := len(c.containers)
	if depth == maxDepth {
		return errTooDeep
	}
	if slices.ContainsFunc(c.containers[max(0, depth-longestCycle):], into.is) {
		return errCycle
	}
	c.containers = append(c.containers, into)
	return nil
}

func (c *caller) ascend() {
	last := len(c.containers) - 1
	c.containers[last] = container{}
	c.containers = c.containers[:last]
}

// eachElement runs convert for the indexes below count, and drops the handles that it makes.
func (c *caller) eachElement(count int, convert func(i int) error) error {
	const betweenPolls = 1024
	for i := range count {
		mark, used := c.Held(), len(c.uses)
		if err := convert(i); err != nil {
			return err
		}
		if len(c.uses) == used {
			c.Release(mark)
		}
		if i%betweenPolls == betweenPolls-1 {
			if err := c.Poll(); err != nil {
				return err
			}
		}
	}
	return nil
}
