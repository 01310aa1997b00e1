package intrinsics

import (
	"math"
	"math/big"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

type bigIntegers struct {
	signum, mag field
	scratches   *sync.Pool
	class       atomic.Pointer[loader.Class]
}

// The library multiplies directly only if one factor is short, so that takes linear time.
func bigIntegerIntrinsics() rt.Natives {
	const big = "Ljava/math/BigInteger;"
	b := &bigIntegers{signum: field{name: "signum"}, mag: field{name: "mag"}, scratches: newScratchPool()}
	return rt.Natives{
		"add([I[I)[I":                    rt.Func2(addMagnitudes),
		"subtract([I[I)[I":               rt.Func2(subtractMagnitudes),
		"multiplyByInt([III)" + big:      rt.Func3(b.multiplyByInt),
		"implMultiplyToLen([II[II[I)[I":  rt.Func5(b.multiply),
		"implSquareToLen([II[II)[I":      rt.Func4(b.square),
		"destructiveMulAdd([III)V":       rt.Proc3(multiplyAddInPlace),
		"shiftLeftImplWorker([I[IIII)V":  rt.Proc5(shiftLeft),
		"shiftRightImplWorker([I[IIII)V": rt.Proc5(shiftRight),

		"oddModPow(" + big + big + ")" + big: rt.Func3(b.oddModPow),
	}
}

func addMagnitudes(t *rt.Thread, long, short rt.Handle) (rt.Handle, error) {
	if long.Length() < short.Length() {
		long, short = short, long
	}
	if short.Length() == 0 {
		return long, rt.ErrDeclined
	}
	sum, carry, err := combine(t, long, short, 1)
	if err != nil || carry == 0 {
		return sum, err
	}
	longer, err := newArray(t, classfile.Int, int(sum.Length())+1)
	if err == nil {
		magnitudeOf(longer)[0] = 1
		copy(magnitudeOf(longer)[1:], magnitudeOf(sum))
	}
	return longer, err
}

func subtractMagnitudes(t *rt.Thread, long, short rt.Handle) (rt.Handle, error) {
	if short.Length() == 0 || long.Length() < short.Length() {
		return long, rt.ErrDeclined
	}
	difference, _, err := combine(t, long, short, -1)
	return difference, err
}

// combine returns long + sign*short in as many words as long has.
func combine(t *rt.Thread, long, short rt.Handle, sign int64) (result rt.Handle, carry int64, err error) {
	if result, err = newArray(t, classfile.Int, int(long.Length())); err != nil {
		return result, 0, err
	}
	return result, magnitudeOf(result).setSum(magnitudeOf(long), magnitudeOf(short), sign), nil
}

// newBigInteger needs a magnitude that does not start with a zero.
func (b *bigIntegers) newBigInteger(t *rt.Thread, mag rt.Handle, sign int32) (rt.Handle, error) {
	if b.class.Load() == nil {
		class, err := t.BootClass("java/math/BigInteger")
		if err != nil {
			return mag, err
		}
		b.class.Store(class)
	}
	number, err := t.Allocate(b.class.Load())
	if err == nil {
		*primitive[int32](t, number, &b.signum) = sign
		b.mag.set(t, number, mag)
	}
	return number, err
}

func (b *bigIntegers) multiplyByInt(t *rt.Thread, array rt.Handle, factor, sign int32) (rt.Handle, error) {
	length := array.Length()
	if length == 0 || factor == 0 || length >= math.MaxInt32/32 || magnitudeOf(array)[0] == 0 { // the limit is BigInteger's
		return array, rt.ErrDeclined
	}
	product, err := newArray(t, classfile.Int, int(length)+1)
	if err != nil {
		return product, err
	}
	z := magnitudeOf(product)
	if z[0] = z[1:].setProduct(magnitudeOf(array), uint32(factor), 0); z[0] == 0 {
		if product, err = copyOfRange(t, product, 1, length+1); err != nil {
			return product, err
		}
	}
	return b.newBigInteger(t, product, sign)
}

func (b *bigIntegers) multiply(t *rt.Thread, xArray rt.Handle, xLength int32, yArray rt.Handle, yLength int32,
	product rt.Handle) (rt.Handle, error) {
	x, _ := span[uint32](xArray, 0, xLength)
	y, _ := span[uint32](yArray, 0, yLength)
	if len(x) == 0 || len(y) == 0 {
		return product, rt.ErrDeclined
	}
	s := b.scratches.Get().(*scratch)
	defer b.scratches.Put(s)
	s.result.Mul(magnitude(x).into(&s.x), magnitude(y).into(&s.y))
	product, err := atLeast(t, product, len(x)+len(y))
	if err == nil {
		magnitudeOf(product)[:len(x)+len(y)].set(&s.result)
	}
	return product, err
}

func (b *bigIntegers) square(t *rt.Thread, array rt.Handle, length int32, product rt.Handle, productLength int32) (rt.Handle, error) {
	if productLength != 2*length || product.Length() != productLength {
		return product, rt.ErrDeclined
	}
	return b.multiply(t, array, length, array, length, product)
}

func multiplyAddInPlace(_ *rt.Thread, array rt.Handle, factor, addend int32) error {
	x := magnitudeOf(array)
	if len(x) == 0 {
		return rt.ErrDeclined
	}
	x.setProduct(x, uint32(factor), uint32(addend))
	return nil
}

// shiftLeft and shiftRight write the words that take bits from two. Their directions allow a shift in place.
func shiftLeft(_ *rt.Thread, target, source rt.Handle, start, distance, count int32) error {
	to, toOK := span[uint32](target, start, count)
	from, fromOK := span[uint32](source, 0, count+1)
	if !toOK || !fromOK {
		return rt.ErrDeclined
	}
	for i := range to {
		to[i] = from[i]<<(distance&31) | from[i+1]>>(-distance&31)
	}
	return nil
}

func shiftRight(_ *rt.Thread, target, source rt.Handle, start, distance, count int32) error {
	to, toOK := span[uint32](target, start, count)
	from, fromOK := span[uint32](source, 0, count+1)
	if !toOK || !fromOK || start > 1 {
		return rt.ErrDeclined
	}
	for i := len(to) - 1; i >= 0; i-- {
		to[i] = from[i+1]>>(distance&31) | from[i]<<(-distance&31)
	}
	return nil
}

// oddModPow takes cubic time, so it works on copies while the thread is safe.
func (b *bigIntegers) oddModPow(t *rt.Thread, base, exponent, modulus rt.Handle) (rt.Handle, error) {
	if exponent.IsNull() || modulus.IsNull() {
		return base, rt.ErrDeclined
	}
	s := b.scratches.Get().(*scratch)
	defer b.scratches.Put(s)
	copyOf := func(number rt.Handle, z *big.Int) *big.Int { return magnitudeOf(b.mag.get(t, number)).into(z) }
	x, y, m, power := copyOf(base, &s.x), copyOf(exponent, &s.y), copyOf(modulus, &s.remainder), &s.result
	if x.Sign() == 0 || y.BitLen() < 2 || m.Bit(0) == 0 {
		return base, rt.ErrDeclined
	}
	t.Blocking(func() { power.Exp(x, y, m) })
	mag, err := newArray(t, classfile.Int, wordsIn(power))
	if err != nil {
		return mag, err
	}
	magnitudeOf(mag).set(power)
	return b.newBigInteger(t, mag, int32(power.Sign()))
}
