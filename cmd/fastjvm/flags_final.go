package main

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/vmflag"
)

// printFlagsFinal lists the flags that have an effect, in HotSpot's columns. The others have no value to give.
func (c *command) printFlagsFinal(w io.Writer, inEffect boot.Options) {
	unset, asked, settled := numericFlags(boot.Options{}), numericFlags(c.config), numericFlags(inEffect)
	flags := effectiveFlags()
	slices.SortFunc(flags, func(a, b flag) int { return cmp.Compare(a.name, b.name) })
	text := []byte(vmflag.ListingHeading)
	for _, f := range flags {
		v, given := c.flagValues[f.name]
		if !given {
			v, _ = f.kind.Parse(f.initial)
		}
		value, origin := f.kind.Format(v), "default"
		if n, isSettled := settled[f.name]; isSettled {
			value, given = strconv.FormatUint(n, 10), given || asked[f.name] != unset[f.name]
			if f.initial == "0" {
				origin = "ergonomic"
			}
		} else if f.name == "MaxRAMPercentage" && c.config.Heap.MaxPercent != 0 { // MaxRAMFraction sets it too
			value, given = f.kind.Format(vmflag.Value{Double: c.config.Heap.MaxPercent}), true
		} else if f.name == verifyRemote && c.verifiesLocal {
			value = "true"
		}
		if given {
			origin = "command line"
		}
		known, _ := vmflag.Find(f.name)
		known.Kind = f.kind
		text = append(text, known.Row(value, origin)...)
	}
	_, _ = w.Write(text) // as on HotSpot, the program runs even if nobody reads this
}

// numericFlags gives the flags that other options set too, or that the VM settles as it starts.
func numericFlags(options boot.Options) map[string]uint64 {
	heap := options.Heap
	return map[string]uint64{
		"InitialHeapSize":       heap.InitialSize,
		"MaxHeapSize":           heap.MaxSize,
		"NewSize":               cmp.Or(heap.MinNursery, heap.NurserySize),
		"MaxNewSize":            cmp.Or(heap.MaxNursery, heap.NurserySize),
		"SurvivorRatio":         heap.SurvivorRatio,
		"MaxTenuringThreshold":  uint64(heap.PromoteBy - 1),
		"ParallelGCThreads":     uint64(heap.Workers),
		"ThreadStackSize":       options.StackSize >> 10,
		"ReservedCodeCacheSize": uint64(options.Tiers.Compiler.CacheSize),
	}
}
