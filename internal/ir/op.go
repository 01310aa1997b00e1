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

type traits uint8

const (
	reads     traits = 1 << iota // memory that can change
	writes                       // memory, or orders other accesses
	throws                       // an exception, perhaps
	safepoint                    // the collector may run, and the node then completes
	resumes                      // it may leave the fast path and come back
	statement                    // it has no value
	final                        // the next statement does not follow it directly
)

var ops = [OpCount]struct {
	name     string
	operands uint8
	traits   traits
}{
	Slot:                {"Slot", 0, 0},
	Const:               {"Const", 0, 0},
	WideConst:           {"WideConst", 0, 0},
	Cell:                {"Cell", 0, 0},
	CurrentThread:       {"CurrentThread", 0, 0},
	Add:                 {"Add", 2, 0},
	Sub:                 {"Sub", 2, 0},
	Mul:                 {"Mul", 2, 0},
	And:                 {"And", 2, 0},
	Or:                  {"Or", 2, 0},
	Xor:                 {"Xor", 2, 0},
	Neg:                 {"Neg", 1, 0},
	ShlInt:              {"ShlInt", 2, 0},
	ShrInt:              {"ShrInt", 2, 0},
	UshrInt:             {"UshrInt", 2, 0},
	ShlLong:             {"ShlLong", 2, 0},
	ShrLong:             {"ShrLong", 2, 0},
	UshrLong:            {"UshrLong", 2, 0},
	DivInt:              {"DivInt", 2, throws},
	RemInt:              {"RemInt", 2, throws},
	DivLong:             {"DivLong", 2, throws},
	RemLong:             {"RemLong", 2, throws},
	DivIntBy:            {"DivIntBy", 1, 0},
	RemIntBy:            {"RemIntBy", 1, 0},
	DivLongBy:           {"DivLongBy", 1, 0},
	RemLongBy:           {"RemLongBy", 1, 0},
	AddFloat:            {"AddFloat", 2, 0},
	SubFloat:            {"SubFloat", 2, 0},
	MulFloat:            {"MulFloat", 2, 0},
	DivFloat:            {"DivFloat", 2, 0},
	AddDouble:           {"AddDouble", 2, 0},
	SubDouble:           {"SubDouble", 2, 0},
	MulDouble:           {"MulDouble", 2, 0},
	DivDouble:           {"DivDouble", 2, 0},
	RemDouble:           {"RemDouble", 2, 0},
	NegFloat:            {"NegFloat", 1, 0},
	NegDouble:           {"NegDouble", 1, 0},
	IntToLong:           {"IntToLong", 1, 0},
	IntToByte:           {"IntToByte", 1, 0},
	IntToChar:           {"IntToChar", 1, 0},
	IntToShort:          {"IntToShort", 1, 0},
	LongToFloat:         {"LongToFloat", 1, 0},
	LongToDouble:        {"LongToDouble", 1, 0},
	FloatToDouble:       {"FloatToDouble", 1, 0},
	DoubleToFloat:       {"DoubleToFloat", 1, 0},
	DoubleToInt:         {"DoubleToInt", 1, 0},
	DoubleToLong:        {"DoubleToLong", 1, 0},
	Retype:              {"Retype", 1, 0},
	CompareLong:         {"CompareLong", 2, 0},
	CompareDoubleLow:    {"CompareDoubleLow", 2, 0},
	CompareDoubleHigh:   {"CompareDoubleHigh", 2, 0},
	MinInt:              {"MinInt", 2, 0},
	MaxInt:              {"MaxInt", 2, 0},
	MinLong:             {"MinLong", 2, 0},
	MaxLong:             {"MaxLong", 2, 0},
	RotateInt:           {"RotateInt", 2, 0},
	RotateLong:          {"RotateLong", 2, 0},
	MultiplyHigh:        {"MultiplyHigh", 2, 0},
	AbsInt:              {"AbsInt", 1, 0},
	AbsLong:             {"AbsLong", 1, 0},
	Sqrt:                {"Sqrt", 1, 0},
	Floor:               {"Floor", 1, 0},
	Ceil:                {"Ceil", 1, 0},
	BitCount:            {"BitCount", 1, 0},
	LeadingZeros:        {"LeadingZeros", 1, 0},
	TrailingZeros:       {"TrailingZeros", 1, 0},
	ReverseBytes:        {"ReverseBytes", 1, 0},
	SameBytes:           {"SameBytes", 2, reads},
	IdentityHash:        {"IdentityHash", 1, reads},
	GetField8:           {"GetField8", 1, throws | reads},
	GetField16:          {"GetField16", 1, throws | reads},
	GetFieldU16:         {"GetFieldU16", 1, throws | reads},
	GetField32:          {"GetField32", 1, throws | reads},
	GetField64:          {"GetField64", 1, throws | reads},
	PutField8:           {"PutField8", 2, throws | writes | statement},
	PutField16:          {"PutField16", 2, throws | writes | statement},
	PutField32:          {"PutField32", 2, throws | writes | statement},
	PutField64:          {"PutField64", 2, throws | writes | statement},
	PutFieldRef:         {"PutFieldRef", 2, throws | writes | statement},
	Length:              {"Length", 1, throws},
	GetElement8:         {"GetElement8", 2, throws | reads},
	GetElement16:        {"GetElement16", 2, throws | reads},
	GetElementU16:       {"GetElementU16", 2, throws | reads},
	GetElement32:        {"GetElement32", 2, throws | reads},
	GetElement64:        {"GetElement64", 2, throws | reads},
	PutElement8:         {"PutElement8", 3, throws | writes | statement},
	PutElement16:        {"PutElement16", 3, throws | writes | statement},
	PutElement32:        {"PutElement32", 3, throws | writes | statement},
	PutElement64:        {"PutElement64", 3, throws | writes | statement},
	PutElementRef:       {"PutElementRef", 3, throws | writes | resumes | statement},
	Load8:               {"Load8", 2, throws | reads},
	Load16:              {"Load16", 2, throws | reads},
	LoadU16:             {"LoadU16", 2, throws | reads},
	Load32:              {"Load32", 2, throws | reads},
	Load64:              {"Load64", 2, throws | reads},
	Store8:              {"Store8", 3, throws | writes | statement},
	Store16:             {"Store16", 3, throws | writes | statement},
	Store32:             {"Store32", 3, throws | writes | statement},
	Store64:             {"Store64", 3, throws | writes | statement},
	StoreRef:            {"StoreRef", 3, writes | statement},
	LoadVolatile32:      {"LoadVolatile32", 2, throws | writes},
	LoadVolatile64:      {"LoadVolatile64", 2, throws | writes},
	LoadVolatileNarrow:  {"LoadVolatileNarrow", 2, throws | writes},
	StoreVolatile32:     {"StoreVolatile32", 3, throws | writes | statement},
	StoreVolatile64:     {"StoreVolatile64", 3, throws | writes | statement},
	StoreVolatileRef:    {"StoreVolatileRef", 3, writes | statement},
	StoreVolatileNarrow: {"StoreVolatileNarrow", 3, throws | writes | statement},
	CompareAndSet32:     {"CompareAndSet32", 4, throws | writes},
	CompareAndSet64:     {"CompareAndSet64", 4, throws | writes},
	CompareAndSetRef:    {"CompareAndSetRef", 4, writes},
	GetAndAdd32:         {"GetAndAdd32", 3, throws | writes},
	GetAndAdd64:         {"GetAndAdd64", 3, throws | writes},
	ClassOf:             {"ClassOf", 1, 0},
	HasMethod:           {"HasMethod", 1, 0},
	MirrorOf:            {"MirrorOf", 1, throws | safepoint | resumes},
	IsClass:             {"IsClass", 1, 0},
	IsInterface:         {"IsInterface", 1, 0},
	IsExactly:           {"IsExactly", 1, 0},
	IsOther:             {"IsOther", 1, 0},
	CastClass:           {"CastClass", 1, throws},
	CastInterface:       {"CastInterface", 1, throws},
	CastExactly:         {"CastExactly", 1, throws},
	CastOther:           {"CastOther", 1, throws},
	New:                 {"New", 0, throws | safepoint | resumes},
	NewArray:            {"NewArray", 1, throws | safepoint | resumes},
	NewMultiArray:       {"NewMultiArray", 0, throws | safepoint | resumes},
	Set:                 {"Set", 1, statement},
	Keep:                {"Keep", 1, writes},
	Increment:           {"Increment", 0, statement},
	Discard:             {"Discard", 1, statement},
	CheckNull:           {"CheckNull", 1, throws | statement},
	CheckInterface:      {"CheckInterface", 1, throws | statement},
	Initialize:          {"Initialize", 0, throws | safepoint | resumes | statement},
	Construct:           {"Construct", 1, throws | safepoint | resumes | statement},
	Lock:                {"Lock", 1, throws | safepoint | resumes | statement},
	Unlock:              {"Unlock", 1, throws | writes | resumes | statement},
	Track:               {"Track", 1, throws | writes | resumes | statement},
	Poll:                {"Poll", 0, throws | safepoint | resumes | statement},
	If:                  {"If", 1, statement},
	IfCompare:           {"IfCompare", 2, statement},
	CountedIf:           {"CountedIf", 1, statement},
	CountedIfCompare:    {"CountedIfCompare", 2, statement},
	TableSwitch:         {"TableSwitch", 1, statement | final},
	LookupSwitch:        {"LookupSwitch", 1, statement | final},
	Call:                {"Call", 0, throws | safepoint | resumes | statement | final},
	CallVirtual:         {"CallVirtual", 1, throws | safepoint | resumes | statement | final},
	CallInterface:       {"CallInterface", 1, throws | safepoint | resumes | statement | final},
	Return:              {"Return", 1, statement | final},
	ReturnVoid:          {"ReturnVoid", 0, statement | final},
	Throw:               {"Throw", 1, throws | statement | final},
	CountEntry:          {"CountEntry", 0, safepoint | resumes | statement},
	CountLoop:           {"CountLoop", 0, throws | safepoint | resumes | statement},
	NoteReceiver:        {"NoteReceiver", 1, 0},
	Leave:               {"Leave", 0, safepoint | statement | final},
}

func (op Op) String() string { return ops[op].name }

// Operands returns how many operands a node has.
func (op Op) Operands() int { return int(ops[op].operands) }

// IsStatement reports whether a node has no value.
func (op Op) IsStatement() bool { return ops[op].traits&statement != 0 }

// NeedsSite reports whether a node can throw or reach a safepoint.
func (op Op) NeedsSite() bool { return ops[op].traits&(throws|safepoint) != 0 }

// Resumes reports whether control can come back, from a slow path or a callee, to just after a node.
func (op Op) Resumes() bool { return ops[op].traits&resumes != 0 }

// IsFinal reports whether control never passes directly from a node to the next.
func (op Op) IsFinal() bool { return ops[op].traits&final != 0 }

// IsCall reports whether a node calls a method.
func (op Op) IsCall() bool { return op >= Call && op <= CallInterface }

// IsBranch reports whether a node goes either to its Target or on.
func (op Op) IsBranch() bool { return op >= If && op <= CountedIfCompare }

// EndsSegment reports whether a node is always the last of a segment.
func (op Op) EndsSegment() bool { return op == CountedIf || op == CountedIfCompare || op == CountLoop }

// IsRaw reports whether a node accesses memory as Unsafe does.
func (op Op) IsRaw() bool { return op >= Load8 && op <= GetAndAdd64 }
