package rehearsal

import (
	"math"
	"slices"
	"testing"
)

func TestStepsKeepTheirOrderAndEndAtTheNext(t *testing.T) {
	w := writer{Script: &Script{}, numbers: map[class]int32{}}
	a, b := class{name: "A"}, class{name: "B"}
	w.add(a, 1, 20)
	w.add(b, 1, 7)
	w.add(a, 1, -1)
	w.add(a, 1, 20)
	w.add(a, 2, 5)
	w.add(a, 1, 9)
	w.add(b, 1, 7)
	w.finish()
	const last = math.MaxUint16
	if want := []step{{0, 1, 20, last}, {1, 1, 7, last}, {0, 1, -1, 9}, {0, 2, 5, last}, {0, 1, 9, 20}}; !slices.Equal(w.steps, want) {
		t.Errorf("the steps are %v, want %v", w.steps, want)
	}
}
