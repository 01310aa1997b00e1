package network

import (
	"fmt"
	"os"

	"github.com/fastjvm/fastjvm/internal/rt"
)

func portConfigNatives() rt.Natives {
	return rt.Natives{"getLower0": ephemeralPortBound(0), "getUpper0": ephemeralPortBound(1)}
}

func ephemeralPortBound(which int) rt.Native {
	return rt.Func0(func(*rt.Thread) (int32, error) {
		bounds := [2]int32{unknown, unknown} // for which Java has defaults
		text, _ := os.ReadFile("/proc/sys/net/ipv4/ip_local_port_range")
		_, _ = fmt.Sscan(string(text), &bounds[0], &bounds[1])
		return bounds[which], nil
	})
}
