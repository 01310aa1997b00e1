package e2e

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const modulePath = "github.com/fastjvm/fastjvm"

// layers are the rows of the table of packages, from the top. Each has patterns such as "heap" or "internal/rt/...".
type layers [][]string

func readLayers(t *testing.T, module fs.FS) (rows layers) {
	page, err := fs.ReadFile(module, "docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## Packages\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, row := range regexp.MustCompile("(?m)^\\| (`[^|]+`) \\|").FindAllStringSubmatch(section, -1) {
		rows = append(rows, strings.Split(strings.ReplaceAll(row[1], "`", ""), ", "))
	}
	return rows
}

// rowOf returns -1 for a package that is not listed. A row that names a package wins over a pattern that covers it.
func (rows layers) rowOf(pkg string) int {
	if exact := slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, pkg) }); exact >= 0 {
		return exact
	}
	covers := func(pattern string) bool {
		top, isTree := strings.CutSuffix(pattern, "...")
		return isTree && strings.HasPrefix(pkg+"/", top)
	}
	return slices.IndexFunc(rows, func(row []string) bool { return slices.ContainsFunc(row, covers) })
}

func isIgnoredByGo(folder string) bool { return strings.HasPrefix(folder, ".") || folder == "testdata" }

// readImports gives, for each package, those of this module that it imports on any processor. Tests do not count.
func readImports(t *testing.T, module fs.FS) map[string][]string {
	imports := map[string][]string{}
	err := fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && isIgnoredByGo(entry.Name()) {
			return fs.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		source, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		all := imports[path.Dir(name)]
		for _, spec := range file.Imports {
			if inner, isOurs := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`)+"/", modulePath+"/"); isOurs {
				all = append(all, path.Clean(inner))
			}
		}
		slices.Sort(all)
		imports[path.Dir(name)] = slices.Compact(all)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func TestImportsPointDownTheListOfPackages(t *testing.T) {
	module := os.DirFS("..")
	rows, imports := readLayers(t, module), readImports(t, module)
	if len(imports["."]) == 0 {
		t.Fatalf("found no imports of %s in the root package", modulePath)
	}
	for pkg, imported := range imports {
		row := rows.rowOf(pkg)
		if row < 0 {
			t.Errorf("%s is missing from the table in docs/architecture.md", pkg)
		}
		for _, other := range imported {
			if above := rows.rowOf(other); above >= 0 && above < row {
				t.Errorf("%s imports %s, which is above it in docs/architecture.md", pkg, other)
			}
		}
	}
}
