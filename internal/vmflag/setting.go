package vmflag

import (
	"fmt"
	"strconv"
	"strings"
)

// An UnknownError is about a setting, without its sign, that names no flag.
type UnknownError string

func (e UnknownError) Error() string { return fmt.Sprintf("Unrecognized VM option '%s'", string(e)) }

// ParseSetting reads what follows -XX:, which is +Name, -Name or Name=value.
func ParseSetting(setting string) (f Flag, v Value, err error) {
	text, on := strings.CutPrefix(setting, "+")
	if !on {
		text = strings.TrimPrefix(setting, "-")
	}
	hasSign := text != setting
	name, value, hasValue := cutValue(text)
	f, found := Find(name)
	switch {
	case !found:
		return f, v, UnknownError(text)
	case f.Category == Obsolete:
		return f, v, nil
	case f.Kind == Bool && (!hasSign || hasValue):
		return f, v, refusal("Missing +/- setting for", text, fmt.Errorf("write -XX:+%s or -XX:-%[1]s", f.Name))
	case f.Kind == Bool:
		return f, Value{On: on}, nil
	case hasSign:
		return f, v, refusal("Unexpected +/- setting in", text, fmt.Errorf("write -XX:%s=VALUE", f.Name))
	}
	v, ok := f.Kind.Parse(value)
	if !ok || !hasValue {
		return f, v, Improper(text, fmt.Errorf("give a value of type %s after =", f.Kind))
	}
	return f, v, nil
}

// cutValue splits at = or :=. The Flight Recorder's two flags take a colon too, or no value at all.
func cutValue(text string) (name, value string, hasValue bool) {
	if name, value, _ = strings.Cut(text, ":"); name == "StartFlightRecording" || name == "FlightRecorderOptions" {
		return name, value, true
	}
	name, value, hasValue = strings.Cut(text, "=")
	return strings.TrimSuffix(name, ":"), value, hasValue
}

// Improper is the error for a setting whose value will not do.
func Improper(setting string, remedy error) error {
	return refusal("Improperly specified", setting, remedy)
}

// refusal words a problem as HotSpot does.
func refusal(problem, text string, remedy error) error {
	return fmt.Errorf("%s VM option '%s'; %w", problem, text, remedy)
}

// SettingsOf returns the settings that an option stands for: that of an -XX option, or those of a short one such as -Xmx.
func SettingsOf(option string) []string {
	var value string
	has := func(prefix string) (found bool) {
		value, found = strings.CutPrefix(option, prefix)
		return found
	}
	switch {
	case has("-XX:"):
		return []string{value}
	case has("-Xms"):
		return []string{"InitialHeapSize=" + value, "MinHeapSize=" + value}
	case has("-Xmx"):
		return []string{"MaxHeapSize=" + value}
	case has("-Xmn"):
		return []string{"NewSize=" + value, "MaxNewSize=" + value}
	case has("-Xss"):
		bytes, _ := ParseSize(value) // the launcher has refused a bad one
		return []string{fmt.Sprint("ThreadStackSize=", bytes>>10)}
	case has("-Xminf"):
		return []string{"MinHeapFreeRatio=" + percentOf(value)}
	case has("-Xmaxf"):
		return []string{"MaxHeapFreeRatio=" + percentOf(value)}
	case has("-Xmaxjitcodesize"):
		return []string{"ReservedCodeCacheSize=" + value}
	case option == "-Xbatch":
		return []string{"-BackgroundCompilation"}
	case option == "-Xrs":
		return []string{"+ReduceSignalUsage"}
	}
	return nil
}

// percentOf gives no number for what is not a fraction from 0 to 1.
func percentOf(fraction string) string {
	if n, err := strconv.ParseFloat(fraction, 64); err == nil && n >= 0 && n <= 1 {
		return strconv.Itoa(int(n * 100))
	}
	return ""
}

// After returns the value of a flag that is set again. A list gains a line, and any other flag forgets its earlier value.
func (f Flag) After(earlier, later Value) Value {
	isList := f.Name == "CompileCommand" || f.Name == "OnOutOfMemoryError"
	if isList && earlier.Text != "" {
		later.Text = earlier.Text + "\n" + later.Text
	}
	return later
}
