package loader

import (
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// This file is the one table of what is special about the JDK's classes and members. A row becomes
// flags when the boot or platform loader defines its class; all other code asks for those flags, and compares no names.

// A special is a row of the table. A member that a release of the JDK lacks is passed over.
type special struct {
	traits ClassTrait
	// kind is set for the subclasses of Reference that the collector tells apart.
	kind heap.Kind
	// wraps is the primitive type of a wrapper class.
	wraps classfile.Type
	// injected are the fields in which the VM keeps its own data, unless the JDK declares them.
	injected []Signature
	fields   []specialField
	methods  []specialMethod
}

type specialField struct {
	name   string
	traits FieldTrait
}

// A specialMethod matches by name and by the start of the descriptor. In a name, % stands for a type as Unsafe spells it.
type specialMethod struct {
	name, descriptor string
	traits           MethodTrait
	intrinsic        Intrinsic
	short            *SizeLimit
}

// A SizeLimit says for which calls a method's own machine code is quicker than the way to its intrinsic in Go.
type SizeLimit struct {
	// Argument is the index of an int, of an array whose length counts, or of the receiver, whose Field does.
	Argument int
	Field    string
	// Less, unless it is 0, is the index of an argument whose size is subtracted.
	Less  int
	Limit int32
}

func upTo(limit int32, argument int) *SizeLimit {
	return &SizeLimit{Argument: argument, Limit: limit}
}

const (
	objectType      = "Ljava/lang/Object;"
	objectAndOffset = "(" + objectType + "J"

	stableAnnotation    = "Ljdk/internal/vm/annotation/Stable;"
	contendedAnnotation = "Ljdk/internal/vm/annotation/Contended;"
)

// methodAnnotations are the JDK's notes to the VM, which it obeys in trusted classes.
var methodAnnotations = map[string]MethodTrait{
	"Ljdk/internal/vm/annotation/Hidden;":             HiddenFrame,
	"Ljdk/internal/reflect/CallerSensitive;":          CallerSensitive,
	"Ljdk/internal/vm/annotation/ForceInline;":        ForceInline,
	"Ljdk/internal/vm/annotation/DontInline;":         DontInline,
	"Ljdk/internal/vm/annotation/IntrinsicCandidate;": intrinsicCandidate,
	"Ljava/lang/invoke/LambdaForm$Compiled;":          CompiledLambdaForm | CallMachinery,
	"Ljdk/internal/misc/ScopedMemoryAccess$Scoped;":   AccessesArena,
}

// specialPackages give traits to every class of a package.
var specialPackages = map[string]ClassTrait{
	"java/lang/invoke":            TrustsFinals,
	"java/lang/reflect":           TrustsFinals,
	"jdk/internal/reflect":        TrustsFinals,
	"jdk/internal/foreign":        TrustsFinals,
	"jdk/internal/foreign/layout": TrustsFinals,
	"java/util/concurrent/locks":  InsideLock | LockCode,
}

// specialNests give traits to a top-level class and to every class inside it.
var specialNests = map[string]ClassTrait{
	"java/util/ServiceLoader": SetUpCode,
}

// specialNames give traits to the methods of that name in any class, since programs declare or override them.
var specialNames = map[string]MethodTrait{
	"<clinit>":         SetsUp,
	"loadClass":        SetsUp,
	"<init>":           BuildsThrowable,
	"fillInStackTrace": BuildsThrowable,
}

var mathMethods = []specialMethod{
	{name: "min", intrinsic: Min},
	{name: "max", intrinsic: Max},
	{name: "abs", intrinsic: Abs},
	{name: "sqrt", intrinsic: Sqrt},
	{name: "floor", intrinsic: Floor},
	{name: "ceil", intrinsic: Ceil},
	{name: "fma", intrinsic: FusedMultiplyAdd},
	{name: "multiplyHigh", intrinsic: MultiplyHigh},
	{name: "unsignedMultiplyHigh", intrinsic: MultiplyHighUnsigned},
}

var integerMethods = []specialMethod{
	{name: "min", intrinsic: Min},
	{name: "max", intrinsic: Max},
	{name: "divideUnsigned", intrinsic: DivideUnsigned},
	{name: "remainderUnsigned", intrinsic: RemainderUnsigned},
	{name: "rotateLeft", intrinsic: RotateLeft},
	{name: "rotateRight", intrinsic: RotateRight},
	{name: "bitCount", intrinsic: BitCount},
	{name: "numberOfLeadingZeros", intrinsic: LeadingZeros},
	{name: "numberOfTrailingZeros", intrinsic: TrailingZeros},
	{name: "reverseBytes", intrinsic: ReverseBytes},
	{name: "valueOf", descriptor: "(I)", intrinsic: ValueOf},
	{name: "valueOf", descriptor: "(J)", intrinsic: ValueOf},
	{name: "toString", descriptor: "(I)", traits: CompilesWell},
	{name: "toString", descriptor: "(J)", traits: CompilesWell},
	{name: "parseLong", descriptor: "(Ljava/lang/String;I)", traits: CompilesWell},
	{name: "parseInt", descriptor: "(Ljava/lang/String;I)", traits: CompilesWell},
}

var elementaryMethods = []specialMethod{
	{name: "exp", intrinsic: Exp},
	{name: "log", intrinsic: Log},
	{name: "log10", intrinsic: Log10},
	{name: "pow", intrinsic: Pow},
	{name: "cbrt", intrinsic: Cbrt, traits: onlyAsCandidate},
	{name: "tanh", intrinsic: Tanh, traits: onlyAsCandidate},
	{name: "sin", intrinsic: Sin},
	{name: "cos", intrinsic: Cos},
	{name: "tan", intrinsic: Tan},
}

func strictMathMethods() (methods []specialMethod) {
	for _, name := range strings.Fields("sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log10 log1p") {
		methods = append(methods, specialMethod{name: name, descriptor: "(D", traits: CompilesWell})
	}
	return append(methods, mathMethods...)
}

func arraysMethods() (methods []specialMethod) {
	for _, element := range []string{"Z", "B", "C", "S", "I", "J", "F", "D", objectType} {
		array, fill, fillRange := "["+element, Fill, FillRange
		if element == "F" || element == "D" {
			fill, fillRange = FillFloats, FillRangeOfFloats
		} else if element != objectType {
			methods = append(methods, specialMethod{name: "equals", descriptor: "(" + array + array + ")", intrinsic: ArraysEqual})
		}
		methods = append(methods,
			specialMethod{name: "copyOf", descriptor: "(" + array + "I)", intrinsic: CopyOf},
			specialMethod{name: "copyOfRange", descriptor: "(" + array + "II)", intrinsic: CopyOfRange},
			specialMethod{name: "fill", descriptor: "(" + array + element + ")", intrinsic: fill},
			specialMethod{name: "fill", descriptor: "(" + array + "II" + element + ")", intrinsic: fillRange})
	}
	return append(methods,
		specialMethod{name: "hashCode", descriptor: "([B)", intrinsic: HashBytes},
		specialMethod{name: "hashCode", descriptor: "([C)", intrinsic: HashChars},
		specialMethod{name: "hashCode", descriptor: "([S)", intrinsic: HashShorts},
		specialMethod{name: "hashCode", descriptor: "([I)", intrinsic: HashInts})
}

var specials = map[string]special{
	"java/lang/Object": {methods: []specialMethod{
		{name: "clone", intrinsic: Clone},
		{name: "getClass", intrinsic: GetClass},
		{name: "hashCode", intrinsic: IdentityHash},
	}},
	"java/lang/Cloneable": {traits: Cloneable},
	"java/lang/Enum":      {traits: EnumBase},
	"java/lang/Record":    {traits: RecordBase},
	"java/lang/Throwable": {traits: NamesArenas},
	"java/lang/System": {
		traits:  UsesArchive,
		fields:  []specialField{{"in", ChangedByVM}, {"out", ChangedByVM}, {"err", ChangedByVM}}, // JLS §17.5.4
		methods: []specialMethod{{name: "identityHashCode", intrinsic: IdentityHash}, {name: "arraycopy", intrinsic: ArrayCopy}},
	},

	"java/util/Arrays":    {methods: arraysMethods()},
	"java/util/zip/CRC32": {methods: []specialMethod{{name: "update", descriptor: "(II)", intrinsic: CRCOfByte}}},
	"jdk/internal/util/ArraysSupport": {methods: []specialMethod{
		{name: "vectorizedMismatch", intrinsic: Mismatch},
		{name: "vectorizedHashCode", short: upTo(32, 2)},
	}},
	"java/lang/reflect/Array": {methods: []specialMethod{
		{name: "newArray", intrinsic: NewArray},
		{name: "getLength", intrinsic: ArrayLength},
	}},
	"jdk/internal/util/Preconditions": {methods: []specialMethod{{name: "checkIndex", descriptor: "(II", intrinsic: CheckIndex}}},

	// Numbers and text.
	"java/lang/Boolean":   {traits: TrustsFinals, wraps: classfile.Boolean},
	"java/lang/Byte":      {traits: TrustsFinals, wraps: classfile.Byte},
	"java/lang/Character": {traits: TrustsFinals, wraps: classfile.Char, methods: []specialMethod{{name: "valueOf", intrinsic: ValueOf}}},
	"java/lang/Short":     {traits: TrustsFinals, wraps: classfile.Short},
	"java/lang/Integer":   {traits: TrustsFinals, wraps: classfile.Int, methods: integerMethods},
	"java/lang/Long":      {traits: TrustsFinals, wraps: classfile.Long, methods: integerMethods},
	"java/lang/Float": {traits: TrustsFinals, wraps: classfile.Float, methods: []specialMethod{
		{name: "floatToRawIntBits", intrinsic: RawBits},
		{name: "intBitsToFloat", intrinsic: RawBits},
	}},
	"java/lang/Double": {traits: TrustsFinals, wraps: classfile.Double, methods: []specialMethod{
		{name: "doubleToRawLongBits", intrinsic: RawBits},
		{name: "longBitsToDouble", intrinsic: RawBits},
	}},
	"java/lang/Math":       {methods: slices.Concat(mathMethods, elementaryMethods)},
	"java/lang/StrictMath": {methods: strictMathMethods()},
	"java/math/MutableBigInteger": {methods: []specialMethod{
		{name: "divideOneWord", descriptor: "(I", short: &SizeLimit{Field: "intLen", Limit: 24}},
		{name: "divideMagnitude", short: &SizeLimit{Field: "intLen", Less: 1, Limit: 10}},
		{name: "hybridGCD", short: &SizeLimit{Field: "intLen", Limit: 1}},
	}},
	"java/math/BigInteger": {methods: []specialMethod{
		{name: "add", descriptor: "([I[I)", short: upTo(160, 0)},
		{name: "subtract", descriptor: "([I[I)", short: upTo(160, 0)},
		{name: "multiplyByInt", short: upTo(160, 0)},
		{name: "destructiveMulAdd", short: upTo(32, 0)},
		{name: "shiftLeftImplWorker", traits: CompilesWell},
		{name: "shiftRightImplWorker", traits: CompilesWell},
		{name: "implMultiplyToLen", intrinsic: MultiplyToLen},
		{name: "implSquareToLen", intrinsic: SquareToLen},
	}},
	"java/lang/String": {traits: TrustsFinals, methods: []specialMethod{
		{name: "compareTo", descriptor: "(Ljava/lang/String;)", intrinsic: CompareStrings},
		{name: "substring", descriptor: "(II)", traits: CompilesWell},
		{name: "concat", descriptor: "(", traits: CompilesWell},
		{name: "startsWith", descriptor: "(Ljava/lang/String;I)", traits: CompilesWell},
		{name: "indexOf", descriptor: "(I", traits: CompilesWell},
		{name: "indexOf", descriptor: "(Ljava/lang/String;)", intrinsic: IndexOfString},
		{name: "indexOf", descriptor: "([BBILjava/lang/String;I)", intrinsic: IndexInValue},
		{name: "lastIndexOf", traits: CompilesWell},
		{name: "<init>", descriptor: "([CIILjava/lang/Void;)", traits: CompilesWell},
		{name: "regionMatches", descriptor: "(ILjava/lang/String;II)", short: upTo(64, 4)},
		{name: "encodeUTF8", descriptor: "(B[BZ)", traits: CompilesWell},
		{name: "decodeUTF8_UTF16", traits: CompilesWell},
		{name: "decodeASCII", descriptor: "([BI[CII)", short: upTo(64, 4)},
	}},
	"java/lang/StringLatin1": {methods: []specialMethod{
		{name: "equals", descriptor: "([B[B)", intrinsic: Latin1Equals},
		{name: "hashCode", descriptor: "([B)", intrinsic: Latin1Hash},
		{name: "indexOfChar", descriptor: "([BIII)", intrinsic: Latin1IndexOf},
		{name: "inflate", descriptor: "([BI[CII)", intrinsic: Latin1Inflate},
		{name: "inflate", descriptor: "([BI[BII)", intrinsic: Latin1Inflate},
		{name: "newString", descriptor: "([BII)", traits: CompilesWell},
		{name: "compareToCI", traits: CompilesWell},
		{name: "regionMatchesCI", traits: CompilesWell},
		{name: "toLowerCase", short: upTo(64, 1)},
		{name: "toUpperCase", short: upTo(64, 1)},
		{name: "replace", descriptor: "([BCC)", short: upTo(48, 0)},
		{name: "replace", descriptor: "([BI[BI[BI)", short: upTo(64, 1)},
	}},
	"java/lang/StringCoding": {methods: []specialMethod{
		{name: "countPositives", descriptor: "([BII)", intrinsic: CountPositives},
		{name: "hasNegatives", descriptor: "([BII)", intrinsic: HasNegatives},
		{name: "implEncodeAsciiArray", descriptor: "([CI[BII)", intrinsic: NarrowToASCII},
	}},
	"sun/nio/cs/ISO_8859_1$Encoder": {methods: []specialMethod{
		{name: "implEncodeISOArray", descriptor: "([CI[BII)", intrinsic: NarrowToLatin1},
	}},
	"java/lang/AbstractStringBuilder": {methods: []specialMethod{
		{name: "append", descriptor: "(Ljava/lang/String;)", traits: CompilesWell},
		{name: "append", descriptor: "(I)", traits: CompilesWell},
		{name: "append", descriptor: "(J)", traits: CompilesWell},
		{name: "appendChars", descriptor: "([CII)", short: upTo(32, 3)},
	}},
	"java/lang/StringUTF16": {methods: []specialMethod{
		{name: "getChar", descriptor: "([BI)", intrinsic: GetUTF16},
		{name: "putChar", descriptor: "([BII)", intrinsic: PutUTF16},
		{name: "hashCode", descriptor: "([B)", intrinsic: UTF16Hash},
		{name: "indexOfChar", descriptor: "([BIII)", intrinsic: UTF16IndexOf},
		{name: "compress", descriptor: "([CI[BII)", intrinsic: NarrowToLatin1},
		{name: "compress", descriptor: "([BI[BII)", intrinsic: NarrowToLatin1},
		{name: "getChars", descriptor: "([BII[CI)", intrinsic: UTF16GetChars},
		{name: "toBytes", descriptor: "([CII)", short: upTo(48, 2)},
		{name: "newString", descriptor: "([BII)", traits: CompilesWell},
	}},

	// Classes and their loaders.
	"java/lang/Class": {
		traits:   NamesArenas,
		injected: []Signature{{"vmClass", "I"}, {"protectionDomain", objectType}, {"signers", objectType}},
		fields:   []specialField{{"componentType", TrustedFinal}, {"module", ChangedByVM}},
		methods: []specialMethod{
			{name: "isInstance", intrinsic: ClassIsInstance},
			{name: "isAssignableFrom", intrinsic: ClassIsAssignableFrom},
			{name: "getSuperclass", intrinsic: ClassSuperclass},
			{name: "isArray", intrinsic: ClassIsArray},
			{name: "isInterface", intrinsic: ClassIsInterface},
			{name: "isPrimitive", intrinsic: ClassIsPrimitive},
			{name: "isHidden", intrinsic: ClassIsHidden},
			{name: "getModifiers", intrinsic: ClassModifiers},
		},
	},
	"java/lang/ExceptionInInitializerError":                {traits: InitializerError},
	"java/lang/ClassLoader":                                {traits: NamesArenas, injected: []Signature{{"vmIndex", "I"}}},
	"java/lang/Module":                                     {traits: UsesArchive, injected: []Signature{{"vmIndex", "I"}}},
	"jdk/internal/loader/ClassLoaders$BootClassLoader":     {traits: BuiltInLoader},
	"jdk/internal/loader/ClassLoaders$PlatformClassLoader": {traits: BuiltInLoader | PlatformLoader},
	"jdk/internal/loader/ClassLoaders$AppClassLoader":      {traits: BuiltInLoader},
	"sun/nio/fs/DefaultFileSystemProvider":                 {methods: []specialMethod{{name: "theFileSystem", traits: FindsImage}}},

	// References.
	"java/lang/ref/Reference": {
		fields: []specialField{{"referent", Referent | ChangedByVM}, {"next", ChangedByVM}, {"discovered", ChangedByVM}},
		methods: []specialMethod{
			{name: "reachabilityFence", traits: DontInline, intrinsic: ReachabilityFence},
			{name: "refersTo0", intrinsic: RefersTo},
		},
	},
	"java/lang/ref/SoftReference":    {kind: heap.SoftReference, fields: []specialField{{"clock", ChangedByVM}}},
	"java/lang/ref/WeakReference":    {kind: heap.WeakReference},
	"java/lang/ref/FinalReference":   {kind: heap.FinalReference},
	"java/lang/ref/PhantomReference": {kind: heap.PhantomReference, methods: []specialMethod{{name: "refersTo0", intrinsic: RefersTo}}},

	// Threads and their stacks.
	"java/lang/Thread": {
		injected: []Signature{{"vmScopedValueCache", "[" + objectType}},
		fields: []specialField{
			{"eetop", ChangedByVM},
			{"interrupted", ChangedByVM},
			{"threadStatus", ChangedByVM},
			{"scopedValueBindings", ChangedByVM},
		},
		methods: []specialMethod{
			{name: "currentThread", intrinsic: CurrentThread},
			{name: "currentCarrierThread", intrinsic: CurrentThread},
			{name: "scopedValueCache", intrinsic: ScopedValueCache},
			{name: "setScopedValueCache", intrinsic: SetScopedValueCache},
			{name: "ensureMaterializedForStackWalk", intrinsic: ReachabilityFence},
			{name: "runWith", traits: BindsScopedValues | DontInline},
			{name: "getThreads", traits: ListsThreads},
			{name: "getAllThreads", traits: ListsThreads},
		},
	},
	"java/lang/Thread$FieldHolder":                   {fields: []specialField{{"threadStatus", ChangedByVM}}},
	"java/lang/ThreadBuilders$BoundVirtualThread":    {traits: VirtualThread},
	"jdk/internal/vm/ThreadContainers$RootContainer": {traits: RootThreadContainer},
	"java/lang/ScopedValue$Carrier": {
		methods: []specialMethod{{name: "runWith", traits: BindsScopedValues | DontInline}},
	},
	"java/lang/StackWalker":                            {traits: StackWalker},
	"java/lang/StackStreamFactory$AbstractStackWalker": {traits: StackWalker},
	"java/security/AccessController": {methods: []specialMethod{
		{name: "executePrivileged", traits: Privileged | DontInline},
		{name: "ensureMaterializedForStackWalk", intrinsic: ReachabilityFence},
	}},

	// JavaLangAccess, an anonymous class whose number differs between releases, passes the call on to Thread.
	"java/lang/System$1": {methods: []specialMethod{{name: "getAllThreads", traits: ListsThreads}}},
	"java/lang/System$2": {methods: []specialMethod{{name: "getAllThreads", traits: ListsThreads}}},

	// Locks and atomics.
	"java/util/concurrent/locks/AbstractOwnableSynchronizer":                                  {traits: Ownable},
	"java/util/concurrent/locks/ReentrantLock$Sync":                                           {traits: LockState},
	"java/util/concurrent/locks/ReentrantReadWriteLock$Sync":                                  {traits: LockState},
	"java/util/concurrent/locks/LockSupport":                                                  {traits: Parker},
	"java/util/concurrent/locks/StampedLock":                                                  {traits: LockState},
	"java/util/concurrent/atomic/AtomicIntegerFieldUpdater$AtomicIntegerFieldUpdaterImpl":     {traits: TrustsFinals},
	"java/util/concurrent/atomic/AtomicLongFieldUpdater$CASUpdater":                           {traits: TrustsFinals},
	"java/util/concurrent/atomic/AtomicReferenceFieldUpdater$AtomicReferenceFieldUpdaterImpl": {traits: TrustsFinals},
	"jdk/internal/misc/Unsafe": {traits: InsideLock, methods: []specialMethod{
		{name: "get%", descriptor: objectAndOffset + ")", intrinsic: UnsafeGet},
		{name: "get%Unaligned", descriptor: objectAndOffset + ")", intrinsic: UnsafeGet},
		{name: "get%Opaque", descriptor: objectAndOffset, intrinsic: UnsafeGetVolatile},
		{name: "get%Acquire", descriptor: objectAndOffset, intrinsic: UnsafeGetVolatile},
		{name: "get%Volatile", descriptor: objectAndOffset, intrinsic: UnsafeGetVolatile},
		{name: "put%", descriptor: objectAndOffset, intrinsic: UnsafePut},
		{name: "putCharUnaligned", descriptor: objectAndOffset + "C)", intrinsic: UnsafePut},
		{name: "putShortUnaligned", descriptor: objectAndOffset + "S)", intrinsic: UnsafePut},
		{name: "putIntUnaligned", descriptor: objectAndOffset + "I)", intrinsic: UnsafePut},
		{name: "putLongUnaligned", descriptor: objectAndOffset + "J)", intrinsic: UnsafePut},
		{name: "put%Opaque", descriptor: objectAndOffset, intrinsic: UnsafePutRelease},
		{name: "put%Release", descriptor: objectAndOffset, intrinsic: UnsafePutRelease},
		{name: "put%Volatile", descriptor: objectAndOffset, intrinsic: UnsafePutVolatile},
		{name: "compareAndSet%", descriptor: objectAndOffset, intrinsic: UnsafeCompareAndSet},
		{name: "compareAndExchange%", descriptor: objectAndOffset, intrinsic: UnsafeCompareAndExchange},
		{name: "weakCompareAndSet%", descriptor: objectAndOffset, intrinsic: UnsafeCompareAndSet},
		{name: "weakCompareAndSet%Plain", descriptor: objectAndOffset, intrinsic: UnsafeCompareAndSet},
		{name: "weakCompareAndSet%Acquire", descriptor: objectAndOffset, intrinsic: UnsafeCompareAndSet},
		{name: "weakCompareAndSet%Release", descriptor: objectAndOffset, intrinsic: UnsafeCompareAndSet},
		{name: "getAndSet%", descriptor: objectAndOffset, intrinsic: UnsafeGetAndSet},
		{name: "allocateInstance", intrinsic: AllocateInstance},
		{name: "copyMemory0", intrinsic: UnsafeCopyMemory},
		{name: "setMemory0", intrinsic: UnsafeSetMemory},
		{name: "loadFence", intrinsic: LoadFence},
		{name: "storeFence", intrinsic: StoreFence},
		{name: "fullFence", intrinsic: FullFence},
		{name: "getAndAdd%", descriptor: objectAndOffset, intrinsic: UnsafeGetAndAdd},
		{name: "getAndAdd%Acquire", descriptor: objectAndOffset, intrinsic: UnsafeGetAndAdd},
		{name: "getAndAdd%Release", descriptor: objectAndOffset, intrinsic: UnsafeGetAndAdd},
	}},

	// Reflection.
	"jdk/internal/reflect/Reflection":            {methods: []specialMethod{{name: "getCallerClass", intrinsic: CallerClass}}},
	"java/lang/reflect/Field":                    {traits: ReflectedField},
	"java/lang/reflect/Method":                   {methods: []specialMethod{{name: "invoke", traits: CallMachinery}}},
	"jdk/internal/reflect/MethodAccessorImpl":    {traits: MethodAccessor},
	"jdk/internal/reflect/MagicAccessorImpl":     {traits: SkipsAccessChecks},
	"jdk/internal/reflect/DelegatingClassLoader": {traits: ReflectionLoader},

	// Method handles.
	"java/lang/invoke/MethodHandle": {traits: DeclaresPolymorphic, methods: []specialMethod{
		{name: "invokeBasic", traits: Trampoline},
		{name: "linkToVirtual", traits: Trampoline},
		{name: "linkToInterface", traits: Trampoline},
		{name: "linkToStatic", traits: Trampoline},
		{name: "linkToSpecial", traits: Trampoline | LinksExactly},
		{name: "linkToNative", traits: Trampoline | LinksToNative},
	}},
	"java/lang/invoke/VarHandle":           {traits: DeclaresPolymorphic},
	"java/lang/invoke/MethodHandleImpl":    {methods: []specialMethod{{name: "isCompileConstant", intrinsic: IsCompileConstant}}},
	"java/lang/invoke/MethodHandleNatives": {traits: SetUpCode},
	"java/lang/invoke/CallSite": {
		injected: []Signature{{"vmWatch", "I"}},
		fields:   []specialField{{"target", ChangedByVM | CallSiteTarget}},
	},
	"java/lang/invoke/MemberName":         {injected: []Signature{{"vmTarget", "J"}}},
	"java/lang/invoke/ResolvedMethodName": {injected: []Signature{{"vmTarget", "J"}, {"vmholder", objectType}}},

	// The start-up snapshot.
	"java/util/ArrayList": {traits: HasOnlyConstants},
	"java/util/HashSet":   {traits: HasOnlyConstants},
	"java/lang/module/ModuleDescriptor$Requires$Modifier": {traits: HasOnlyConstants},
	"jdk/internal/loader/ClassLoaders":                    {traits: UsesArchive},
	"jdk/internal/loader/BuiltinClassLoader":              {traits: UsesArchive},
	"jdk/internal/module/Builder":                         {fields: []specialField{{"cachedVersion", Archived}}},
	"java/lang/Integer$IntegerCache":                      {traits: UsesArchive, fields: []specialField{{"archivedCache", Archived}}},
	"java/util/ImmutableCollections":                      {traits: UsesArchive, fields: []specialField{{"archivedObjects", Archived}}},
	"java/lang/Module$ArchivedData":                       {fields: []specialField{{"archivedData", Archived}}},
	"java/lang/ModuleLayer":                               {fields: []specialField{{"EMPTY_LAYER", Archived}}},
	"java/lang/module/Configuration":                      {fields: []specialField{{"EMPTY_CONFIGURATION", Archived}}},
	"jdk/internal/module/ArchivedBootLayer":               {fields: []specialField{{"archivedBootLayer", Archived}}},
	"jdk/internal/loader/ArchivedClassLoaders":            {fields: []specialField{{"archivedClassLoaders", Archived}}},

	// Services.
	"java/sql/DriverManager": {methods: []specialMethod{{name: "ensureDriversInitialized", traits: SetsUp}}},

	// Foreign memory. Another thread closes an arena, and frees its memory once every thread has passed a safepoint.
	"jdk/internal/foreign/SharedScope":          {fields: []specialField{{"state", ChangedByVM}}},
	"jdk/internal/foreign/MemorySessionImpl":    {fields: []specialField{{"state", ChangedByVM}}},
	"jdk/internal/foreign/abi/NativeEntryPoint": {fields: []specialField{{"downcallStubAddress", DowncallTarget}}},
	// Without C, the library's own refusal would blame the platform and not the VM.
	"jdk/internal/foreign/abi/SharedUtils": {methods: []specialMethod{{name: "getSystemLinker", traits: ReplacedByNative}}},
}
