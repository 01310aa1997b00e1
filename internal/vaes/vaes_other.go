//go:build !amd64

package vaes

const isSupported = false

func cryptCounting(Schedule, uint64, uint64, []byte, []byte) { panic("the schedule is not usable") }
