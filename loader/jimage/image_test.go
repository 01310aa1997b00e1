package jimage

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/loader/jdk"
)

func open(t testing.TB, path string) *Image {
	t.Helper()
	img, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := img.Close(); err != nil {
			t.Error(err)
		}
	})
	return img
}

func openInstalled(t testing.TB) *Image {
	t.Helper()
	installed, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	return open(t, installed.ImagePath())
}

func writeFile(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "modules")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// compressedImage builds an image whose one entry, m/p/A.txt, is compressed.
func compressedImage(t testing.TB, compressor, content string) []byte {
	t.Helper()
	var stream bytes.Buffer
	writer := zlib.NewWriter(&stream)
	if _, err := writer.Write([]byte(content)); err != nil {
		t.Fatal(err)
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return imageOf(compressor, stream.Bytes(), len(content))
}

// imageOf builds such an image from the compressor's output. Its strings have "p" at offset 3, "A" at 5 and "txt" at 7.
func imageOf(compressor string, compressed []byte, size int) []byte {
	order := binary.NativeEndian
	entry := order.AppendUint32(nil, compressedMagic)
	entry = order.AppendUint64(entry, uint64(len(compressed)))
	entry = order.AppendUint64(entry, uint64(size))
	entry = order.AppendUint32(entry, 11)
	entry = slices.Concat(entry, []byte{0, 0, 0, 0, 1}, compressed)

	names := []byte("\x00m\x00p\x00A\x00txt\x00" + compressor + "\x00(L;[L;)V\x00")
	locations := []byte{
		attrModule << 3, 1, attrParent << 3, 3, attrBase << 3, 5, attrExtension << 3, 7,
		attrCompressedSize << 3, byte(len(entry)), attrSize << 3, byte(size), attrEnd,
	}
	var index []byte
	const redirectToSlot0 = 1<<32 - 1
	for _, word := range []int{imageMagic, imageVersion, 0, 1, 1, len(locations), len(names), redirectToSlot0, 0} {
		index = order.AppendUint32(index, uint32(word))
	}
	return slices.Concat(index, locations, names, entry)
}

func TestEveryEntryIsFound(t *testing.T) {
	img := openInstalled(t)
	count := 0
	for module, path := range img.Entries() {
		count++
		content, ok, err := img.Find(module, path)
		if !ok || err != nil {
			t.Fatalf("Find(%q, %q) = %v, %v", module, path, ok, err)
		}
		if strings.HasPrefix(path, "java/lang/") && strings.HasSuffix(path, ".class") &&
			!bytes.HasPrefix(content, []byte("\xCA\xFE\xBA\xBE")) {
			t.Fatalf("%s is not a class file", path)
		}
		if _, ok, _ := img.Find(module, path+"x"); ok {
			t.Fatalf("found %sx", path)
		}
	}
	if count < 5000 {
		t.Errorf("only %d entries", count)
	}
}

func TestContentOutlastsRelease(t *testing.T) {
	img := openInstalled(t)
	data, found, err := img.Find("java.base", "java/lang/Object.class")
	if !found || err != nil {
		t.Fatal(found, err)
	}
	want := bytes.Clone(data)
	img.Release()
	if !bytes.Equal(data, want) {
		t.Error("the entry differs after Release")
	}
}

func TestFindMisses(t *testing.T) {
	img := openInstalled(t)
	for _, name := range [][2]string{
		{"java.sql", "java/lang/Object.class"}, {"java.base", "java/lang/Object"},
		{"java.base", ""}, {"", ""}, {"packages", "java.lang"}, {"modules", "java.base"},
	} {
		if _, ok, err := img.Find(name[0], name[1]); ok || err != nil {
			t.Errorf("Find(%q) = %v, %v", name, ok, err)
		}
	}
}

func TestFindDoesNotAllocate(t *testing.T) {
	img := openInstalled(t)
	allocations := testing.AllocsPerRun(10, func() {
		if _, ok, _ := img.Find("java.base", "java/util/concurrent/atomic/AtomicReferenceFieldUpdater.class"); !ok {
			t.Fatal("not found")
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestModuleOf(t *testing.T) {
	img := openInstalled(t)
	for pkg, want := range map[string]string{
		"java/lang": "java.base", "java/util": "java.base", "java/util/logging": "java.logging",
		"java": "", "java.lang": "", "no/such": "", "": "",
	} {
		if got, ok := img.ModuleOf(pkg); got != want || ok != (want != "") {
			t.Errorf("ModuleOf(%q) = %q, %v; want %q", pkg, got, ok, want)
		}
	}
}

func TestOpenRejects(t *testing.T) {
	whole := openInstalled(t)
	indexSize := len(whole.Bytes()) - len(whole.resources)
	swapped, newer := slices.Clone(whole.Bytes()[:headerSize]), slices.Clone(whole.Bytes()[:headerSize])
	slices.Reverse(swapped[:4])
	binary.NativeEndian.PutUint32(newer[4:], 2<<16)
	for path, want := range map[string]string{
		filepath.Join(t.TempDir(), "absent"): "no such file",
		t.TempDir():                          "not a regular file",
		writeFile(t, nil):                    "only 0 bytes",
		writeFile(t, make([]byte, 100)):      "not a JDK image",
		writeFile(t, swapped):                "other byte order",
		writeFile(t, newer):                  "format 2.0",

		writeFile(t, whole.Bytes()[:indexSize-1]):    "truncated",
		writeFile(t, whole.Bytes()[:indexSize+5000]): "truncated",
	} {
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestCompressedEntries(t *testing.T) {
	want := strings.Repeat("abc", 50)
	got, ok, err := open(t, writeFile(t, compressedImage(t, "zip", want))).Find("m", "p/A.txt")
	if string(got) != want || !ok || err != nil {
		t.Errorf("Find = %q, %v, %v", got, ok, err)
	}
	_, _, err = open(t, writeFile(t, compressedImage(t, "lz4", want))).Find("m", "p/A.txt")
	if err == nil || !strings.Contains(err.Error(), "--compress") {
		t.Errorf("unsupported compression gave %v", err)
	}
}

// sharedStrings returns a class whose constants are in each of compact-cp's forms, and what it stands for.
func sharedStrings() (compact, class string) {
	const start, long, plain, end = "\xCA\xFE\xBA\xBE\x00\x00\x00\x3D\x00\x07", "\x0512345678", "\x01\x00\x02hi", "rest"
	return start + long + plain + "\x17\xC0\x07" + "\x17\x00\x00\x00\x05" + "\x19\xB6\xA6\xA3\xE0\x00\x05\xA0\xA7" + end,
		start + long + plain + "\x01\x00\x03txt" + "\x01\x00\x01A" + "\x01\x00\x0E(Lp/A;[Ltxt;)V" + end
}

func TestSharedStrings(t *testing.T) {
	compact, want := sharedStrings()
	for length := range len(compact) + 1 {
		got, _, err := open(t, writeFile(t, imageOf("compact-cp", []byte(compact[:length]), len(want)))).Find("m", "p/A.txt")
		if whole := length == len(compact); whole && string(got) != want || whole != (err == nil) {
			t.Errorf("%d of %d bytes gave %q, %v", length, len(compact), got, err)
		}
	}
}

func TestDamageNeverGivesWrongContent(t *testing.T) {
	want := strings.Repeat("abc", 50)
	intact := compressedImage(t, "zip", want)
	for offset := range intact {
		for _, flip := range []byte{0x01, 0x08, 0x80, 0xFF} {
			img := &Image{mapping: slices.Clone(intact)}
			img.mapping[offset] ^= flip
			if img.splitSections() != nil {
				continue
			}
			if got, ok, _ := img.Find("m", "p/A.txt"); ok && string(got) != want {
				t.Errorf("flipping %#x at %d gave %q", flip, offset, got)
			}
		}
	}
}

func TestClosedImageIsEmpty(t *testing.T) {
	img := openInstalled(t)
	if err := img.Close(); err != nil {
		t.Fatal(err)
	}
	if _, ok, _ := img.Find("java.base", "java/lang/Object.class"); ok {
		t.Error("found a class after Close")
	}
}
