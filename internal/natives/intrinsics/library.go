// Package intrinsics has Go versions of the class library's busiest loops.
//
// An intrinsic does what the method's bytecode would do, or returns rt.ErrDeclined before it has changed
// anything that the bytecode would not. It declines whatever is rare or throws, so exceptions and their traces are
// the library's own. It trusts no argument, and reads a field that another thread may change only once.
//
// A slice of a Java array is stale after an allocation, so an intrinsic allocates first or takes the slice again.
// Work that grows faster than its input is done at a safepoint, or declined above some size.
//
// A key has a descriptor, so the methods of several releases of the JDK stand side by side.
// A method that has an intrinsic is not inlined, unless package loader says that it compiles well: small accessors do not belong here.
package intrinsics

import (
	"sync"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// Instructions says whether AES may use the vector instructions that only newer processors have.
type Instructions bool

// The choices.
const (
	WithExtensions    Instructions = true
	WithoutExtensions Instructions = false
)

// NewLibrary returns the intrinsics for one VM. It is asked about every method of the boot and
// platform classes that runs, so a class's table is made on first use and other classes cost one lookup.
func NewLibrary(instructions Instructions) rt.Library {
	byClass := classes(instructions)
	for class, makeTable := range byClass {
		byClass[class] = sync.OnceValue(makeTable)
	}
	return func(class string) rt.Natives {
		if table := byClass[class]; table != nil {
			return table()
		}
		return nil
	}
}

func classes(instructions Instructions) map[string]func() rt.Natives {
	return map[string]func() rt.Natives{
		"com/sun/crypto/provider/AESCrypt":                 instructions.aesIntrinsics,
		"com/sun/crypto/provider/CipherBlockChaining":      instructions.blockChainingIntrinsics,
		"com/sun/crypto/provider/CounterMode":              instructions.counterModeIntrinsics,
		"com/sun/crypto/provider/ElectronicCodeBook":       instructions.codeBookIntrinsics,
		"com/sun/crypto/provider/GHASH":                    ghashIntrinsics,
		"com/sun/crypto/provider/PBKDF2KeyImpl":            pbkdf2Intrinsics,
		"com/sun/crypto/provider/Poly1305":                 poly1305Intrinsics,
		"java/lang/AbstractStringBuilder":                  builderIntrinsics,
		"java/lang/Integer":                                integerIntrinsics,
		"java/lang/Long":                                   longIntrinsics,
		"java/lang/Math":                                   mathIntrinsics,
		"java/lang/StrictMath":                             strictMathIntrinsics,
		"java/lang/String":                                 stringIntrinsics,
		"java/lang/StringCoding":                           stringCodingIntrinsics,
		"java/lang/StringLatin1":                           latin1Intrinsics,
		"java/lang/StringUTF16":                            utf16Intrinsics,
		"java/math/BigInteger":                             bigIntegerIntrinsics,
		"java/math/MutableBigInteger":                      mutableBigIntegerIntrinsics,
		"java/util/Arrays":                                 arraysIntrinsics,
		"java/util/Base64$Decoder":                         base64DecoderIntrinsics,
		"java/util/Base64$Encoder":                         base64EncoderIntrinsics,
		"java/util/DualPivotQuicksort":                     quicksortIntrinsics,
		"java/util/zip/CRC32C":                             crc32cIntrinsics,
		"java/util/zip/ZipCoder$UTF8ZipCoder":              zipCoderIntrinsics,
		"jdk/internal/jimage/ImageLocation":                imageLocationIntrinsics,
		"jdk/internal/jimage/ImageStringsReader":           imageStringsIntrinsics,
		"jdk/internal/math/FloatingDecimal":                floatingDecimalIntrinsics,
		"jdk/internal/reflect/MethodHandleAccessorFactory": accessorFactoryIntrinsics,
		"jdk/internal/util/ArraysSupport":                  arraysSupportIntrinsics,
		"sun/nio/cs/ISO_8859_1$Encoder":                    latin1EncoderIntrinsics,
		"sun/nio/cs/StandardCharsets":                      standardCharsetsIntrinsics,
		"sun/security/ec/ECOperations":                     primeCurveIntrinsics,
		"sun/security/ec/XECOperations":                    montgomeryCurveIntrinsics,
		"sun/security/provider/DigestBase":                 digestBaseIntrinsics,
		"sun/security/provider/MD5":                        md5Intrinsics,
		"sun/security/provider/SHA":                        sha1Intrinsics,
		"sun/security/provider/SHA2":                       sha256Intrinsics,
		"sun/security/provider/SHA3":                       sha3Intrinsics,
		"sun/security/provider/SHA5":                       sha512Intrinsics,
	}
}
