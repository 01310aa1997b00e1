package intrinsics

import (
	"math/big"
	"sync"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A MutableBigInteger is intLen words of value, from offset on.
type mutableBigIntegers struct {
	value, offset, intLen field
	scratches             *sync.Pool
}

// The library divides directly only if the divisor or the quotient is short, so that takes linear time.
func mutableBigIntegerIntrinsics() rt.Natives {
	const mutable = "Ljava/math/MutableBigInteger;"
	m := &mutableBigIntegers{field{name: "value"}, field{name: "offset"}, field{name: "intLen"}, newScratchPool()}
	return rt.Natives{
		"divideOneWord(I" + mutable + ")I":                      rt.Func3(m.divideOneWord),
		"divideMagnitude(" + mutable + mutable + "Z)" + mutable: rt.Func4(m.divideMagnitude),
		"hybridGCD(" + mutable + ")" + mutable:                  rt.Func2(m.gcd),
		"mutableModInverse(" + mutable + ")" + mutable:          rt.Func2(m.inverse),
	}
}

// read returns nothing for null, and for a number that is not within its array.
func (m *mutableBigIntegers) read(t *rt.Thread, number rt.Handle) magnitude {
	if number.IsNull() {
		return nil
	}
	words, _ := span[uint32](m.value.get(t, number), *primitive[int32](t, number, &m.offset), *primitive[int32](t, number, &m.intLen))
	return words
}

// write sets a number to some words, which fill writes and which may start with zeros.
func (m *mutableBigIntegers) write(t *rt.Thread, number rt.Handle, length int, fill func(magnitude)) error {
	value, err := atLeast(t, m.value.get(t, number), length)
	if err != nil {
		return err
	}
	words, zeros := magnitudeOf(value)[:length], 0
	fill(words)
	for zeros < length && words[zeros] == 0 {
		zeros++
	}
	m.value.set(t, number, value)
	*primitive[int32](t, number, &m.offset), *primitive[int32](t, number, &m.intLen) = int32(zeros%length), int32(length-zeros)
	return nil
}

func (m *mutableBigIntegers) divideOneWord(t *rt.Thread, dividend rt.Handle, divisor int32,
	quotient rt.Handle) (remainder int32, err error) {
	length := len(m.read(t, dividend))
	if length == 0 || divisor == 0 || quotient.IsNull() {
		return 0, rt.ErrDeclined
	}
	err = m.write(t, quotient, length, func(words magnitude) {
		x := m.read(t, dividend)
		remainder = int32(words.setQuotient(x[:min(len(x), length)], uint32(divisor)))
	})
	return remainder, err
}

// divideMagnitude leaves its results with as much room as the library would.
func (m *mutableBigIntegers) divideMagnitude(t *rt.Thread, dividend, divisor, quotient rt.Handle, needsRemainder bool) (rt.Handle, error) {
	s := m.scratches.Get().(*scratch)
	defer m.scratches.Put(s)
	x, y := wordsIn(m.read(t, dividend).into(&s.x)), wordsIn(m.read(t, divisor).into(&s.y))
	if y == 0 || x < y || quotient.IsNull() {
		return dividend, rt.ErrDeclined
	}
	s.result.QuoRem(&s.x, &s.y, &s.remainder)
	if err := m.write(t, quotient, x-y+2, func(words magnitude) { words.set(&s.result) }); err != nil || !needsRemainder {
		return rt.Handle{}, err
	}
	class := dividend.Class()
	for class.Super != t.VM.Known.Object { // the dividend may be a SignedMutableBigInteger
		class = class.Super
	}
	remainder, err := t.Allocate(class)
	if err != nil {
		return remainder, err
	}
	return remainder, m.write(t, remainder, x+2, func(words magnitude) { words.set(&s.remainder) })
}

func (m *mutableBigIntegers) gcd(t *rt.Thread, x, y rt.Handle) (rt.Handle, error) {
	return m.compute(t, x, y, func(z, x, y *big.Int) *big.Int { return z.GCD(nil, nil, x, y) })
}

func (m *mutableBigIntegers) inverse(t *rt.Thread, x, modulus rt.Handle) (rt.Handle, error) {
	return m.compute(t, x, modulus, (*big.Int).ModInverse)
}

// compute leaves the result in x, which the library has no more use for, and declines if there is none.
// The operation takes quadratic time, so it works on copies while the thread is safe.
func (m *mutableBigIntegers) compute(t *rt.Thread, x, y rt.Handle, operation func(z, x, y *big.Int) *big.Int) (rt.Handle, error) {
	s := m.scratches.Get().(*scratch)
	defer m.scratches.Put(s)
	if m.read(t, x).into(&s.x).Sign() == 0 || m.read(t, y).into(&s.y).Sign() == 0 {
		return x, rt.ErrDeclined
	}
	var result *big.Int
	t.Blocking(func() { result = operation(&s.result, &s.x, &s.y) })
	if result == nil || result.Sign() == 0 {
		return x, rt.ErrDeclined
	}
	return x, m.write(t, x, wordsIn(result), func(words magnitude) { words.set(result) })
}
