package loader

import (
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

// This file lets a VM start with the registry of another, in which only the boot loader has loaded classes, and no Java code has run.
// That is saved without the fields that have the tag `freeze:"-"`.

// CopyNames moves the classes' names out of the image, where Revive would touch a page for each.
func (r *Registry) CopyNames() {
	for _, c := range r.permanent {
		c.Name = strings.Clone(c.Name)
	}
}

// Addresses returns the words of the classes' shapes that may hold an address.
func (r *Registry) Addresses() (words []*uintptr) {
	for _, c := range r.Classes() {
		words = c.Shape.Addresses(words)
		if c.StaticsID != 0 {
			words = r.Heap.Shape(c.StaticsID).Addresses(words)
		}
	}
	return words
}

// Revive gives a registry that has been saved what NewRegistry is given, and what was left out.
func (r *Registry) Revive(h *heap.Heap, image *jimage.Image, path *BootPath, uncompiled func(*Method) uintptr) {
	const usualPackages = 800
	r.attach(h, image, path, uncompiled)
	r.Boot.classes, r.Boot.packages = make(map[string]*Class, 2*len(r.permanent)), make(map[string]*Module, usualPackages)
	for _, c := range r.permanent {
		if c.File == nil {
			continue
		}
		r.Boot.classes[c.Name] = c
		c.indexLargeTables()
	}
}
