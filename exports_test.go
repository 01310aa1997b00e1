package fastjvm_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite testdata/exports.txt")

// TestExports pins the API, so that no name comes, goes or changes its type unnoticed.
func TestExports(t *testing.T) {
	const pinned = "testdata/exports.txt"
	got := exports(t)
	if *update {
		is(t, nil)(nil, os.WriteFile(pinned, []byte(strings.Join(got, "\n")+"\n"), 0o644))
	}
	want := strings.Split(strings.TrimSpace(string(must(os.ReadFile(pinned)))), "\n")
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("gone, which breaks programs: %s", line)
		}
	}
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("new, so document it and run go test -run TestExports . -update: %s", line)
		}
	}
}

// exports returns a line for each exported name, method and field of the package.
func exports(t *testing.T) (lines []string) {
	for _, name := range must(filepath.Glob("*.go")) {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.FileExports(file)
		for _, declaration := range file.Decls {
			switch d := declaration.(type) {
			case *ast.FuncDecl:
				lines = append(lines, describeFunc(d)...)
			case *ast.GenDecl:
				for _, spec := range d.Specs {
					lines = append(lines, describeSpec(d.Tok, spec)...)
				}
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func describeFunc(f *ast.FuncDecl) []string {
	name := f.Name.Name
	if f.Recv != nil {
		receiver := types.ExprString(f.Recv.List[0].Type)
		if !token.IsExported(strings.TrimPrefix(receiver, "*")) {
			return nil
		}
		name = "(" + receiver + ")." + name
	}
	return []string{"func " + name + strings.TrimPrefix(types.ExprString(f.Type), "func")}
}

func describeSpec(keyword token.Token, spec ast.Spec) (lines []string) {
	switch s := spec.(type) {
	case *ast.ValueSpec:
		for _, name := range s.Names {
			lines = append(lines, fmt.Sprint(keyword, " ", name))
		}
	case *ast.TypeSpec:
		structure, isStruct := s.Type.(*ast.StructType)
		if !isStruct {
			return []string{fmt.Sprintf("type %s %s", s.Name, types.ExprString(s.Type))}
		}
		lines = append(lines, fmt.Sprintf("type %s struct", s.Name))
		for _, field := range structure.Fields.List {
			for _, name := range field.Names {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", s.Name, name, types.ExprString(field.Type)))
			}
		}
	}
	return lines
}
