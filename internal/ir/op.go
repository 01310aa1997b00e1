package ir

// An Op is what a Node does.
type Op uint8

// The operations.
const (
	// Leaves.

	Slot      Op = iota // the value in slot A
	Const               // A
	WideConst           // A, where it needs all 64 bits; an engine's form of Const
	Cell                // the object in cell A, which never changes
	CurrentThread

	// Arithmetic. Nothing reads the upper half of an int, so the first seven serve int and long alike.

	Add
	Sub
	Mul
	And
	Or
	Xor
	Neg
	ShlInt
	ShrInt
	UshrInt
	ShlLong
	ShrLong
	UshrLong
	DivInt
	RemInt
	DivLong
	RemLong
	DivIntBy  // by the constant A, which is at least 2; B is its reciprocal
	RemIntBy  // likewise
	DivLongBy // likewise; B is the reciprocal times 2^(64+C)
	RemLongBy // likewise
	AddFloat
	SubFloat
	MulFloat
	DivFloat
	AddDouble
	SubDouble
	MulDouble
	DivDouble
	RemDouble
	NegFloat
	NegDouble

	// Conversions and comparisons.

	IntToLong
	IntToByte
	IntToChar
	IntToShort
	LongToFloat
	LongToDouble
	FloatToDouble
	DoubleToFloat
	DoubleToInt
	DoubleToLong
	Retype            // the same bits, or the low 32 of them; it takes no code
	CompareLong       // -1, 0 or 1
	CompareDoubleLow  // NaN gives -1
	CompareDoubleHigh // NaN gives 1

	// Methods of the class library that are one instruction or a few.

	MinInt
	MaxInt
	MinLong
	MaxLong
	RotateInt
	RotateLong
	MultiplyHigh
	AbsInt
	AbsLong
	Sqrt
	Floor
	Ceil
	BitCount
	LeadingZeros
	TrailingZeros
	ReverseBytes
	SameBytes // of two arrays; null counts as empty
	IdentityHash

	// Fields, at offset A, and array elements. The number is the width in bits; U is unsigned.

	GetField8
	GetField16
	GetFieldU16
	GetField32
	GetField64
	PutField8
	PutField16
	PutField32
	PutField64
	PutFieldRef
	Length
	GetElement8
	GetElement16
	GetElementU16
	GetElement32
	GetElement64
	PutElement8 // A is the class boolean[], which keeps one bit
	PutElement16
	PutElement32
	PutElement64
	PutElementRef

	// Memory at an object and an offset, as Unsafe has it: a null object makes the offset an address.
	// Only such an access can throw, when it is to a mapped file that has been cut short.

	Load8
	Load16
	LoadU16
	Load32
	Load64
	Store8
	Store16
	Store32
	Store64
	StoreRef
	LoadVolatile32
	LoadVolatile64
	LoadVolatileNarrow // of the type A
	StoreVolatile32
	StoreVolatile64
	StoreVolatileRef
	StoreVolatileNarrow // of the type A
	CompareAndSet32
	CompareAndSet64
	CompareAndSetRef
	GetAndAdd32
	GetAndAdd64

	// Types. A is a ClassID; B is a class's depth or an interface's hash. Exactly is for
	// arrays that have no subtypes, and Other for the other arrays and for deep classes.

	ClassOf   // the ClassID, which is 0 for null
	HasMethod // whether an object has the Method B in slot A of its virtual table; false for null
	MirrorOf
	IsClass
	IsInterface
	IsExactly
	IsOther
	CastClass
	CastInterface
	CastExactly
	CastOther

	// Allocation of the class A. It is always the operand of a Set.

	New           // B is the size
	NewArray      // B is the element shift
	NewMultiArray // with C lengths, from slot B on

	// Statements.

	Set       // slot A
	Keep      // an engine's Set that also yields its operand
	Increment // adds B to slot A; an engine's form of that Set
	Discard
	CheckNull
	CheckInterface // that a receiver implements Class
	Initialize     // Class, unless the flag at address A says that it is done
	Construct      // the work of Object's constructor
	Lock
	Unlock
	Track // rt.Thread.Track
	Poll

	// Branches to Target. A test is a range, so that one Op serves all six conditions and any constant.

	If               // taken if uint32(x-A) <= B
	IfCompare        // taken if uint64(x-y-A) <= B, with the ints x and y widened
	CountedIf        // If, counting in word C when taken and in the next when not
	CountedIfCompare // likewise
	TableSwitch      // on B keys from A up; unless C is 0, counts the cases and then the default in the words from there
	LookupSwitch     // likewise, on any keys

	// Calls. The arguments are in the slots from A on, and the result replaces them. A receiver is the operand too.

	Call          // the Method at address B
	CallVirtual   // slot B of the virtual table
	CallInterface // of the interface B; C is its hash and, above that, the method's index
	Return        // A is the header's slot
	ReturnVoid
	Throw

	// Profiling, in words from A on.

	CountEntry   // the method is hot at B
	CountLoop    // also polls; the loop at BCI is hot at B
	NoteReceiver // yields its operand

	// An engine's own.

	Leave // stands for a Place or an Exit

	// OpCount is the number of operations.
	OpCount = int(iota)
)

// A Family is a group of Ops that differ only in a width, a type or an operator.
type Family uint8

// The families.
const (
	NoFamily Family = iota
	Leaf
	Division // of integers
	DivisionByConstant
	FloatArithmetic // on two operands
	Conversion
	Comparison
	FieldLoad
	FieldStore
	ElementLoad
	ElementStore
	RawAccess    // as Unsafe has it, without a fence
	AtomicUpdate // as Unsafe has it, with a fence
	ClassQuery
	TypeTest
	Cast
	Branch
	Switch
	Invocation
)

type traits uint8

const (
	reads     traits = 1 << iota // memory that can change
	writes                       // memory, or orders other accesses
	throws                       // an exception, perhaps
	safepoint                    // the collector may run, and the node then completes
	resumes                      // it may leave the fast path and come back
	statement                    // it has no value
	final                        // the next statement does not follow it directly
	commutes                     // its two operands may change places
)

var ops = [OpCount]struct {
	name     string
	operands uint8
	family   Family
	traits   traits
}{
	Slot:                {"Slot", 0, Leaf, 0},
	Const:               {"Const", 0, Leaf, 0},
	WideConst:           {"WideConst", 0, Leaf, 0},
	Cell:                {"Cell", 0, Leaf, 0},
	CurrentThread:       {"CurrentThread", 0, Leaf, 0},
	Add:                 {"Add", 2, NoFamily, commutes},
	Sub:                 {"Sub", 2, NoFamily, 0},
	Mul:                 {"Mul", 2, NoFamily, commutes},
	And:                 {"And", 2, NoFamily, commutes},
	Or:                  {"Or", 2, NoFamily, commutes},
	Xor:                 {"Xor", 2, NoFamily, commutes},
	Neg:                 {"Neg", 1, NoFamily, 0},
	ShlInt:              {"ShlInt", 2, NoFamily, 0},
	ShrInt:              {"ShrInt", 2, NoFamily, 0},
	UshrInt:             {"UshrInt", 2, NoFamily, 0},
	ShlLong:             {"ShlLong", 2, NoFamily, 0},
	ShrLong:             {"ShrLong", 2, NoFamily, 0},
	UshrLong:            {"UshrLong", 2, NoFamily, 0},
	DivInt:              {"DivInt", 2, Division, throws},
	RemInt:              {"RemInt", 2, Division, throws},
	DivLong:             {"DivLong", 2, Division, throws},
	RemLong:             {"RemLong", 2, Division, throws},
	DivIntBy:            {"DivIntBy", 1, DivisionByConstant, 0},
	RemIntBy:            {"RemIntBy", 1, DivisionByConstant, 0},
	DivLongBy:           {"DivLongBy", 1, DivisionByConstant, 0},
	RemLongBy:           {"RemLongBy", 1, DivisionByConstant, 0},
	AddFloat:            {"AddFloat", 2, FloatArithmetic, commutes},
	SubFloat:            {"SubFloat", 2, FloatArithmetic, 0},
	MulFloat:            {"MulFloat", 2, FloatArithmetic, commutes},
	DivFloat:            {"DivFloat", 2, FloatArithmetic, 0},
	AddDouble:           {"AddDouble", 2, FloatArithmetic, commutes},
	SubDouble:           {"SubDouble", 2, FloatArithmetic, 0},
	MulDouble:           {"MulDouble", 2, FloatArithmetic, commutes},
	DivDouble:           {"DivDouble", 2, FloatArithmetic, 0},
	RemDouble:           {"RemDouble", 2, FloatArithmetic, 0},
	NegFloat:            {"NegFloat", 1, NoFamily, 0},
	NegDouble:           {"NegDouble", 1, NoFamily, 0},
	IntToLong:           {"IntToLong", 1, Conversion, 0},
	IntToByte:           {"IntToByte", 1, Conversion, 0},
	IntToChar:           {"IntToChar", 1, Conversion, 0},
	IntToShort:          {"IntToShort", 1, Conversion, 0},
	LongToFloat:         {"LongToFloat", 1, Conversion, 0},
	LongToDouble:        {"LongToDouble", 1, Conversion, 0},
	FloatToDouble:       {"FloatToDouble", 1, Conversion, 0},
	DoubleToFloat:       {"DoubleToFloat", 1, Conversion, 0},
	DoubleToInt:         {"DoubleToInt", 1, Conversion, 0},
	DoubleToLong:        {"DoubleToLong", 1, Conversion, 0},
	Retype:              {"Retype", 1, NoFamily, 0},
	CompareLong:         {"CompareLong", 2, Comparison, 0},
	CompareDoubleLow:    {"CompareDoubleLow", 2, Comparison, 0},
	CompareDoubleHigh:   {"CompareDoubleHigh", 2, Comparison, 0},
	MinInt:              {"MinInt", 2, NoFamily, 0},
	MaxInt:              {"MaxInt", 2, NoFamily, 0},
	MinLong:             {"MinLong", 2, NoFamily, 0},
	MaxLong:             {"MaxLong", 2, NoFamily, 0},
	RotateInt:           {"RotateInt", 2, NoFamily, 0},
	RotateLong:          {"RotateLong", 2, NoFamily, 0},
	MultiplyHigh:        {"MultiplyHigh", 2, NoFamily, 0},
	AbsInt:              {"AbsInt", 1, NoFamily, 0},
	AbsLong:             {"AbsLong", 1, NoFamily, 0},
	Sqrt:                {"Sqrt", 1, NoFamily, 0},
	Floor:               {"Floor", 1, NoFamily, 0},
	Ceil:                {"Ceil", 1, NoFamily, 0},
	BitCount:            {"BitCount", 1, NoFamily, 0},
	LeadingZeros:        {"LeadingZeros", 1, NoFamily, 0},
	TrailingZeros:       {"TrailingZeros", 1, NoFamily, 0},
	ReverseBytes:        {"ReverseBytes", 1, NoFamily, 0},
	SameBytes:           {"SameBytes", 2, NoFamily, reads},
	IdentityHash:        {"IdentityHash", 1, NoFamily, reads},
	GetField8:           {"GetField8", 1, FieldLoad, throws | reads},
	GetField16:          {"GetField16", 1, FieldLoad, throws | reads},
	GetFieldU16:         {"GetFieldU16", 1, FieldLoad, throws | reads},
	GetField32:          {"GetField32", 1, FieldLoad, throws | reads},
	GetField64:          {"GetField64", 1, FieldLoad, throws | reads},
	PutField8:           {"PutField8", 2, FieldStore, throws | writes | statement},
	PutField16:          {"PutField16", 2, FieldStore, throws | writes | statement},
	PutField32:          {"PutField32", 2, FieldStore, throws | writes | statement},
	PutField64:          {"PutField64", 2, FieldStore, throws | writes | statement},
	PutFieldRef:         {"PutFieldRef", 2, FieldStore, throws | writes | statement},
	Length:              {"Length", 1, NoFamily, throws},
	GetElement8:         {"GetElement8", 2, ElementLoad, throws | reads},
	GetElement16:        {"GetElement16", 2, ElementLoad, throws | reads},
	GetElementU16:       {"GetElementU16", 2, ElementLoad, throws | reads},
	GetElement32:        {"GetElement32", 2, ElementLoad, throws | reads},
	GetElement64:        {"GetElement64", 2, ElementLoad, throws | reads},
	PutElement8:         {"PutElement8", 3, ElementStore, throws | writes | statement},
	PutElement16:        {"PutElement16", 3, ElementStore, throws | writes | statement},
	PutElement32:        {"PutElement32", 3, ElementStore, throws | writes | statement},
	PutElement64:        {"PutElement64", 3, ElementStore, throws | writes | statement},
	PutElementRef:       {"PutElementRef", 3, ElementStore, throws | writes | resumes | statement},
	Load8:               {"Load8", 2, RawAccess, throws | reads},
	Load16:              {"Load16", 2, RawAccess, throws | reads},
	LoadU16:             {"LoadU16", 2, RawAccess, throws | reads},
	Load32:              {"Load32", 2, RawAccess, throws | reads},
	Load64:              {"Load64", 2, RawAccess, throws | reads},
	Store8:              {"Store8", 3, RawAccess, throws | writes | statement},
	Store16:             {"Store16", 3, RawAccess, throws | writes | statement},
	Store32:             {"Store32", 3, RawAccess, throws | writes | statement},
	Store64:             {"Store64", 3, RawAccess, throws | writes | statement},
	StoreRef:            {"StoreRef", 3, RawAccess, writes | statement},
	LoadVolatile32:      {"LoadVolatile32", 2, RawAccess, throws | writes},
	LoadVolatile64:      {"LoadVolatile64", 2, RawAccess, throws | writes},
	LoadVolatileNarrow:  {"LoadVolatileNarrow", 2, RawAccess, throws | writes},
	StoreVolatile32:     {"StoreVolatile32", 3, AtomicUpdate, throws | writes | statement},
	StoreVolatile64:     {"StoreVolatile64", 3, AtomicUpdate, throws | writes | statement},
	StoreVolatileRef:    {"StoreVolatileRef", 3, AtomicUpdate, writes | statement},
	StoreVolatileNarrow: {"StoreVolatileNarrow", 3, AtomicUpdate, throws | writes | statement},
	CompareAndSet32:     {"CompareAndSet32", 4, AtomicUpdate, throws | writes},
	CompareAndSet64:     {"CompareAndSet64", 4, AtomicUpdate, throws | writes},
	CompareAndSetRef:    {"CompareAndSetRef", 4, AtomicUpdate, writes},
	GetAndAdd32:         {"GetAndAdd32", 3, AtomicUpdate, throws | writes},
	GetAndAdd64:         {"GetAndAdd64", 3, AtomicUpdate, throws | writes},
	ClassOf:             {"ClassOf", 1, ClassQuery, 0},
	HasMethod:           {"HasMethod", 1, ClassQuery, 0},
	MirrorOf:            {"MirrorOf", 1, ClassQuery, throws | safepoint | resumes},
	IsClass:             {"IsClass", 1, TypeTest, 0},
	IsInterface:         {"IsInterface", 1, TypeTest, 0},
	IsExactly:           {"IsExactly", 1, TypeTest, 0},
	IsOther:             {"IsOther", 1, TypeTest, 0},
	CastClass:           {"CastClass", 1, Cast, throws},
	CastInterface:       {"CastInterface", 1, Cast, throws},
	CastExactly:         {"CastExactly", 1, Cast, throws},
	CastOther:           {"CastOther", 1, Cast, throws},
	New:                 {"New", 0, NoFamily, throws | safepoint | resumes},
	NewArray:            {"NewArray", 1, NoFamily, throws | safepoint | resumes},
	NewMultiArray:       {"NewMultiArray", 0, NoFamily, throws | safepoint | resumes},
	Set:                 {"Set", 1, NoFamily, statement},
	Keep:                {"Keep", 1, NoFamily, writes},
	Increment:           {"Increment", 0, NoFamily, statement},
	Discard:             {"Discard", 1, NoFamily, statement},
	CheckNull:           {"CheckNull", 1, NoFamily, throws | statement},
	CheckInterface:      {"CheckInterface", 1, NoFamily, throws | statement},
	Initialize:          {"Initialize", 0, NoFamily, throws | safepoint | resumes | statement},
	Construct:           {"Construct", 1, NoFamily, throws | safepoint | resumes | statement},
	Lock:                {"Lock", 1, NoFamily, throws | safepoint | resumes | statement},
	Unlock:              {"Unlock", 1, NoFamily, throws | writes | resumes | statement},
	Track:               {"Track", 1, NoFamily, throws | writes | resumes | statement},
	Poll:                {"Poll", 0, NoFamily, throws | safepoint | resumes | statement},
	If:                  {"If", 1, Branch, statement},
	IfCompare:           {"IfCompare", 2, Branch, statement},
	CountedIf:           {"CountedIf", 1, Branch, statement},
	CountedIfCompare:    {"CountedIfCompare", 2, Branch, statement},
	TableSwitch:         {"TableSwitch", 1, Switch, statement | final},
	LookupSwitch:        {"LookupSwitch", 1, Switch, statement | final},
	Call:                {"Call", 0, Invocation, throws | safepoint | resumes | statement | final},
	CallVirtual:         {"CallVirtual", 1, Invocation, throws | safepoint | resumes | statement | final},
	CallInterface:       {"CallInterface", 1, Invocation, throws | safepoint | resumes | statement | final},
	Return:              {"Return", 1, NoFamily, statement | final},
	ReturnVoid:          {"ReturnVoid", 0, NoFamily, statement | final},
	Throw:               {"Throw", 1, NoFamily, throws | statement | final},
	CountEntry:          {"CountEntry", 0, NoFamily, safepoint | resumes | statement},
	CountLoop:           {"CountLoop", 0, NoFamily, throws | safepoint | resumes | statement},
	NoteReceiver:        {"NoteReceiver", 1, NoFamily, 0},
	Leave:               {"Leave", 0, NoFamily, safepoint | statement | final},
}

func (op Op) String() string { return ops[op].name }

// Operands returns how many operands a node has.
func (op Op) Operands() int { return int(ops[op].operands) }

// Family returns the group that the Op is in.
func (op Op) Family() Family { return ops[op].family }

// accessesObject reports whether a node reads or writes a field or the length of its first operand.
func (op Op) accessesObject() bool {
	return op.Family() == FieldLoad || op.Family() == FieldStore || op == Length
}

// IsStatement reports whether a node has no value.
func (op Op) IsStatement() bool { return ops[op].traits&statement != 0 }

// NeedsSite reports whether a node can throw or reach a safepoint.
func (op Op) NeedsSite() bool { return ops[op].traits&(throws|safepoint) != 0 }

// Resumes reports whether control can come back, from a slow path or a callee, to just after a node.
func (op Op) Resumes() bool { return ops[op].traits&resumes != 0 }

// IsFinal reports whether control never passes directly from a node to the next.
func (op Op) IsFinal() bool { return ops[op].traits&final != 0 }

// IsCall reports whether a node calls a method.
func (op Op) IsCall() bool { return op.Family() == Invocation }

// IsBranch reports whether a node goes either to its Target or on.
func (op Op) IsBranch() bool { return op.Family() == Branch }

// EndsSegment reports whether a node is always the last of a segment.
func (op Op) EndsSegment() bool { return op == CountedIf || op == CountedIfCompare || op == CountLoop }

// IsRaw reports whether a node accesses memory as Unsafe does.
func (op Op) IsRaw() bool { return op.Family() == RawAccess || op.Family() == AtomicUpdate }
