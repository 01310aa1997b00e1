package intrinsics

import (
	"crypto/ecdh"
	"crypto/elliptic"
	"crypto/subtle"
	"math/big"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// The form of a field's elements differs between releases, so the library's own methods convert them to and from bytes.
// Those calls are cheap beside a scalar multiplication.

const (
	elementType      = "Lsun/security/util/math/IntegerModuloP;"
	fixedElementType = "Lsun/security/util/math/ImmutableIntegerModuloP;"
	fieldType        = "Lsun/security/util/math/IntegerFieldModuloP;"
	affinePoint      = "sun/security/ec/point/AffinePoint"
)

func fieldOf(t *rt.Thread, element rt.Handle) (rt.Handle, error) {
	return t.HoldResult(t.CallVirtual(element, "getField", "()"+fieldType))
}

// encodeElement returns an element as little-endian bytes.
func encodeElement(t *rt.Thread, element rt.Handle, size int) ([]byte, error) {
	array, err := t.NewBytes(make([]byte, size))
	if err != nil {
		return nil, err
	}
	_, err = t.CallVirtual(element, "asByteArray", "([B)V", array)
	return slices.Clone(rt.Elements[byte](array)), err
}

func decodeElement(t *rt.Thread, field rt.Handle, littleEndian []byte) (rt.Handle, error) {
	array, err := t.NewBytes(littleEndian)
	if err != nil {
		return array, err
	}
	defer func() { clear(rt.Elements[byte](array)) }()
	return t.HoldResult(t.CallVirtual(field, "getElement", "([BIIB)"+fixedElementType, array, int32(0), int32(len(littleEndian)), int8(0)))
}

func montgomeryCurveIntrinsics() rt.Natives {
	return rt.Natives{"pointMultiply([B" + fixedElementType + ")" + elementType: rt.Func3(multiplyOnCurve25519)}
}

// multiplyOnCurve25519 relies on its callers to have clamped the scalar, as Go does.
func multiplyOnCurve25519(t *rt.Thread, _, scalar, point rt.Handle) (product rt.Handle, err error) {
	const size = 32
	if scalar.IsNull() || point.IsNull() {
		return product, rt.ErrDeclined
	}
	field, err := fieldOf(t, point)
	if err != nil {
		return product, err
	}
	if !strings.HasSuffix(field.Class().Name, "25519") {
		return product, rt.ErrDeclined
	}
	u, err := encodeElement(t, point, size)
	if err != nil {
		return product, err
	}
	private, privateErr := ecdh.X25519().NewPrivateKey(rt.Elements[byte](scalar))
	public, publicErr := ecdh.X25519().NewPublicKey(u)
	if privateErr != nil || publicErr != nil {
		return product, rt.ErrDeclined
	}
	if generator := [size]byte{9}; [size]byte(u) == generator {
		return decodeElement(t, field, private.PublicKey().Bytes())
	}
	shared, err := private.ECDH(public)
	if err != nil { // a point of small order
		return product, rt.ErrDeclined
	}
	defer clear(shared)
	return decodeElement(t, field, shared)
}

// A primeCurve is one of NIST's curves, with the library's field for its coordinates.
type primeCurve struct {
	elliptic.Curve
	field  rt.Handle
	loader *loader.Loader // of the classes for points: the platform's before JDK 22
}

func (c primeCurve) size() int { return (c.Params().BitSize + 7) / 8 }

// curveWith returns the curve that has this coefficient b.
func curveWith(t *rt.Thread, l *loader.Loader, b rt.Handle) (c primeCurve, err error) {
	c.loader = l
	if c.field, err = fieldOf(t, b); err != nil {
		return c, err
	}
	switch name := c.field.Class().Name; {
	case strings.HasSuffix(name, "P256"):
		c.Curve = elliptic.P256()
	case strings.HasSuffix(name, "P384"):
		c.Curve = elliptic.P384()
	case strings.HasSuffix(name, "P521"):
		c.Curve = elliptic.P521()
	default:
		return c, rt.ErrDeclined
	}
	// A point's getters take an element out of Montgomery's form.
	holder, err := t.NewIn(l, affinePoint, "("+fixedElementType+fixedElementType+")V", b, b)
	if err != nil {
		return c, err
	}
	value, err := c.coordinate(t, holder, "getX")
	if err == nil && value.Cmp(c.Params().B) != 0 {
		err = rt.ErrDeclined
	}
	return c, err
}

func (c primeCurve) coordinate(t *rt.Thread, point rt.Handle, getter string) (*big.Int, error) {
	element, err := t.HoldResult(t.CallVirtual(point, getter, "()"+fixedElementType))
	if err != nil {
		return nil, err
	}
	digits, err := encodeElement(t, element, c.size())
	slices.Reverse(digits)
	return new(big.Int).SetBytes(digits), err
}

// projectivePoint makes the library's mutable point. Go gives the point at infinity as (0, 0).
func (c primeCurve) projectivePoint(t *rt.Thread, x, y *big.Int) (point rt.Handle, err error) {
	const mutableType = "Lsun/security/util/math/MutableIntegerModuloP;"
	coordinates := [...]*big.Int{x, y, big.NewInt(1)}
	if y.Sign() == 0 {
		coordinates = [...]*big.Int{x, big.NewInt(1), y}
	}
	var elements [len(coordinates)]rt.Handle
	for i, coordinate := range coordinates {
		digits := coordinate.FillBytes(make([]byte, c.size()))
		slices.Reverse(digits)
		fixed, err := decodeElement(t, c.field, digits)
		if err != nil {
			return point, err
		}
		if elements[i], err = t.HoldResult(t.CallVirtual(fixed, "mutable", "()"+mutableType)); err != nil {
			return point, err
		}
	}
	const constructor = "(" + mutableType + mutableType + mutableType + ")V"
	return t.NewIn(c.loader, "sun/security/ec/point/ProjectivePoint$Mutable", constructor, elements[0], elements[1], elements[2])
}

// multiply takes constant time for a scalar of the curve's size.
//
//nolint:staticcheck // crypto/ecdh, which replaces these methods, returns no y
func (c primeCurve) multiply(t *rt.Thread, point, scalar rt.Handle) (product rt.Handle, err error) {
	x, err := c.coordinate(t, point, "getX")
	if err != nil {
		return product, err
	}
	y, err := c.coordinate(t, point, "getY")
	if err != nil {
		return product, err
	}
	k := slices.Clone(rt.Elements[byte](scalar))
	defer clear(k)
	// A scalar that comes from a BigInteger may end in a byte for the sign.
	fits := len(k) == c.size() || len(k) == c.size()+1 && subtle.ConstantTimeByteEq(k[c.size()], 0) == 1
	if !fits || !c.IsOnCurve(x, y) {
		return product, rt.ErrDeclined
	}
	k = k[:c.size()]
	slices.Reverse(k)
	t.Blocking(func() {
		if x.Cmp(c.Params().Gx) == 0 && y.Cmp(c.Params().Gy) == 0 {
			x, y = c.ScalarBaseMult(k)
		} else {
			x, y = c.ScalarMult(x, y, k)
		}
	})
	return c.projectivePoint(t, x, y)
}

func primeCurveIntrinsics() rt.Natives {
	b := &field{name: "b"}
	multiply := func(t *rt.Thread, operations, point, scalar rt.Handle) (product rt.Handle, err error) {
		if point.IsNull() || scalar.IsNull() {
			return product, rt.ErrDeclined
		}
		curve, err := curveWith(t, operations.Class().Loader, b.get(t, operations))
		if err != nil {
			return product, err
		}
		return curve.multiply(t, point, scalar)
	}
	return rt.Natives{"multiply(L" + affinePoint + ";[B)Lsun/security/ec/point/MutablePoint;": rt.Func3(multiply)}
}
