package ssa

// An Op is what a Value does. Arithmetic works on the value's Type.
type Op uint8

// The operations.
const (
	Const  Op = iota // Aux is the bits
	Object           // the object in cell Aux, which is not null; Class is what it mirrors, if it is a java.lang.Class
	Param            // the argument in slot Aux or, at the entry of a loop, that local
	Phi
	Refine // the first argument, with the Facts that the check in the second has shown
	Anchor // see Graph.Anchor
	CurrentThread
	Noise // an int that differs each time

	Add
	Sub
	Mul
	Div // by a value that is not zero, if it is an integer
	Rem
	DivUnsigned
	RemUnsigned
	Neg
	And
	Or
	Xor
	Shl
	Shr
	Ushr
	RotateLeft
	Min
	Max
	Abs
	MultiplyHigh
	MultiplyHighUnsigned
	Sqrt
	Floor
	Ceil
	FusedMultiplyAdd
	BitCount
	LeadingZeros
	TrailingZeros
	ReverseBytes
	Convert    // as Java's casts between int, long, float and double do
	Narrow     // an int to the Width, and back
	ZeroExtend // an int to a long; only lowering makes it
	Bitcast    // between an integer and a float of the same width
	Compare3   // -1, 0 or 1; Aux is the result for NaN
	Compare    // 1 if the condition holds, else 0
	Select     // the third argument if the condition holds, else the fourth

	ClassOf    // the heap.ClassID, which is 0 for null
	Length     // of an array, or 0 for null
	IsInstance // 1 if the object is an instance of Class
	CanCast    // the same, but 1 for null too
	IsSubclass // 1 if the first heap.ClassID is of a subtype of the second, which is not 0
	MirrorOf   // the java.lang.Class for a heap.ClassID, or null if there is none yet
	IdentityHash
	Decode // the Address of an array

	LoadField    // at offset Aux
	StoreField   // the second argument
	LoadElement  // at an index, plus Aux bytes; the third argument is the bounds check
	StoreElement // likewise; the last argument is the value
	CheckStore   // that an array admits an object; it deoptimizes if not
	LoadRaw      // at an object and an offset, as Unsafe has it: with null, the offset is an address, and may fault
	StoreRaw
	CompareAndSet
	GetAndAdd
	GetAndSet
	Fence          // after earlier loads; by its Order also before later stores, or before everything
	ArrayCopy      // System.arraycopy, where that is simple; 1 if it was, else 0 with nothing done
	SameBytes      // whether two byte arrays are equal
	ElementAddress // of an array at an index, as a long that is good until the next safepoint
	VectorLoop     // runs Kernel for the iterations that the first argument counts
	KeepAlive      // a use of its argument, and nothing else
	New            // an instance of Class
	NewArray       // of Class
	NewMultiArray
	Box     // the wrapper of Class for a value: the one in a cache, which is the second argument and has Aux elements, or else a new one
	Virtual // an object that has been removed
	// A Snapshot is in a FrameState. It has a Virtual, the values of its fields and, for a Box, the cache; or else null and
	// an object that exists. Aux is how often deoptimization is to lock it.
	Snapshot

	Guard      // deoptimizes unless the condition holds; Aux, unless zero, is a counter of the profile to increment then
	LoopEntry  // marks the last state before a loop
	Checkpoint // marks the state before an object may escape, in which a removed one can be made after all
	Poll       // a safepoint; with an argument, only when that has none of the bits in Aux
	Initialize // Class, if that is still to be done
	Lock
	Unlock
	Raise // the exception, of Class, that the VM throws for Failure, with the operands that its message needs

	Call          // Method; State has the arguments popped
	CallGo        // the same, for a Method that runs in Go
	CallVirtual   // the receiver's version of Method
	CallInterface // likewise
	Caught        // the exception, first in the second successor of a MayThrow

	Jump
	If       // to the first successor if the condition holds, else to the second
	Switch   // by Cases, on a key from 0 up that is within them
	MayThrow // follows a call, and goes to the second successor if that has thrown
	Return
	Throw // out of the outermost method
	Exit  // deoptimizes; with an argument, it then throws that

	opCount
)

type traits uint16

const (
	// pure values depend on their arguments alone, and cannot fail.
	pure traits = 1 << iota
	commutes
	// tests marks the values with a Condition.
	tests
	// removable values can go if nothing uses them. Pure ones are.
	removable
	// reads and writes are of the value's Alias, unless it has an Order.
	reads
	writes
	// synchronizes says that any memory may have changed afterwards.
	synchronizes
	// collects says that the collector may run before the value is done.
	collects
	calls
	terminates
)

var ops = [opCount]struct {
	name   string
	traits traits
}{
	Const:                {"Const", pure},
	Object:               {"Object", pure},
	Param:                {"Param", removable},
	Phi:                  {"Phi", removable},
	Refine:               {"Refine", pure},
	Anchor:               {"Anchor", removable},
	CurrentThread:        {"CurrentThread", pure},
	Noise:                {"Noise", removable},
	Add:                  {"Add", pure | commutes},
	Sub:                  {"Sub", pure},
	Mul:                  {"Mul", pure | commutes},
	Div:                  {"Div", pure},
	Rem:                  {"Rem", pure},
	DivUnsigned:          {"DivUnsigned", pure},
	RemUnsigned:          {"RemUnsigned", pure},
	MultiplyHighUnsigned: {"MultiplyHighUnsigned", pure | commutes},
	Neg:                  {"Neg", pure},
	And:                  {"And", pure | commutes},
	Or:                   {"Or", pure | commutes},
	Xor:                  {"Xor", pure | commutes},
	Shl:                  {"Shl", pure},
	Shr:                  {"Shr", pure},
	Ushr:                 {"Ushr", pure},
	RotateLeft:           {"RotateLeft", pure},
	Min:                  {"Min", pure | commutes},
	Max:                  {"Max", pure | commutes},
	Abs:                  {"Abs", pure},
	MultiplyHigh:         {"MultiplyHigh", pure | commutes},
	Sqrt:                 {"Sqrt", pure},
	Floor:                {"Floor", pure},
	Ceil:                 {"Ceil", pure},
	FusedMultiplyAdd:     {"FusedMultiplyAdd", pure},
	BitCount:             {"BitCount", pure},
	LeadingZeros:         {"LeadingZeros", pure},
	TrailingZeros:        {"TrailingZeros", pure},
	ReverseBytes:         {"ReverseBytes", pure},
	Convert:              {"Convert", pure},
	Narrow:               {"Narrow", pure},
	ZeroExtend:           {"ZeroExtend", pure},
	Bitcast:              {"Bitcast", pure},
	Compare3:             {"Compare3", pure},
	Compare:              {"Compare", pure | tests},
	Select:               {"Select", pure | tests},
	ClassOf:              {"ClassOf", pure},
	Length:               {"Length", pure},
	IsInstance:           {"IsInstance", pure},
	CanCast:              {"CanCast", pure},
	IsSubclass:           {"IsSubclass", pure},
	MirrorOf:             {"MirrorOf", pure},
	IdentityHash:         {"IdentityHash", pure},
	Decode:               {"Decode", pure},
	LoadField:            {"LoadField", removable | reads},
	StoreField:           {"StoreField", writes},
	LoadElement:          {"LoadElement", removable | reads},
	StoreElement:         {"StoreElement", writes},
	CheckStore:           {"CheckStore", 0},
	LoadRaw:              {"LoadRaw", reads},
	StoreRaw:             {"StoreRaw", writes},
	CompareAndSet:        {"CompareAndSet", synchronizes},
	GetAndAdd:            {"GetAndAdd", synchronizes},
	GetAndSet:            {"GetAndSet", synchronizes},
	Fence:                {"Fence", synchronizes},
	ArrayCopy:            {"ArrayCopy", reads | writes},
	SameBytes:            {"SameBytes", removable | reads},
	ElementAddress:       {"ElementAddress", removable},
	VectorLoop:           {"VectorLoop", reads | writes},
	KeepAlive:            {"KeepAlive", 0},
	New:                  {"New", removable | collects},
	NewArray:             {"NewArray", collects},
	NewMultiArray:        {"NewMultiArray", collects},
	Box:                  {"Box", removable | collects},
	Virtual:              {"Virtual", removable},
	Snapshot:             {"Snapshot", removable},
	Guard:                {"Guard", tests},
	LoopEntry:            {"LoopEntry", 0},
	Checkpoint:           {"Checkpoint", 0},
	Poll:                 {"Poll", collects},
	Initialize:           {"Initialize", synchronizes | collects},
	Lock:                 {"Lock", synchronizes | collects},
	Unlock:               {"Unlock", 0},
	Raise:                {"Raise", removable | collects},
	Call:                 {"Call", synchronizes | collects | calls},
	CallGo:               {"CallGo", synchronizes | collects | calls},
	CallVirtual:          {"CallVirtual", synchronizes | collects | calls},
	CallInterface:        {"CallInterface", synchronizes | collects | calls},
	Caught:               {"Caught", 0},
	Jump:                 {"Jump", terminates},
	If:                   {"If", terminates | tests},
	Switch:               {"Switch", terminates},
	MayThrow:             {"MayThrow", terminates},
	Return:               {"Return", terminates},
	Throw:                {"Throw", terminates},
	Exit:                 {"Exit", terminates},
}

func (op Op) String() string { return ops[op].name }

func (op Op) has(t traits) bool { return ops[op].traits&t != 0 }

// IsArithmetic reports whether the operation gives a number from numbers alone, without a Condition.
func (op Op) IsArithmetic() bool { return op >= Noise && op <= Compare3 }

// IsCall reports whether the operation calls a method.
func (op Op) IsCall() bool { return op.has(calls) }

// Collects reports whether the collector may run during the operation.
func (op Op) Collects() bool { return op.has(collects) }

// IsRawAccess reports whether the operation is one of Unsafe's, which may be outside the heap.
func (op Op) IsRawAccess() bool { return op >= LoadRaw && op <= GetAndSet }

// Commutes reports whether the first two arguments may be swapped.
func (op Op) Commutes() bool { return op.has(commutes) }

// HasCondition reports whether the operation asks a Condition.
func (op Op) HasCondition() bool { return op.has(tests) }

// synchronizes reports whether any memory may be seen to have changed after the value.
func (v *Value) synchronizes() bool { return v.Op.has(synchronizes) || v.Order == Volatile }

func (v *Value) isRemovable() bool { return v.Op.has(pure|removable) && v.Order == Plain }
