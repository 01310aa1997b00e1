package loader

// A Dialect is the way in which the HotSpot that comes with a class library words its errors. Later ones are greater.
type Dialect int

// The dialects are named for the first supported JDK that speaks them.
const (
	Dialect17 Dialect = iota
	Dialect21
	Dialect25
)

// Dialect tells the dialect from the classes that the library has. It reads the image, so ask only when there is an error.
func (r *Registry) Dialect() Dialect {
	has := func(class string) bool {
		_, found, _ := r.Image.Find(r.JavaBase.Name, class+".class")
		return found
	}
	switch {
	case has("java/lang/IO"):
		return Dialect25
	case has("java/lang/VirtualThread"):
		return Dialect21
	}
	return Dialect17
}
