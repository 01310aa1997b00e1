package bridge

import (
	"context"
	"fmt"
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A primitiveMethod is static, and takes and returns no object. Go passes it a word for each argument.
type primitiveMethod struct {
	*loader.Method
	parameters []primitiveParameter
	// isQuick says that a call needs no more than the slots, once the class is initialised.
	isQuick bool
}

type primitiveParameter struct {
	slot int
	// mask has the type's bits, and sign the one that is extended, if any.
	mask, sign uint64
}

// valueOf cuts a word down to the type, since compiled code relies on a byte's being one.
func (p *primitiveParameter) valueOf(word uint64) rt.Value {
	return rt.Value((word&p.mask ^ p.sign) - p.sign)
}

// asPrimitiveMethod returns nil if the method is none.
func asPrimitiveMethod(method *loader.Method) *primitiveMethod {
	m := &primitiveMethod{Method: method, isQuick: !method.Has(loader.CallerSensitive) && method.ArgumentSlots <= plainSlots}
	hasObjects := m.Result == classfile.Reference
	m.ArgumentTypes(func(slot int, of classfile.Type) {
		p := primitiveParameter{slot: slot, mask: 1<<(8<<of.Shift()) - 1}
		switch of {
		case classfile.Boolean:
			p.mask = 1
		case classfile.Byte, classfile.Short, classfile.Int:
			p.sign = p.mask>>1 + 1
		case classfile.Reference:
			hasObjects = true
		}
		m.parameters = append(m.parameters, p)
	})
	if hasObjects {
		return nil
	}
	return m
}

// InvokePrimitive calls a primitiveMethod.
func (b *Bridge) InvokePrimitive(ctx context.Context, member *Member, words []uint64) (uint64, error) {
	resolved := b.members.find(member)
	if resolved == nil || ctx == nil || ctx.Done() != nil {
		return b.setUpAndInvoke(ctx, member, words)
	}
	m := resolved.primitive
	if m == nil || !m.isQuick || len(words) != len(m.parameters) || !m.Class.Initialized.Load() {
		return b.setUpAndInvoke(ctx, member, words)
	}
	var slots [plainSlots]rt.Value
	for i, word := range words {
		p := &m.parameters[i]
		slots[p.slot] = p.valueOf(word)
	}
	result, err := b.invokeQuickly(ctx, m.Method, &slots)
	return uint64(result), err
}

func (b *Bridge) setUpAndInvoke(ctx context.Context, member *Member, words []uint64) (uint64, error) {
	own := slices.Clone(words)
	result, err := b.do(ctx, func(c *caller) (any, error) {
		resolved, err := c.resolveMember(member)
		if err != nil {
			return nil, err
		}
		m := resolved.primitive
		if m == nil || len(own) != len(m.parameters) {
			return nil, fmt.Errorf("%s.%s is no static method of %d primitives", member.Class, member.Name, len(own))
		}
		values := make([]javaValue, m.ArgumentSlots)
		for i, p := range m.parameters {
			values[p.slot].bits = p.valueOf(own[i])
		}
		return c.invoke(m.Method, values)
	})
	if err != nil {
		return 0, err
	}
	return uint64(result.(rt.Value)), nil
}
