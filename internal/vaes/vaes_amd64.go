package vaes

import "github.com/klauspost/cpuid/v2"

var isSupported = cpuid.CPU.Supports(cpuid.AESNI, cpuid.AVX2, cpuid.VAES)

//go:noescape
func cryptCounting(s Schedule, high, low uint64, to, from []byte)
