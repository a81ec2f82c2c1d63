// The judge for Go, by go/ast.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"regexp"
	"strconv"
)

var errorName = regexp.MustCompile(`^(Err[A-Z]\w*|E[A-Z]+|[A-Z]\w*Error)$`)

func name(node ast.Node) string {
	switch it := node.(type) {
	case *ast.Ident:
		return it.Name
	case *ast.SelectorExpr:
		return it.Sel.Name
	}
	return ""
}

func errorOf(node ast.Node) string {
	switch it := node.(type) {
	case *ast.UnaryExpr:
		return errorOf(it.X)
	case *ast.CompositeLit:
		return name(it.Type)
	}
	return name(node)
}

func judge(path string) (map[string][]any, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, 0)
	if err != nil {
		return nil, err
	}
	truth := map[string][]any{}
	add := func(key string, value any) { truth[key] = append(truth[key], value) }
	compare := func(field ast.Node, operator string, other ast.Node) {
		if literal, ok := other.(*ast.BasicLit); ok && literal.Kind == token.STRING && name(field) != "" {
			value, _ := strconv.Unquote(literal.Value)
			add("compares", []string{name(field), operator, value})
		}
	}
	doubt := func(node ast.Node) {
		ast.Inspect(node, func(inner ast.Node) bool { add("doubtful", name(inner)); return true })
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch it := node.(type) {
		case *ast.Ident:
			add("words", it.Name)
		case *ast.FuncDecl:
			add("functions", []any{it.Name.Name, files.PositionFor(it.Pos(), false).Line})
		case *ast.TypeSpec:
			add("types", it.Name.Name)
		case *ast.CallExpr:
			add("calls", name(it.Fun))
			if name(it.Fun) == "panic" {
				doubt(it)
			}
		case *ast.AssignStmt:
			doubt(it)
		case *ast.ReturnStmt:
			doubt(it)
			if count := len(it.Results); count > 0 && errorName.MatchString(errorOf(it.Results[count-1])) {
				add("raises", errorOf(it.Results[count-1]))
			}
		case *ast.BinaryExpr:
			if it.Op == token.EQL || it.Op == token.NEQ {
				compare(it.X, it.Op.String(), it.Y)
				compare(it.Y, it.Op.String(), it.X)
			}
		case *ast.SwitchStmt:
			for _, clause := range it.Body.List {
				for _, value := range clause.(*ast.CaseClause).List {
					compare(it.Tag, "==", value)
				}
			}
		}
		return true
	})
	return truth, nil
}

func main() {
	for _, path := range os.Args[1:] {
		if truth, err := judge(path); err == nil {
			line := map[string]any{"path": path}
			for key, values := range truth {
				line[key] = values
			}
			json.NewEncoder(os.Stdout).Encode(line)
		}
	}
}
