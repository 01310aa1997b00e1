package xlog

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
)

// hotSpotTags has the tags of JDK 17 and 25. A selection may name any, though few are in a Topic.
//
//go:embed tags.txt
var hotSpotTags string

// maxTags is the most that HotSpot allows in one selection.
const maxTags = 5

// Selections give topics their levels, in order.
type Selections []selection

type selection struct {
	tags     []string
	wildcard bool // a topic may have more tags than these
	level    Level
}

// ParseSelections reads TAG[+TAG...][*][=LEVEL][,...], in any case. Empty text means "all".
func ParseSelections(text string) (Selections, error) {
	var all Selections
	for part := range strings.SplitSeq(strings.ToLower(cmp.Or(text, "all")), ",") {
		s, err := parseSelection(part)
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

func parseSelection(text string) (s selection, err error) {
	tags, level, hasLevel := strings.Cut(text, "=")
	s.level = Info
	if hasLevel {
		if s.level, err = parseLevel(level); err != nil {
			return s, err
		}
	}
	if tags == "all" {
		s.wildcard = true
		return s, nil
	}
	tags, s.wildcard = strings.CutSuffix(tags, "*")
	known := strings.Fields(hotSpotTags)
	for tag := range strings.SplitSeq(tags, "+") {
		switch {
		case !slices.Contains(known, tag):
			return s, fmt.Errorf("invalid tag '%s' in log selection", tag)
		case slices.Contains(s.tags, tag):
			return s, fmt.Errorf("log selection contains duplicates of tag %s", tag)
		case len(s.tags) == maxTags:
			return s, fmt.Errorf("too many tags in log selection '%s' (can only have up to %d tags)", tags, maxTags)
		}
		s.tags = append(s.tags, tag)
	}
	return s, nil
}

func parseLevel(name string) (Level, error) {
	for level := range levelCount {
		if level.String() == name {
			return level, nil
		}
	}
	return Off, fmt.Errorf("invalid level '%s' in log selection", name)
}

func (s selection) matches(topic Topic) bool {
	tags := strings.Split(topic.String(), ",")
	lacks := func(tag string) bool { return !slices.Contains(tags, tag) }
	return !slices.ContainsFunc(s.tags, lacks) && (s.wildcard || len(s.tags) == len(tags))
}

func (all Selections) apply(l *levels) {
	for _, s := range all {
		for topic := range topicCount {
			if s.matches(topic) {
				l[topic] = s.level
			}
		}
	}
}

// InVain reports whether the selections ask for more than warnings, and only of tags that no Topic has.
func (all Selections) InVain() bool {
	asking := slices.DeleteFunc(slices.Clone(all), func(s selection) bool { return s.level < Info })
	var got levels
	asking.apply(&got)
	return len(asking) > 0 && got == levels{}
}
