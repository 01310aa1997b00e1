package jdbc

import (
	"database/sql/driver"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
)

// Values cross to and from JdbcStatement.java as a tag and then, in little-endian order:
const (
	nullTag    = iota // nothing
	booleanTag        // a byte
	integerTag        // 8 bytes
	floatTag          // 8 bytes
	textTag           // a length of 4 bytes, and UTF-8
	bytesTag          // the same
	timeTag           // 8 bytes of seconds since 1970, 4 of nanoseconds, and 4 of seconds east of UTC
	decimalTag        // as text. It only goes to Java
)

var order = binary.LittleEndian

// A Decimal is an exact number as an argument, such as "12.50". A column of decimals scans into a Decimal or any other string.
type Decimal string

// CheckNamedValue implements driver.NamedValueChecker.
func (*conn) CheckNamedValue(arg *driver.NamedValue) error {
	if arg.Name != "" {
		return fmt.Errorf("jdbc: the argument %q has a name, but JDBC's parameters have only places", arg.Name)
	}
	switch value := arg.Value.(type) {
	case Decimal:
	case *Decimal:
		arg.Value = nil
		if value != nil {
			arg.Value = *value
		}
	case *big.Int:
		arg.Value = nil
		if value != nil {
			arg.Value = Decimal(value.String())
		}
	case uint64:
		if value <= math.MaxInt64 {
			return driver.ErrSkip
		}
		arg.Value = Decimal(strconv.FormatUint(value, 10))
	default:
		return driver.ErrSkip
	}
	return nil
}

func encodeArguments(args []driver.NamedValue) (encoded []byte, err error) {
	for _, arg := range args {
		switch value := arg.Value.(type) {
		case nil:
			encoded = append(encoded, nullTag)
		case bool:
			encoded, _ = binary.Append(append(encoded, booleanTag), order, value) // a bool has a fixed size
		case int64:
			encoded = order.AppendUint64(append(encoded, integerTag), uint64(value))
		case float64:
			encoded = order.AppendUint64(append(encoded, floatTag), math.Float64bits(value))
		case string:
			encoded = appendSized(encoded, textTag, value)
		case Decimal:
			encoded = appendSized(encoded, decimalTag, value)
		case []byte:
			if value == nil {
				encoded = append(encoded, nullTag)
			} else {
				encoded = appendSized(encoded, bytesTag, value)
			}
		case time.Time:
			_, offset := value.Zone()
			encoded = order.AppendUint64(append(encoded, timeTag), uint64(value.Unix()))
			encoded = order.AppendUint32(encoded, uint32(value.Nanosecond()))
			encoded = order.AppendUint32(encoded, uint32(offset))
		default:
			return nil, fmt.Errorf("jdbc: argument %d is a %T, which has no form in SQL", arg.Ordinal, value)
		}
	}
	return encoded, nil
}

// appendSized need not check the length: the VM refuses an array that is too long for it.
func appendSized[T ~string | ~[]byte](encoded []byte, tag byte, value T) []byte {
	return append(order.AppendUint32(append(encoded, tag), uint32(len(value))), value...)
}
