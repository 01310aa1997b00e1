package prof

import "regexp"

// maxThreadNames bounds a profile of a program that names a thread for each task, since each name has its own copy of every stack.
const maxThreadNames = 256

// otherThreads is the label of the threads for which there is no room.
const otherThreads = "[other threads]"

// threadNames are the thread labels of one profile.
type threadNames struct {
	seen   map[string]bool
	number *regexp.Regexp
}

// label keeps the first names. Later ones have a * for each number, and as many of those are kept again.
func (names *threadNames) label(name string) string {
	if names.admits(name, maxThreadNames) {
		return name
	}
	if names.number == nil {
		names.number = regexp.MustCompile(`[0-9]+`)
	}
	if pattern := names.number.ReplaceAllString(name, "*"); names.admits(pattern, 2*maxThreadNames) {
		return pattern
	}
	return otherThreads
}

func (names *threadNames) admits(name string, limit int) bool {
	if len(names.seen) < limit {
		names.seen[name] = true
	}
	return names.seen[name]
}
