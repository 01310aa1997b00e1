package intrinsics

import (
	"strconv"
	"strings"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
)

const maxDigits = len("-9223372036854775808")

func integerIntrinsics() rt.Natives {
	return rt.Natives{
		"toString(I)Ljava/lang/String;":  rt.Func1(formatInteger[int32]),
		"parseInt(Ljava/lang/String;I)I": rt.Func2(parseInteger[int32]),
	}
}

func longIntrinsics() rt.Natives {
	return rt.Natives{
		"toString(J)Ljava/lang/String;":   rt.Func1(formatInteger[int64]),
		"parseLong(Ljava/lang/String;I)J": rt.Func2(parseInteger[int64]),
	}
}

func floatingDecimalIntrinsics() rt.Natives {
	return rt.Natives{
		"parseDouble(Ljava/lang/String;)D": rt.Func1(parseFloat[float64]),
		"parseFloat(Ljava/lang/String;)F":  rt.Func1(parseFloat[float32]),
	}
}

func formatInteger[T int32 | int64](t *rt.Thread, n T) (rt.Handle, error) {
	digits := strconv.AppendInt(make([]byte, 0, maxDigits), int64(n), 10)
	s, err := t.AllocateString(len(digits), rt.Latin1)
	if err == nil {
		copy(textOf(t, s).data, digits)
	}
	return s, err
}

func parseInteger[T int32 | int64](t *rt.Thread, s rt.Handle, radix int32) (T, error) {
	if digits, ok := latin1Of(t, s); ok && radix != 0 { // for Go, 0 means that a prefix gives the radix
		if n, err := strconv.ParseInt(borrow(digits), int(radix), 8*int(unsafe.Sizeof(T(0)))); err == nil {
			return T(n), nil
		}
	}
	return 0, rt.ErrDeclined
}

// parseFloat takes short, plain decimal numbers, on which Go and Java agree.
func parseFloat[T float32 | float64](t *rt.Thread, s rt.Handle) (T, error) {
	if digits, ok := latin1Of(t, s); ok && len(digits) < 100 && strings.TrimLeft(borrow(digits), "0123456789+-.eE") == "" {
		if x, err := strconv.ParseFloat(borrow(digits), 8*int(unsafe.Sizeof(T(0)))); err == nil {
			return T(x), nil
		}
	}
	return 0, rt.ErrDeclined
}
