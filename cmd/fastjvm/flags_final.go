package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/vmflag"
)

// printFlagsFinal lists the flags that have an effect, in HotSpot's columns. The others have no value to give.
func (c *command) printFlagsFinal(w io.Writer, inEffect fastjvm.Config) {
	asked, settled := numericFlags(c.config), numericFlags(inEffect)
	flags := effectiveFlags()
	slices.SortFunc(flags, func(a, b flag) int { return cmp.Compare(a.name, b.name) })
	text := []byte("[Global flags]\n")
	for _, f := range flags {
		v, given := c.flagValues[f.name]
		if !given {
			v, _ = f.kind.Parse(f.initial)
		}
		value, origin := f.kind.Format(v), "default"
		if n, isSettled := settled[f.name]; isSettled {
			if value, given = strconv.FormatUint(n, 10), given || asked[f.name] != numericFlags(fastjvm.Config{})[f.name]; f.initial == "0" {
				origin = "ergonomic"
			}
		} else if f.name == "MaxRAMPercentage" && c.config.MaxHeapPercent != 0 { // MaxRAMFraction sets it too
			value, given = f.kind.Format(vmflag.Value{Double: c.config.MaxHeapPercent}), true
		} else if f.name == verifyRemote && c.verifiesLocal {
			value = "true"
		}
		if given {
			origin = "command line"
		}
		text = fmt.Appendf(text, "%9s %-40s = %-30s %20s {%s}\n", f.hotSpotType(), f.name, value, "{product}", origin)
	}
	_, _ = w.Write(text) // as on HotSpot, the program runs even if nobody reads this
}

// numericFlags gives the flags that other options set too, or that the VM settles as it starts.
func numericFlags(c fastjvm.Config) map[string]uint64 {
	return map[string]uint64{
		"InitialHeapSize": c.InitialHeap, "MaxHeapSize": c.MaxHeap, "NewSize": cmp.Or(c.MinNursery, c.Nursery), "MaxNewSize": cmp.Or(c.MaxNursery, c.Nursery),
		"SurvivorRatio": c.SurvivorRatio, "MaxTenuringThreshold": uint64(c.PromoteBy - 1), "ParallelGCThreads": uint64(c.GCWorkers),
		"ThreadStackSize": c.Stack >> 10,
	}
}

// hotSpotType returns the C++ type, which scripts search for together with the name.
func (f flag) hotSpotType() string {
	switch f.name {
	case "NewRatio", "SurvivorRatio", "MaxTenuringThreshold", "MaxRAMFraction", "MinRAMFraction":
		return "uintx"
	case "MaxRAM", "MaxDirectMemorySize":
		return "uint64_t"
	case "ParallelGCThreads":
		return "uint"
	case "ActiveProcessorCount":
		return "int"
	}
	return cmp.Or(map[vmflag.Kind]string{vmflag.Int: "intx", vmflag.Size: "size_t", vmflag.String: "ccstrlist"}[f.kind], string(f.kind))
}
