//go:build !amd64

package ghash

// Update returns the sum after the whole blocks of data.
func Update(sum, key Element, data []byte) Element { return updatePortably(sum, key, data) }
