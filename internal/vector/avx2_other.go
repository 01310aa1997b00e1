//go:build !amd64

package vector

const hasAVX2 = false

func hashBytesAVX2(*[block]int32, []byte) int         { panic("no AVX2") }
func hashCharsAVX2(*[block]int32, []uint16) int       { panic("no AVX2") }
func widenAVX2([]uint16, []byte) int                  { panic("no AVX2") }
func narrowAVX2([]byte, []uint16, uint16) int         { panic("no AVX2") }
func skipOthersAVX2([]uint16, uint16) int             { panic("no AVX2") }
func hashSignedBytesAVX2(*[block]int32, []int8) int   { panic("no AVX2") }
func hashIntsAVX2(*[block]int32, []int32) int         { panic("no AVX2") }
func skipASCIIAVX2([]byte) int                        { panic("no AVX2") }
func sumsAVX2(*sumLanes, []byte) int                  { panic("no AVX2") }
func translateAVX2([]byte, byte, byte, byte) int      { panic("no AVX2") }
func swapBytesAVX2([]byte, byte) int                  { panic("no AVX2") }
func encodeBase64AVX2([]byte, []byte, *[16]byte) int  { panic("no AVX2") }
func decodeBase64AVX2([]byte, []byte, *[256]byte) int { panic("no AVX2") }
