package vmflag

import (
	"cmp"
	"fmt"
)

// ListingHeading is the first line of a table of flags.
const ListingHeading = "[Global flags]\n"

// Row returns a flag's line in that table, in HotSpot's columns. An origin is such as "command line".
func (f Flag) Row(value, origin string) string {
	return fmt.Sprintf("%9s %-40s = %-30s %20s {%s}\n", f.HotSpotType(), f.Name, value, "{"+f.Category+"}", origin)
}

// HotSpotType returns the C++ type, which scripts search for together with the name.
func (f Flag) HotSpotType() string {
	switch f.Name {
	case "NewRatio", "SurvivorRatio", "MaxTenuringThreshold", "MaxRAMFraction", "MinRAMFraction", "ReservedCodeCacheSize",
		"MinHeapFreeRatio", "MaxHeapFreeRatio", "MaxGCPauseMillis", "InitiatingHeapOccupancyPercent":
		return "uintx"
	case "MaxRAM", "MaxDirectMemorySize":
		return "uint64_t"
	case "ParallelGCThreads":
		return "uint"
	case "ActiveProcessorCount":
		return "int"
	case "CompileCommand", "OnOutOfMemoryError":
		return "ccstrlist"
	}
	return cmp.Or(map[Kind]string{Int: "intx", Size: "size_t", String: "ccstr"}[f.Kind], string(f.Kind))
}

// Option returns the option that gives a flag a value.
func (f Flag) Option(v Value) string {
	switch {
	case f.Kind != Bool:
		return "-XX:" + f.Name + "=" + f.Kind.Format(v)
	case v.On:
		return "-XX:+" + f.Name
	}
	return "-XX:-" + f.Name
}
