package gcsim

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
)

func (s *simulation) print(label, remark string) error {
	text := strings.TrimRight(fmt.Sprintf("%-10s  %s  %s", label, s.row(), remark), " ")
	if s.Generations && !s.headed {
		text, s.headed = fmt.Sprintf("%-10s  old | eden | survivor | survivor\n%s", "", text), true
	}
	_, err := fmt.Fprintln(s.out, text)
	return err
}

func cellAt(a heap.Address) int { return cellsOf(uint64(a - heap.FirstAddress)) }

// row returns a letter or an underscore for each cell, and bars between the spaces.
func (s *simulation) row() []byte {
	row := bytes.Repeat([]byte{'_'}, s.Size)
	for n, r := range s.objects {
		if r != heap.Null {
			copy(row[cellAt(r.Address()):], strings.Repeat(name(n).String(), cellsOf(s.memory.SizeOf(r))))
		}
	}
	if s.Generations {
		_, eden := s.collector.Spaces()
		for _, at := range []int{(cellAt(eden.End) + s.Size) / 2, cellAt(eden.End), cellAt(eden.Start)} {
			row = slices.Insert(row, at, '|')
		}
	}
	return row
}

// references names each referent by its address, which shows that the collector has updated it.
func (s *simulation) references() string {
	var arrows []string
	for from := range nameCount {
		for slot := firstObject; slot < nameCount; slot++ {
			if r := s.referent(from, slot); r != heap.Null {
				arrows = append(arrows, fmt.Sprintf("%v->%v", from, name(slices.Index(s.objects[:], r))))
			}
		}
	}
	return strings.Join(arrows, " ")
}

// list returns a verb and the objects that a collection has changed in some way, or nothing.
func (s *simulation) list(verb string, before [nameCount]heap.Ref, matches func(now heap.Ref) bool) (text string) {
	for n, now := range s.objects {
		if now != before[n] && matches(now) {
			text += " " + name(n).String()
		}
	}
	if text == "" {
		return ""
	}
	return "; " + verb + text
}

func (s *simulation) freed(before [nameCount]heap.Ref) string {
	if text := s.list("freed", before, func(now heap.Ref) bool { return now == heap.Null }); text != "" {
		return strings.TrimPrefix(text, "; ")
	}
	return "freed nothing"
}

func (s *simulation) describeFull(before [nameCount]heap.Ref) string {
	return "collected: " + s.freed(before) + s.list("moved", before, func(now heap.Ref) bool { return now != heap.Null })
}

func (s *simulation) describeYoung(before [nameCount]heap.Ref, promoted bool) string {
	old, _ := s.collector.Spaces()
	text := "collected: " + s.freed(before) +
		s.list("copied", before, func(now heap.Ref) bool { return now.Address() >= old.End }) +
		s.list("promoted", before, func(now heap.Ref) bool { return now != heap.Null && now.Address() < old.End })
	if !promoted {
		text += "; promotion failed"
	}
	return text
}
