package amd64

import "testing"

// Every VM pays this as it starts.
func BenchmarkStubs(b *testing.B) {
	for b.Loop() {
		code, _ := ForThisProcessor().Stubs()
		b.ReportMetric(float64(len(code)), "bytes")
	}
}
