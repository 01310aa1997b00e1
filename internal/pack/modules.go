package pack

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

// The modules that an application needs are those of the classes that its files name, be it in code, in a string or as a service.

// providers has the modules that nothing names, and yet change what the library does. Each is needed if a
// name or a descriptor starts with one of its words. A locale or a charset may come from the user, so those are generous.
var providers = map[string]string{
	"jdk.localedata": `java/util/Locale java/text/ java/time/format/ java/time/temporal/WeekFields java/util/Formatter java/util/Scanner
		java/util/Calendar java/util/GregorianCalendar java/util/Currency java/util/TimeZone java/util/logging/ printf formatted
		(Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/String; (Ljava/lang/String;[Ljava/lang/Object;)Ljava/io/Print`,
	"jdk.charsets": `java/nio/charset/Charset java/io/UnsupportedEncodingException ([BLjava/lang/String;)V
		(Ljava/lang/String;)[B javax/xml/`,
	"jdk.crypto.ec": `javax/net/ javax/crypto/ java/security/Key java/security/Signature java/security/cert/
		java/net/URL java/net/http/`,
	"jdk.zipfs":         `java/nio/file/FileSystems java/nio/file/spi/`,
	"jdk.random":        `java/util/random/`,
	"jdk.management":    `java/lang/management/ javax/management/`,
	"jdk.naming.dns":    `javax/naming/`,
	"jdk.naming.rmi":    `javax/management/remote/`,
	"jdk.security.auth": `javax/security/auth/login/`,
	"jdk.compiler":      `javax/tools/ToolProvider`,
}

// maxJarNesting lets a jar of jars be searched, as Spring Boot makes them.
const maxJarNesting = 1

// A search collects modules.
type search struct {
	image *jimage.Image
	found map[string]bool
	// seen has the texts that have been looked at.
	seen map[string]bool
	// wanted has the words of providers, and their modules.
	wanted [][2]string
	// libraries are the C libraries that were met.
	libraries []string
}

func (p *packer) chooseModules() ([]string, error) {
	image, err := boot.OpenImage(p.home)
	if err != nil {
		return nil, err
	}
	defer func() { _ = image.Close() }() // it was only read
	has := func(module string) bool {
		_, found, _ := image.Find(module, "module-info.class")
		return found
	}
	if !has("jdk.jlink") {
		return nil, fmt.Errorf("the runtime in %s has no module jdk.jlink; choose a full JDK with --java-home", p.home.Home)
	}
	s := &search{image: image, found: map[string]bool{}, seen: map[string]bool{}}
	for module, words := range providers {
		for word := range strings.FieldsSeq(words) {
			s.wanted = append(s.wanted, [2]string{word, module})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if err := s.inFile(p.files[name]); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", p.files[name], err)
		}
	}
	if len(s.libraries) > 0 && boot.LinkC == nil {
		p.say("Cannot be loaded by this static build: the application's C libraries, such as %q.", s.libraries[0])
	}
	modules := p.Modules
	if len(modules) == 0 {
		modules = slices.DeleteFunc(slices.Collect(maps.Keys(s.found)), func(module string) bool { return !has(module) })
	}
	modules = slices.Concat(modules, p.AddModules, []string{"java.base"})
	if i := slices.IndexFunc(modules, func(module string) bool { return !has(module) }); i >= 0 {
		return nil, fmt.Errorf("the JDK in %s has no module %q", p.home.Home, modules[i])
	}
	slices.Sort(modules)
	return slices.Compact(modules), nil
}

func (s *search) inFile(source string) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if jar, err := zip.NewReader(file, info.Size()); err == nil {
		return s.inJar(jar, 0)
	}
	return s.inContent(source, file, 0)
}

func (s *search) inJar(jar *zip.Reader, nesting int) error {
	for _, entry := range jar.File {
		content, err := entry.Open()
		if err == nil {
			err = s.inContent(entry.Name, content, nesting)
		}
		if err != nil {
			return fmt.Errorf("%q: %w", entry.Name, err)
		}
	}
	return nil
}

func (s *search) inContent(name string, content io.Reader, nesting int) error {
	switch extension := path.Ext(name); {
	case extension == ".so":
		s.libraries = append(s.libraries, name)
	case extension == ".class":
		data, err := classfile.ReadAll(content)
		s.inClass(data)
		return err
	case extension == ".jar" && nesting < maxJarNesting:
		const largestNestedJar = 1 << 30
		data, err := io.ReadAll(io.LimitReader(content, largestNestedJar))
		if jar, notOne := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil && notOne == nil {
			return s.inJar(jar, nesting+1)
		}
		return err
	case strings.HasSuffix(path.Dir(name), "META-INF/services"):
		s.inText(path.Base(name))
	}
	return nil
}

// inClass leaves a damaged class for its loader to report.
func (s *search) inClass(data []byte) {
	file, err := classfile.Parse(data)
	for i := 1; err == nil && i < file.Pool.Len(); i++ {
		if file.Pool.Tag(uint16(i)) == classfile.TagUTF8 {
			s.inText(file.Pool.UTF8(uint16(i)))
		}
	}
}

func (s *search) inText(text string) {
	if s.seen[text] {
		return
	}
	s.seen[strings.Clone(text)] = true
	s.noteProviders(text)
	endsName := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._$", r)
	}
	for word := range strings.FieldsFuncSeq(text, endsName) {
		// In a descriptor, the letters of primitives and an L come before a class's name. The JDK's packages are in lower case.
		class := strings.ReplaceAll(strings.TrimLeft(word, "BCDFIJSZL"), ".", "/")
		if module, ok := s.image.ModuleOf(path.Dir(class)); ok {
			if _, exists, _ := s.image.Find(module, class+".class"); exists {
				s.found[module] = true
				s.noteProviders(class)
			}
		}
	}
}

func (s *search) noteProviders(text string) {
	for _, wanted := range s.wanted {
		word, module := wanted[0], wanted[1]
		if strings.HasPrefix(text, word) {
			s.found[module] = true
		}
	}
}
