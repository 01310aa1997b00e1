package jdbc

import (
	"database/sql"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm"
)

// A columnKind is what the values of a column are in Go.
type columnKind uint8

const (
	otherKind columnKind = iota
	booleanKind
	integerKind
	floatKind
	decimalKind
	textKind
	bytesKind
	timeKind
)

// kinds goes by the constants of java.sql.Types.
var kinds = map[int]columnKind{
	16: booleanKind,                                                  // BOOLEAN
	-6: integerKind, 5: integerKind, 4: integerKind, -5: integerKind, // TINYINT to BIGINT
	6: floatKind, 7: floatKind, 8: floatKind, // FLOAT, REAL, DOUBLE
	2: decimalKind, 3: decimalKind, // NUMERIC, DECIMAL
	1: textKind, 12: textKind, -1: textKind, -15: textKind, -9: textKind, -16: textKind, // the CHARs and the NCHARs
	2005: textKind, 2011: textKind, // CLOB, NCLOB
	-2: bytesKind, -3: bytesKind, -4: bytesKind, 2004: bytesKind, // the BINARYs and BLOB
	91: timeKind, 92: timeKind, 93: timeKind, 2013: timeKind, 2014: timeKind, // DATE, the TIMEs and the TIMESTAMPs
}

// describe asks the ResultSetMetaData. It does so only when Go asks, since some drivers query the database for an answer.
func describe[T any](r *rows, method string, column int) (answer T, isKnown bool) {
	answer, err := alone(r.conn, func() (answer T, err error) {
		if r.metadata == nil {
			if r.metadata, err = fastjvm.As[*fastjvm.Object](r.statement.Call(lasting, "columns")); err != nil {
				return answer, err
			}
		}
		return fastjvm.As[T](r.metadata.Call(lasting, method, column+1))
	})
	return answer, err == nil
}

func (r *rows) kindOf(column int) columnKind {
	sqlType, _ := describe[int](r, "getColumnType", column)
	return kinds[sqlType]
}

// ColumnTypeDatabaseTypeName implements driver.RowsColumnTypeDatabaseTypeName.
func (r *rows) ColumnTypeDatabaseTypeName(column int) string {
	name, _ := describe[string](r, "getColumnTypeName", column)
	return strings.ToUpper(name)
}

// ColumnTypeNullable implements driver.RowsColumnTypeNullable.
func (r *rows) ColumnTypeNullable(column int) (nullable, ok bool) {
	const columnNullable, columnNullableUnknown = 1, 2
	answer, ok := describe[int](r, "isNullable", column)
	return answer == columnNullable, ok && answer != columnNullableUnknown
}

// ColumnTypeLength implements driver.RowsColumnTypeLength.
func (r *rows) ColumnTypeLength(column int) (length int64, ok bool) {
	if kind := r.kindOf(column); kind != textKind && kind != bytesKind {
		return 0, false
	}
	length, ok = describe[int64](r, "getPrecision", column)
	if length <= 0 || length == math.MaxInt32 {
		length = math.MaxInt64
	}
	return length, ok
}

// ColumnTypePrecisionScale implements driver.RowsColumnTypePrecisionScale.
func (r *rows) ColumnTypePrecisionScale(column int) (precision, scale int64, ok bool) {
	if r.kindOf(column) != decimalKind {
		return 0, 0, false
	}
	precision, hasPrecision := describe[int64](r, "getPrecision", column)
	scale, hasScale := describe[int64](r, "getScale", column)
	return precision, scale, hasPrecision && hasScale
}

// ColumnTypeScanType implements driver.RowsColumnTypeScanType.
func (r *rows) ColumnTypeScanType(column int) reflect.Type {
	nullable, isKnown := r.ColumnTypeNullable(column)
	mayBeNull := nullable || !isKnown
	switch r.kindOf(column) {
	case booleanKind:
		return scanType[bool, sql.NullBool](mayBeNull)
	case integerKind:
		return scanType[int64, sql.NullInt64](mayBeNull)
	case floatKind:
		return scanType[float64, sql.NullFloat64](mayBeNull)
	case decimalKind, textKind:
		return scanType[string, sql.NullString](mayBeNull)
	case timeKind:
		return scanType[time.Time, sql.NullTime](mayBeNull)
	case bytesKind:
		return reflect.TypeFor[[]byte]()
	}
	return reflect.TypeFor[any]()
}

func scanType[Plain, Nullable any](mayBeNull bool) reflect.Type {
	if mayBeNull {
		return reflect.TypeFor[Nullable]()
	}
	return reflect.TypeFor[Plain]()
}
