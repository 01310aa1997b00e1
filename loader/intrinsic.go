package loader

// An Intrinsic names a method of the JDK whose work optimized code does itself, without a call.
// Where one name serves several types, the method's descriptor gives the type.
type Intrinsic uint8

// The intrinsics. The table in special.go says which methods they are.
const (
	NoIntrinsic Intrinsic = iota

	Min
	Max
	Abs
	Sqrt
	Floor
	Ceil
	FusedMultiplyAdd
	// Exp to Tan are Math's, in the order of formula.Functions.
	Exp
	Log
	Log10
	Pow
	Cbrt
	Tanh
	Sin
	Cos
	Tan
	MultiplyHigh
	MultiplyHighUnsigned
	DivideUnsigned
	RemainderUnsigned
	RotateLeft
	RotateRight
	BitCount
	LeadingZeros
	TrailingZeros
	ReverseBytes
	// RawBits turns a float into an int of the same bits, a double into a long, or back.
	RawBits
	// ValueOf boxes a value of a type whose wrapper has a cache.
	ValueOf

	GetClass
	IdentityHash
	CurrentThread
	ScopedValueCache
	SetScopedValueCache
	IsCompileConstant

	ClassIsInstance
	ClassIsArray
	ClassIsInterface
	ClassIsPrimitive
	ClassIsHidden
	ClassModifiers
	ClassIsAssignableFrom
	ClassSuperclass
	CallerClass
	Clone
	// CopyOf and CopyOfRange give an array of the same class.
	CopyOf
	CopyOfRange
	// The hashes of a String's array, and those of Arrays.hashCode.
	Latin1Hash
	UTF16Hash
	HashBytes
	HashChars
	HashShorts
	HashInts
	Fill
	FillFloats
	FillRange
	FillRangeOfFloats
	// ArraysEqual compares the bits of two arrays of one type.
	ArraysEqual
	Mismatch
	CountPositives
	HasNegatives
	Latin1IndexOf
	UTF16IndexOf
	IndexOfString
	// IndexInValue looks for a String in the array of a String or a builder.
	IndexInValue
	Latin1Inflate
	// NarrowToLatin1 and NarrowToASCII copy chars to bytes up to the first that does not fit, and return their number.
	NarrowToLatin1
	NarrowToASCII
	UTF16GetChars
	CompareStrings
	// MultiplyToLen and SquareToLen are the products of BigInteger's magnitudes.
	MultiplyToLen
	SquareToLen
	CRCOfByte
	ReachabilityFence
	// RefersTo compares the referent of a Reference with an object.
	RefersTo
	CheckIndex
	ArrayCopy
	NewArray
	ArrayLength
	AllocateInstance

	// Latin1Equals compares two byte arrays. Only String calls it, and never with null.
	Latin1Equals
	// GetUTF16 and PutUTF16 access a char in a byte array, without any check.
	GetUTF16
	PutUTF16

	// The accessors of Unsafe that take an object and an offset.
	UnsafeGet
	UnsafeGetVolatile
	UnsafePut
	// UnsafePutRelease is ordered after earlier accesses, but later ones may pass it.
	UnsafePutRelease
	UnsafePutVolatile
	UnsafeCompareAndSet
	UnsafeCompareAndExchange
	UnsafeGetAndAdd
	UnsafeGetAndSet
	UnsafeCopyMemory
	UnsafeSetMemory
	LoadFence
	StoreFence
	FullFence

	// IntrinsicCount is how many there are.
	IntrinsicCount
)
