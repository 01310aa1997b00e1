package jimage

import "testing"

func FuzzImage(f *testing.F) {
	f.Add(compressedImage(f, "zip", "some content"))
	compact, class := sharedStrings()
	f.Add(imageOf("compact-cp", []byte(compact), len(class)))
	f.Fuzz(func(t *testing.T, data []byte) {
		img := &Image{mapping: data}
		if len(data) < headerSize || img.splitSections() != nil {
			return
		}
		img.ModuleOf("p")
		for module, path := range img.Entries() {
			if content, found, err := img.Find(module, path); found && err != nil || !found && content != nil {
				t.Errorf("%s/%s: %d bytes, found %v, error %v", module, path, len(content), found, err)
			}
		}
	})
}
