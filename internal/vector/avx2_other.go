//go:build !amd64

package vector

const hasAVX2 = false

func hashBytesAVX2(*[block]int32, []byte) int   { panic("no AVX2") }
func hashCharsAVX2(*[block]int32, []uint16) int { panic("no AVX2") }
func widenAVX2([]uint16, []byte) int            { panic("no AVX2") }
func narrowAVX2([]byte, []uint16, uint16) int   { panic("no AVX2") }
func skipOthersAVX2([]uint16, uint16) int       { panic("no AVX2") }
