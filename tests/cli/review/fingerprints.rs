//! What is no change of code, and what is, in each language.

use crate::support::Project;

/// A file's extension, the code of `f` at the review, and its code later.
type Edit = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const HARMLESS: &[Edit] = &[
    ("py", "def f(a):\n    n = a + 1\n    return g(n, k='x')\n", "def f(a):\n\t\"\"\"Doc.\"\"\"\n\tsize = (\n\t\ta + 1\n\t)  # why\n\treturn g(\n\t\tsize,\n\t\tk=\"x\",\n\t)\n"),
    ("py", "def f(a):\n    for i in a:\n        if i: raise E(f'bad {i} here')\n", "def f(a):\r\n    for item in a:\r\n        if item:\r\n            raise E(f'bad {item}' f' here')\r\n"),
    ("py", "def f(a):\n    n = 0xFF\n    g(n=n)\n", "\u{feff}def g(n): pass\n\ndef f(a):\n    m = \\\n        0xff\n    g(n=m)\n"),
    ("rs", "fn f(len: u8) -> S { match len { 0 => a(), n => S { len, n } } }", "/// Doc.\nfn f(size: u8) -> S {\n    match size {\n        0 => {\n            a()\n        }\n        other => S { len: size, n: other, },\n    }\n}\n"),
    ("rs", "fn f(v: V) { for x in v { g(|y| x + y, \"{x}\"); } }", "fn f(v: V) { for item in v { g(|z| { item + z }, \"{item}\",); } }"),
    ("c", "int f(int a) { if (a) return g(\"ab\"); return 0; }", "int f(int a);\nint\nf(int count)\n{\n  /* why */\n  if (count) {\n    return g(\"a\"\n \"b\");\n  }\n  return 0;\n}\n"),
    ("cpp", "int f(V v) { for (auto x : v) use(x); }\nint f(int a) { return a; }", "int f(int b) { return b; }\nint f(V v) { for (auto item : v) { use(item); } }"),
    ("cpp", "const int N = 2 * K;\nint f() { int n = N; return n; }", "const int N = K * 2;\nint f() { int n{N}; return n; }"),
    ("py", "def f(a):\n    return u'a', a\n", "def f(a):\n    return (\n        'a',\n        a,\n    )\n"),
    ("rs", "fn f<T>(t: T) -> u8 where T: A { if t.a() { return 1 } 2 }", "fn f<T>(t: T) -> u8\nwhere\n    T: A,\n{\n    if t.a() {\n        return 1;\n    }\n    2\n}"),
    ("js", "function f() { return { 'a': 1 } }", "function f() { return { a: 1 }; }"),
    ("py", "class A(B):\n    X = 1\n    def f(self): pass\n    def g(self): pass\n", "class A(\n    B,\n):\n    def g(self): pass\n    def f(self): pass\n    X = 1\n"),
    ("go", "package p\nfunc f(a []int) S { for _, x := range a { g(x) }; return S{a: a} }", "package p\nfunc f(all []int) S {\n\tfor _, item := range all {\n\t\tg(item)\n\t}\n\treturn S{\n\t\ta: all,\n\t}\n}\n"),
    ("java", "class A { void f(int[] a) { for (int x : a) g(x, \"ab\"); } }", "class A {\n  /** Doc. */\n  void f(int[] all) {\n    for (int item : all) {\n      g(item, \"a\"\n + \"b\");\n    }\n  }\n}"),
    ("ts", "export const f = (a: L) => { const n = a.map(x => x.n); return { n, k: 'a' } }", "export const f = (list: L) => {\n  const sizes = list.map((it) => it.n);\n  return (\n    { n: sizes, k: \"a\", }\n  );\n};\n"),
];

#[rustfmt::skip]
const REAL: &[Edit] = &[
    ("py", "def f(a):\n    if a:\n        g()\n        h()\n", "def f(a):\n    if a:\n        g()\n    h()\n"),
    ("py", "def f():\n    a = g()\n    b = h()\n    return a - b\n", "def f():\n    a = g()\n    b = h()\n    return b - a\n"),
    ("py", "def f(timeout):\n    return timeout\n", "def f(limit):\n    return limit\n"),
    ("py", "def f(a):\n    return (a,)\n", "def f(a):\n    return (a)\n"),
    ("py", "def f(a):\n    return (a or b) and c\n", "def f(a):\n    return a or b and c\n"),
    ("py", "def f():\n    return 'a b'\n", "def f():\n    return 'a  b'\n"),
    ("py", "def f():\n    global a\n    a = 1\n", "def f():\n    global b\n    b = 1\n"),
    ("py", "def f():\n    n = 1\n    g(n=n)\n", "def f():\n    m = 1\n    g(m=m)\n"),
    ("rs", "pub fn f() {}", "fn f() {}"),
    ("rs", "fn f(len: u8) -> Span { Span { len } }", "fn f(end: u8) -> Span { Span { end } }"),
    ("c", "void f(int a) { if (a) { g(); h(); } }", "void f(int a) { if (a) g(); h(); }"),
    ("c", "void f(void) { g(); }", "#if 0\nvoid f(void) { g(); }\n#endif\n"),
    ("c", "static const long LIMIT = 5;\nint f(void) { return LIMIT; }", "static const char LIMIT = 5;\nint f(void) { return LIMIT; }"),
    ("c", "enum { A, B };\nint f(void) { return B; }", "enum { A, C, B };\nint f(void) { return B; }"),
    ("cpp", "int f(int a) { return a; }", "int f(int a) { return a; }\nint f(long a) { return 0; }"),
    ("c", "typedef long W;\nW f(void) { return 0; }", "typedef short W;\nW f(void) { return 0; }"),
    ("rs", "enum E { A, B }\nfn f() -> u8 { E::B as u8 }", "enum E { B, A }\nfn f() -> u8 { E::B as u8 }"),
    ("py", "class A(B):\n    def f(self): pass\n", "class A(C):\n    def f(self): pass\n"),
    ("py", "def f(a):\n    return (a,)\n", "def f(a):\n    return a\n"),
    ("go", "package p\nfunc f() { lock(); write() }", "package p\nfunc f() { write(); lock() }"),
    ("java", "class A { int size; void f(int size) { this.size = size; } }", "class A { int size; void f(int rate) { this.rate = rate; } }"),
    ("js", "function f(limit) { return { limit } }", "function f(max) { return { max } }"),
];

/// The numbers of the edits that outdate their need's review. One project holds them all, to keep this quick.
fn flagged(edits: &[Edit]) -> Vec<usize> {
    let path = |number: usize| format!("d{number}/code.{}", edits[number].0);
    let need = |number| format!(".. req:: R\n   :id: REQ_{number}\n   :source_doc: {}::f\n\n", path(number));
    let project = Project::new(&[("index.rst", &String::from_iter((0..edits.len()).map(need)))]);
    edits.iter().enumerate().for_each(|(number, edit)| project.write(path(number), edit.1));
    let project = project.reviewed();
    edits.iter().enumerate().for_each(|(number, edit)| project.write(path(number), edit.2));
    let number = |line: &String| line["REQ_".len()..].split(' ').next().unwrap().parse().unwrap();
    project.outdated().iter().map(number).collect()
}

#[test]
fn comments_layout_locals_and_moves_change_nothing() {
    assert_eq!(flagged(HARMLESS), [0usize; 0]);
}

#[test]
fn small_changes_of_meaning_are_changes() {
    assert_eq!(flagged(REAL), Vec::from_iter(0..REAL.len()));
}
