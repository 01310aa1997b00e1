package e2e

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// headerOf returns the init statement of an if or a switch, if it has one, and the conditions or cases that follow it.
func headerOf(node ast.Node) (init ast.Stmt, tests []ast.Node) {
	switch s := node.(type) {
	case *ast.IfStmt:
		for branch := s; branch != nil; branch, _ = branch.Else.(*ast.IfStmt) {
			tests = append(tests, branch.Cond)
		}
		return s.Init, tests
	case *ast.SwitchStmt:
		if s.Tag != nil {
			tests = append(tests, s.Tag)
		}
		for _, clause := range s.Body.List {
			for _, test := range clause.(*ast.CaseClause).List {
				tests = append(tests, test)
			}
		}
		return s.Init, tests
	case *ast.TypeSwitchStmt:
		return s.Init, []ast.Node{s.Assign}
	}
	return nil, nil
}

// doesUnrelatedWork reports whether node has a header that does more than set what it tests.
// Of several results of one expression, as in "value, ok := m[key]", one must be tested.
func doesUnrelatedWork(node ast.Node) bool {
	init, tests := headerOf(node)
	if init == nil {
		return false
	}
	assignment, ok := init.(*ast.AssignStmt)
	if !ok || assignment.Tok != token.DEFINE && assignment.Tok != token.ASSIGN {
		return true
	}
	read := map[string]bool{}
	for _, test := range tests {
		for part := range ast.Preorder(test) {
			if expression, ok := part.(ast.Expr); ok {
				read[types.ExprString(expression)] = true
			}
		}
	}
	named := slices.DeleteFunc(slices.Clone(assignment.Lhs), func(e ast.Expr) bool { return types.ExprString(e) == "_" })
	untested := slices.DeleteFunc(slices.Clone(named), func(e ast.Expr) bool { return read[types.ExprString(e)] })
	if len(assignment.Rhs) == 1 {
		return len(untested) == len(named)
	}
	return len(untested) > 0
}

func TestUnrelatedWorkIsRecognised(t *testing.T) {
	for statement, want := range map[string]bool{
		"if v, ok := m[k]; ok {}":            false,
		"if s.x = f(); s.x > 0 {}":           false,
		"if x := f(); a {} else if x {}":     false,
		"switch x := f(); { case x > 0: }":   false,
		"switch x := f(); x.(type) {}":       false,
		"if f(); ok {}":                      true,
		"if s.x = f(); s.y > 0 {}":           true,
		"if x, y := f(), g(); x {}":          true,
		"if n += 2; n > 0 {}":                true,
		"switch x := f(); y { case 1: x() }": true,
	} {
		function, err := parser.ParseExpr("func() {" + statement + "}")
		if err != nil {
			t.Fatal(err)
		}
		if got := doesUnrelatedWork(function.(*ast.FuncLit).Body.List[0]); got != want {
			t.Errorf("%s: got %v, want %v", statement, got, want)
		}
	}
}

func TestHeadersSetOnlyWhatTheyTest(t *testing.T) {
	const root = ".."
	files := token.NewFileSet()
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != root && isIgnoredByGo(entry.Name()) {
			return fs.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_gen.go") {
			return nil
		}
		file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if doesUnrelatedWork(node) {
				t.Errorf("%v: the header does more than set what it tests; give that work its own line", files.Position(node.Pos()))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
