package gcsim

import "testing"

func FuzzScript(f *testing.F) {
	const script = "a B 10\nr A B // so\na C 10\nr B C\nk A B\na D 10\n"
	f.Add(script, uint8(20), false)
	f.Add("\uFEFF"+script, uint8(60), true)
	f.Fuzz(func(t *testing.T, script string, size uint8, generations bool) {
		options := Options{Size: int(size), Generations: generations}
		first, err := run(script, options)
		if second, again := run(script, options); first != second || (err == nil) != (again == nil) {
			t.Errorf("two runs differ:\n%s%v\n%s%v", first, err, second, again)
		}
	})
}
