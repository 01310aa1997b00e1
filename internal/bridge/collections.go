package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Slices and maps are copied to and from Java's collections. A Go map of empty structs is a set.

const (
	iterableClass   = "java/lang/Iterable"
	collectionClass = "java/util/Collection"
	mapClass        = "java/util/Map"
	entryClass      = "java/util/Map$Entry"
)

var (
	collectionAdd     = Member{Class: collectionClass, Name: "add(Ljava/lang/Object;)Z"}
	collectionToArray = Member{Class: collectionClass, Name: "toArray()[Ljava/lang/Object;"}
	mapPut            = Member{Class: mapClass, Name: "put(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"}
	mapSize           = Member{Class: mapClass, Name: "size()I"}
	mapEntrySet       = Member{Class: mapClass, Name: "entrySet()Ljava/util/Set;"}
	entryKey          = Member{Class: entryClass, Name: "getKey()Ljava/lang/Object;"}
	entryValue        = Member{Class: entryClass, Name: "getValue()Ljava/lang/Object;"}
)

var errSameKey = errors.New("another key converts to the same one")

func isSet(t reflect.Type) bool {
	return t.Kind() == reflect.Map && t.Elem().Kind() == reflect.Struct && t.Elem().NumField() == 0
}

// collectionFor returns the class to make where a collection of some type is wanted, or nil.
func (c *caller) collectionFor(to *loader.Class, fromSet bool) *loader.Class {
	for _, name := range [...]string{"java/util/ArrayList", "java/util/LinkedHashSet", "java/util/TreeSet", "java/util/LinkedList"} {
		if fromSet && name == "java/util/ArrayList" && c.admits(to, "java/util/LinkedHashSet") {
			continue
		}
		if class := c.implementationOf(to, collectionClass, name); class != nil {
			return class
		}
	}
	return nil
}

// mapFor is collectionFor for a map.
func (c *caller) mapFor(to *loader.Class) *loader.Class {
	for _, name := range [...]string{"java/util/LinkedHashMap", "java/util/TreeMap", "java/util/concurrent/ConcurrentHashMap"} {
		if class := c.implementationOf(to, mapClass, name); class != nil {
			return class
		}
	}
	return nil
}

// implementationOf returns the wanted class if it is of the family and can be made, or else the candidate if that will do.
func (c *caller) implementationOf(to *loader.Class, family, candidate string) *loader.Class {
	if isA(to, family) && plainConstructor(to) != nil {
		return to
	}
	if class, err := c.BootClass(candidate); err == nil && class.IsSubtypeOf(to) {
		return class
	}
	return nil
}

// plainConstructor returns the one without parameters, if Go may make an instance with it.
func plainConstructor(class *loader.Class) *loader.Method {
	m := class.DeclaredMethod(constructor, "()V")
	if m == nil || class.Flags.Has(classfile.Abstract) || !isVisible(class, class, m.Flags) {
		return nil
	}
	return m
}

func (c *caller) collectionConversion(v reflect.Value, to *loader.Class) conversion {
	switch kind := v.Kind(); {
	case kind == reflect.Array && to.IsArray():
		return (*caller).toArray
	case (kind == reflect.Slice || kind == reflect.Array || isSet(v.Type())) && c.collectionFor(to, kind == reflect.Map) != nil:
		return (*caller).toCollection
	case kind == reflect.Map && c.mapFor(to) != nil:
		return (*caller).toMap
	}
	return nil
}

// enterCollection is descend for a collection, a map or a struct.
func (c *caller) enterCollection(into container) error {
	err := c.descend(into)
	if err == nil {
		c.collections++
	}
	return err
}

func (c *caller) leaveCollection() {
	c.collections--
	c.ascend()
}

func (c *caller) toCollection(v reflect.Value, to javaType) (rt.Handle, error) {
	if err := c.enterCollection(containerOf(v)); err != nil {
		return rt.Handle{}, err
	}
	defer c.leaveCollection()
	collection, err := c.run(plainConstructor(c.collectionFor(to.Class, v.Kind() == reflect.Map)), javaValue{})
	if err != nil {
		return rt.Handle{}, err
	}
	of := c.argumentOf(to, iterableClass, 0)
	add := func(element reflect.Value) error {
		value, err := c.toJava(element, of)
		if err == nil {
			_, err = c.runMember(&collectionAdd, collection, value)
		}
		return err
	}
	if v.Kind() == reflect.Map {
		return collection.object, c.eachEntry(v, func(key, _ reflect.Value) error { return add(key) })
	}
	return collection.object, c.eachElement(v.Len(), func(i int) error {
		if err := add(v.Index(i)); err != nil {
			return atIndex(i, err)
		}
		return nil
	})
}

// eachEntry goes in the order of the keys if they have one, so that Java sees the same map each time.
func (c *caller) eachEntry(v reflect.Value, convert func(key, value reflect.Value) error) error {
	type entry struct{ key, value reflect.Value }
	entries := make([]entry, 0, v.Len())
	for key, value := range v.Seq2() {
		entries = append(entries, entry{key, value})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		switch {
		case a.key.Kind() == reflect.String:
			return cmp.Compare(a.key.String(), b.key.String())
		case a.key.CanInt():
			return cmp.Compare(a.key.Int(), b.key.Int())
		case a.key.CanUint():
			return cmp.Compare(a.key.Uint(), b.key.Uint())
		case a.key.CanFloat():
			return cmp.Compare(a.key.Float(), b.key.Float())
		}
		return 0
	})
	return c.eachElement(len(entries), func(i int) error {
		if err := convert(entries[i].key, entries[i].value); err != nil {
			return atKey(entries[i].key, err)
		}
		return nil
	})
}

// A mapWriter fills a new Java map.
type mapWriter struct {
	*caller
	filled       javaValue
	keys, values javaType
	size         int32
}

func (c *caller) newMapWriter(to javaType) (*mapWriter, error) {
	filled, err := c.run(plainConstructor(c.mapFor(to.Class)), javaValue{})
	if err != nil {
		return nil, err
	}
	size, err := c.runMember(&mapSize, filled)
	return &mapWriter{c, filled, c.argumentOf(to, mapClass, 0), c.argumentOf(to, mapClass, 1), size.bits.Int()}, err
}

func (w *mapWriter) put(goKey, goValue reflect.Value) error {
	key, err := w.toJava(goKey, w.keys)
	if err != nil {
		return explained("the key", err)
	}
	value, err := w.toJava(goValue, w.values)
	if err != nil {
		return err
	}
	replaced, err := w.runMember(&mapPut, w.filled, key, value)
	if err == nil && !replaced.object.IsNull() && w.size == 0 { // what the constructor has put there may be replaced
		return errSameKey
	}
	return err
}

func (c *caller) toMap(v reflect.Value, to javaType) (rt.Handle, error) {
	if err := c.enterCollection(containerOf(v)); err != nil {
		return rt.Handle{}, err
	}
	defer c.leaveCollection()
	w, err := c.newMapWriter(to)
	if err != nil {
		return rt.Handle{}, err
	}
	return w.filled.object, c.eachEntry(v, w.put)
}

// assignElements fills a slice or a Go array from a Java array.
func (c *caller) assignElements(to reflect.Value, array rt.Handle) error {
	if err := makeRoom(to, int(array.Length())); err != nil {
		return err
	}
	return c.eachElement(to.Len(), func(i int) error {
		if err := c.assignObject(to.Index(i), array.Element(int32(i))); err != nil {
			return atIndex(i, err)
		}
		return nil
	})
}

func makeRoom(to reflect.Value, length int) error {
	if to.Kind() == reflect.Slice {
		to.Set(reflect.MakeSlice(to.Type(), length, length))
	} else if to.Len() != length {
		return fmt.Errorf("cannot convert %d elements to %v", length, to.Type())
	}
	return nil
}

// elementsOf returns a collection's elements in an array. That is one step, which a concurrent collection makes consistent.
func (c *caller) elementsOf(collection rt.Handle) (rt.Handle, error) {
	array, err := objectOf(c.runMember(&collectionToArray, javaValue{object: collection}))
	if err == nil && array.IsNull() {
		err = fmt.Errorf("toArray of a %v returned null", collection.Class())
	}
	return array, err
}

func (c *caller) assignCollection(to reflect.Value, collection rt.Handle) error {
	elements, err := c.elementsOf(collection)
	if err != nil {
		return err
	}
	if to.Kind() != reflect.Map {
		return c.assignElements(to, elements)
	}
	keys := reflect.New(reflect.SliceOf(to.Type().Key())).Elem()
	if err := c.assignElements(keys, elements); err != nil {
		return err
	}
	to.Set(reflect.MakeMapWithSize(to.Type(), keys.Len()))
	for i := range keys.Len() {
		if err := checkKey(keys.Index(i)); err != nil {
			return atIndex(i, err)
		}
		to.SetMapIndex(keys.Index(i), reflect.Zero(to.Type().Elem()))
	}
	return nil
}

func checkKey(key reflect.Value) error {
	if !key.Comparable() {
		return fmt.Errorf("a %T cannot be a key in Go", key.Interface())
	}
	return nil
}

// eachJavaEntry reads each entry as the iterator gives it, since some maps have only one entry object.
func (c *caller) eachJavaEntry(javaMap rt.Handle, use func(key, value rt.Handle) error) error {
	entries, err := objectOf(c.runMember(&mapEntrySet, javaValue{object: javaMap}))
	if err != nil {
		return err
	}
	return c.eachInSequence(entries, func(entry rt.Handle) error {
		if entry.IsNull() || !isA(entry.Class(), entryClass) {
			return fmt.Errorf("the entry set of a %v holds something else", javaMap.Class())
		}
		key, err := c.runMember(&entryKey, javaValue{object: entry})
		if err != nil {
			return err
		}
		value, err := c.runMember(&entryValue, javaValue{object: entry})
		if err != nil {
			return err
		}
		return use(key.object, value.object)
	})
}

func (c *caller) assignMap(to reflect.Value, javaMap rt.Handle) error {
	to.Set(reflect.MakeMap(to.Type()))
	key, value := reflect.New(to.Type().Key()).Elem(), reflect.New(to.Type().Elem()).Elem()
	return c.eachJavaEntry(javaMap, func(javaKey, javaValue rt.Handle) error {
		key.SetZero()
		value.SetZero()
		err := c.assignObject(key, javaKey)
		if err == nil {
			err = checkKey(key)
		}
		if err != nil {
			return explained("a key", err)
		}
		if err := c.assignObject(value, javaValue); err != nil {
			return atKey(key, err)
		}
		size := to.Len()
		to.SetMapIndex(key, value)
		if to.Len() == size {
			return atKey(key, errSameKey)
		}
		return nil
	})
}

// assignNested gives a collection or a map inside another the form that encoding/json would.
func (c *caller) assignNested(to reflect.Value, object rt.Handle) error {
	if isA(object.Class(), collectionClass) {
		var elements []any
		err := c.assignObject(reflect.ValueOf(&elements).Elem(), object)
		to.Set(reflect.ValueOf(elements))
		return err
	}
	var entries map[any]any
	if err := c.assignObject(reflect.ValueOf(&entries).Elem(), object); err != nil {
		return err
	}
	byName := make(map[string]any, len(entries))
	for key, value := range entries {
		name, isName := key.(string)
		if !isName {
			to.Set(reflect.ValueOf(entries))
			return nil
		}
		byName[name] = value
	}
	to.Set(reflect.ValueOf(byName))
	return nil
}
