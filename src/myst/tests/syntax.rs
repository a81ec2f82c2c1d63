use super::*;

#[track_caller]
fn assert_outlines(cases: &[(&str, &str)]) {
    let actual: Vec<_> = cases.iter().map(|(text, _)| outline(&parsed(text), Tree::ROOT)).collect();
    let wrong: Vec<_> = cases.iter().zip(&actual).filter(|((_, expected), actual)| expected != actual).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn blocks_of_myst_end_a_paragraph_and_nest_in_those_of_commonmark() {
    assert_outlines(&[
        ("a\n% b\n(c)=\n+++\nd", "p('a') comment'b' target:c'' comment'' p('d')"),
        ("a\n:::{note}\nb\n:::\nc", "p('a') directive:note(p('b')) p('c')"),
        ("- :::{note} a\n  b\n  :::\n- c", "bullet_list(list_item:-(directive:note(p('a\nb'))) list_item:-(p('c')))"),
        ("> :::box\n> a\n> :::", "block_quote(directive:container(p('a')))"),
        (
            "a\n~ b\n\n:c: d\n\n      e",
            "definition_list(definition(term('a') p('b'))) field_list(field:c(p('d') p('e')))",
        ),
        (":name: a\n\n    b\n\n        c", "field_list(field:name(p('a') p('b') literal_block'c'))"),
        (":a long name: a\n\n              b", "field_list(field:a long name(p('a') p('b')))"),
        (":name: a\n\n    > b", "field_list(field:name(p('a') block_quote(p('b'))))"),
        ("{% if a %}\n<!-- b -->\n{% endif %}", "comment'b'"),
        ("    % a\n    :::", "literal_block'% a\n:::'"),
        (
            "```{glossary}\na\nb\n  c\n```",
            "directive:glossary(definition_list(definition(term('a') term('b') p('c'))))",
        ),
    ]);
}

#[test]
fn only_a_fence_of_its_own_kind_closes_a_fence() {
    assert_outlines(&[
        (":::{note}\n~~~\na\n~~~\n:::\nb", "directive:note(literal_block'a') p('b')"),
        ("~~~\n:::\n~~~\nb", "literal_block':::' p('b')"),
        ("<!--\n~~~\n-->\n:::{note}\n~~~\na\n~~~\n:::", "comment'~~~' directive:note(literal_block'a')"),
        ("> ~~~\n\n:::{note}\na\n:::", "block_quote(literal_block'') directive:note(p('a'))"),
    ]);
}

#[test]
fn options_are_a_cut_down_yaml_in_either_style() {
    assert_outlines(&[
        ("```{req} a\n:id: b\n:hide:\nc\n```", "need:req(argument'a' option:id'b' option:hide'' p('c'))"),
        ("```{req}\n:a: b: c\n:  d\n:e: \"f\\tg\"\n```", "need:req(option:a'b: c d' option:e'f\tg')"),
        ("```{req}\n---\n  a: >-\n    b\n    c\n  d: 'e''s'\n---\n```", "need:req(option:a'b c' option:d'e's')"),
        ("```{req}\n{% if x %}\n:a: b\n{% endif %}\n:c: d\n```", "need:req(option:a'b' option:c'd')"),
        ("```{req}\n:a: b\n:c:d\n```", "need:req(problem:unreadable_options'c:d')"),
        ("```{req}\n:a: #b\n:  c\n```", "need:req(option:a'c' problem:comment_in_value'#b')"),
        ("```{req}\n:a: b\n:a: c\n```", "need:req(option:a'c' problem:replaced_option'a')"),
    ]);
}

#[test]
fn inline_markup_is_flat() {
    assert_outlines(&[
        ("{ref}`a <b>` `c` \\{d}`e`", "p(role:ref'a <b>' ' ' literal'c' ' \\{d}' literal'e')"),
        ("**a `b`** [c](d.md) [e](https://f)", "p(strong'a ' literal'b' ' ' hyperlink:d.md'c' ' ' hyperlink'e')"),
        ("[`a`](#b)![c](d)", "p(hyperlink:#b'' literal'a' image'c')"),
        ("{{ __a__ }}[^b][c]{#d}", "p(substitution_reference:__a__'__a__' footnote_reference:b'b' '[c]' target:d'')"),
        ("> a {need}`b\n> c` d", "block_quote(p('a ' role:need'b\nc' ' d'))"),
    ]);
}

#[test]
fn spans_are_those_of_the_file_as_saved() {
    let tree =
        parsed("-\t> ```{req} Größe\r\n\t> :links: A,\r\n\t> :  B\r\n\t>\r\n\t> a\r\n\t> {need}`C`\r\n\t> ```\r\n");
    let written = |kind| tree.of_kind(kind).map(|id| tree.place(id).text().to_owned()).collect::<Vec<_>>();
    assert_eq!(needs(&tree), ["index.md:1:5 Größe"]);
    assert_eq!(written(NodeKind::Option), [":links: A,\r\n\t> :  B"]);
    assert_eq!(written(NodeKind::Role), ["{need}`C`"]);
}

#[test]
fn needs_come_from_includes_substitutions_and_restructured_text() {
    let index = "```{include} a.md\n```\n\n{{ b }}\n\n```{eval-rst}\n.. req:: C\n```\n";
    let given = json!({"enable_extensions": ["substitution"], "substitutions": {"b": "```{req} B\n```"}});
    let tree = parse_files(&[("index.md", index), ("a.md", "---\na: b\n---\n```{req} A\n```\n")], &given);
    assert_eq!(needs(&tree), ["a.md:4:1 A", "index.md:4:1 B", "index.md:7:1 C"]);
}

#[test]
fn settings_change_what_is_read() {
    let count = |text, given: Value| needs(&parse_files(&[("index.md", text)], &given)).len();
    assert_eq!(count(":::{req} A\n:::", json!({})), 0);
    assert_eq!(count("---\nmyst:\n  enable_extensions: [colon_fence]\n---\n:::{req} A\n:::", json!({})), 1);
    assert_eq!(count("```req A\n```", json!({"fence_as_directive": ["req"]})), 1);
    assert_eq!(count("```{req} A\n```", json!({"commonmark_only": true})), 0);
    let admonition = "<div class=\"admonition\">\n```{req} A\n```\n</div>";
    assert_eq!(count(admonition, json!({"enable_extensions": ["html_admonition"]})), 1);
    assert_eq!(count("    ```{req} A\n    ```", json!({"disable_syntax": ["code"]})), 1);

    let exact = json!({"enable_extensions": ["colon_fence"], "colon_fence_exact_match": true});
    let tree = parse_files(&[("index.md", ":::{note}\n::::{tip}\na\n::::\nb\n:::")], &exact);
    assert_eq!(outline(&tree, Tree::ROOT), "directive:note(directive:tip(p('a')) p('b'))");
}
