package bridge

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"time"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The two libraries each have a type for a time, a duration and a large integer. An enum goes by its name, and an Optional is a pointer.

const (
	instantClass    = "java/time/Instant"
	durationClass   = "java/time/Duration"
	bigIntegerClass = "java/math/BigInteger"
	enumClass       = "java/lang/Enum"
	optionalClass   = "java/util/Optional"
)

var (
	timeType     = reflect.TypeFor[time.Time]()
	durationType = reflect.TypeFor[time.Duration]()
	bigIntType   = reflect.TypeFor[big.Int]()
)

var (
	instantOf       = Member{Class: instantClass, Name: "ofEpochSecond(JJ)Ljava/time/Instant;"}
	durationOf      = Member{Class: durationClass, Name: "ofNanos(J)Ljava/time/Duration;"}
	newBigInteger   = Member{Class: bigIntegerClass, Name: "<init>(I[B)V"}
	enumValueOf     = Member{Class: enumClass, Name: "valueOf(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;"}
	optionalOfValue = Member{Class: optionalClass, Name: "ofNullable(Ljava/lang/Object;)Ljava/util/Optional;"}
)

// libraryConversion returns nil unless the value is of one of these types, and its counterpart is wanted.
func (c *caller) libraryConversion(v reflect.Value, to *loader.Class) conversion {
	switch t := v.Type(); {
	case t == timeType && c.admits(to, instantClass):
		return (*caller).toInstant
	case t == durationType && c.admits(to, durationClass):
		return (*caller).toDuration
	case t == bigIntType && c.admits(to, bigIntegerClass):
		return (*caller).toBigInteger
	case t.Kind() == reflect.String && c.enumFor(v, to) != nil:
		return (*caller).toEnum
	}
	return nil
}

// enumOf returns the enum that a type of strings stands for, if it names one.
func enumOf(v reflect.Value) string {
	if v.Type().NumMethod() > 0 {
		if constant, ok := v.Interface().(interface{ JavaEnum() string }); ok {
			return constant.JavaEnum()
		}
	}
	return ""
}

// enumFor returns the enum whose constant a string names, or nil.
func (c *caller) enumFor(v reflect.Value, to *loader.Class) *loader.Class {
	class, err := c.classFor(enumOf(v), to)
	if err != nil || !class.Flags.Has(classfile.Enum) {
		return nil
	}
	return class
}

// admits reports whether an instance of a class of the library is of a type.
func (c *caller) admits(to *loader.Class, name string) bool {
	if to.Name == name {
		return true
	}
	class, err := c.BootClass(name)
	return err == nil && class.IsSubtypeOf(to)
}

func longValue(n int64) javaValue { return javaValue{bits: rt.Value(n), wide: true} }

func (c *caller) toInstant(v reflect.Value, _ javaType) (rt.Handle, error) {
	t := v.Interface().(time.Time)
	return objectOf(c.runMember(&instantOf, longValue(t.Unix()), longValue(int64(t.Nanosecond()))))
}

func (c *caller) toDuration(v reflect.Value, _ javaType) (rt.Handle, error) {
	return objectOf(c.runMember(&durationOf, longValue(v.Int())))
}

func (c *caller) toBigInteger(v reflect.Value, _ javaType) (rt.Handle, error) {
	n := v.Interface().(big.Int)
	magnitude, err := c.NewBytes(n.Bytes())
	if err != nil {
		return rt.Handle{}, err
	}
	return objectOf(c.runMember(&newBigInteger, javaValue{}, javaValue{bits: rt.Value(n.Sign())}, javaValue{object: magnitude}))
}

func (c *caller) toEnum(v reflect.Value, to javaType) (rt.Handle, error) {
	name, err := c.newString(v.String())
	if err != nil {
		return rt.Handle{}, err
	}
	class, err := c.Mirror(c.enumFor(v, to.Class))
	if err != nil {
		return rt.Handle{}, err
	}
	return objectOf(c.runMember(&enumValueOf, javaValue{object: class}, javaValue{object: name}))
}

// contentOf returns the type that an Optional or one of its three kin holds, and Void for any other class.
func contentOf(class *loader.Class) classfile.Type {
	switch class.Name {
	case optionalClass:
		return classfile.Reference
	case "java/util/OptionalInt":
		return classfile.Int
	case "java/util/OptionalLong":
		return classfile.Long
	case "java/util/OptionalDouble":
		return classfile.Double
	}
	return classfile.Void
}

func isOptional(class *loader.Class) bool { return contentOf(class) != classfile.Void }

// toOptional makes an empty one of a nil pointer.
func (c *caller) toOptional(v reflect.Value, to javaType) (rt.Handle, error) {
	of := contentOf(to.Class)
	if of == classfile.Reference {
		content, err := c.toJava(v, c.argumentOf(to, optionalClass, 0))
		if err != nil {
			return rt.Handle{}, err
		}
		return objectOf(c.runMember(&optionalOfValue, content))
	}
	if isNull(c.direct(v)) {
		return objectOf(c.run(to.DeclaredMethod("empty", "()"+to.Descriptor())))
	}
	content, err := c.toJava(v, javaType{Class: c.VM.Classes.Primitive(of)})
	if err != nil {
		return rt.Handle{}, err
	}
	return objectOf(c.run(to.DeclaredMethod("of", "("+string(rune(of))+")"+to.Descriptor()), content))
}

func (c *caller) assignOptional(to reflect.Value, optional rt.Handle) error {
	of := contentOf(optional.Class())
	if of != classfile.Reference && !*rt.Field[bool](optional, "isPresent") {
		return assignPlain(to, nil)
	}
	if err := c.descend(container{}); err != nil {
		return err
	}
	defer c.ascend()
	return c.assignValue(to, c.held(optional.Load("value", of), of), of)
}

// assignLibraryValue reports whether the object is of one of these types, and its counterpart is wanted.
func (c *caller) assignLibraryValue(to reflect.Value, object rt.Handle) (isOne bool, err error) {
	switch class := object.Class(); {
	case to.Type() == timeType && class.Name == instantClass:
		seconds, nanos := secondsAndNanos(object)
		to.Set(reflect.ValueOf(time.Unix(seconds, nanos).UTC()))
	case to.Type() == durationType && class.Name == durationClass:
		return true, assignDuration(to, object)
	case isA(class, bigIntegerClass) && (to.Type() == bigIntType || to.CanInt() || to.CanUint()):
		return true, assignBigInt(to, bigIntOf(object))
	case to.Kind() == reflect.String && isA(class, enumClass):
		name := supertypeNamed(class, enumClass).FieldNamed("name") // the enum may have a field of that name too
		to.SetString(c.load(object, name).object.Text())
	default:
		return false, nil
	}
	return true, nil
}

func secondsAndNanos(object rt.Handle) (seconds, nanos int64) {
	return *rt.Field[int64](object, "seconds"), int64(*rt.Field[int32](object, "nanos"))
}

func assignDuration(to reflect.Value, duration rt.Handle) error {
	seconds, nanos := secondsAndNanos(duration)
	total := big.NewInt(seconds)
	total.Mul(total, big.NewInt(int64(time.Second)))
	total.Add(total, big.NewInt(nanos))
	if !total.IsInt64() {
		return fmt.Errorf("cannot convert %d seconds to time.Duration, which holds up to %d", seconds, math.MaxInt64/int64(time.Second))
	}
	to.SetInt(total.Int64())
	return nil
}

func bigIntOf(object rt.Handle) *big.Int {
	words := rt.Elements[int32](object.Get("mag"))
	magnitude := make([]byte, 0, 4*len(words))
	for _, word := range words {
		magnitude = binary.BigEndian.AppendUint32(magnitude, uint32(word))
	}
	n := new(big.Int).SetBytes(magnitude)
	if *rt.Field[int32](object, "signum") < 0 {
		n.Neg(n)
	}
	return n
}

func assignBigInt(to reflect.Value, n *big.Int) error {
	switch {
	case to.Type() == bigIntType:
		to.Set(reflect.ValueOf(n).Elem())
	case to.CanInt() && n.IsInt64() && !to.OverflowInt(n.Int64()):
		to.SetInt(n.Int64())
	case to.CanUint() && n.IsUint64() && !to.OverflowUint(n.Uint64()):
		to.SetUint(n.Uint64())
	default:
		return fmt.Errorf("cannot convert a BigInteger of %d bits to %v", n.BitLen(), to.Type())
	}
	return nil
}
