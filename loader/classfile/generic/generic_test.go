package generic

import (
	"math/rand/v2"
	"testing"
)

func TestSignaturesAreSpeltAsInSource(t *testing.T) {
	s := ParseMethod("<K::Ljava/lang/Comparable<-TK;>;V:TK;>([[ILa/Outer<TK;>.Inner<*+[TV;>;)TV;^TK;")
	got := Join(s.TypeParameters, ", ") + " | " + Join(s.Parameters, ", ") + " | " + s.Result.String() + " | " + Join(s.Throws, ", ")
	want := "K extends java.lang.Comparable<? super K>, V extends K | int[][], a.Outer<K>.Inner<?, ? extends V[]> | V | K"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if name := s.Parameters[1].Name; name != "a/Outer$Inner" {
		t.Errorf("the inner class is %s", name)
	}
	if erased := Erasure("V", s.TypeParameters).String(); erased != "java.lang.Comparable" {
		t.Errorf("V is erased to %s", erased)
	}
	if erased := Erasure("A", ParseClass("<A:TB;B:TA;>").TypeParameters); !erased.IsObject() {
		t.Errorf("a circle of bounds is erased to %s", erased)
	}
}

func TestAnyTextIsReadToItsEnd(t *testing.T) {
	const alphabet = "LT<>;:.[*+-^()Ia/"
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := make([]byte, random.IntN(20))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		s := ParseMethod(string(text))
		if spelt := Join(s.TypeParameters, "") + Join(s.Parameters, "") + Join(s.Throws, ""); len(spelt) > len("? extends void")*len(text) {
			t.Fatalf("%q is spelt %q", text, spelt)
		}
	}
}
