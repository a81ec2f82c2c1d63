use super::*;
use crate::error::Error;

fn load(files: &[(&str, &str)]) -> Result<Arc<Corpus>, Error> {
    Corpus::load(Workspace::in_memory(files.iter().map(|(path, text)| (path.to_string(), text.to_string())))?)
}

fn docnames(files: &[(&str, &str)]) -> Vec<Vec<String>> {
    let names = |project: &Project| project.documents.iter().map(|it| it.docname.clone()).collect();
    load(files).unwrap().projects.iter().map(names).collect()
}

#[test]
fn each_sphinx_project_and_the_rest_are_apart() {
    let paths = ["a/conf.py", "a/index.rst", "b/conf.py", "b/source/index.rst", "b/source/x/y.rst", "README.rst"];
    assert_eq!(docnames(&paths.map(|path| (path, ""))), [vec!["index"], vec!["index", "x/y"], vec!["README"]]);
}

#[test]
fn suffixes_and_patterns_choose_the_documents() {
    let conf = "source_suffix = ['.txt', '.rst']\ninclude_patterns = ['*', 'in/**']\nexclude_patterns = ['in/no']\n\
                templates_path = ['in/t']\nif draft:\n    exclude_patterns.append('b.txt')";
    let paths = ["index.rst", "b.txt", "c.RST", "out/d.rst", "in/e.rst", "in/no/f.rst", "in/t/g.rst", "in/.#h.rst"];
    let files: Vec<_> = paths.iter().map(|path| (*path, "")).chain([("conf.py", conf)]).collect();
    assert_eq!(docnames(&files), [["b", "in/e", "index"]]);
}

#[test]
fn documents_are_in_the_order_of_their_names_not_their_paths() {
    assert_eq!(docnames(&[("conf.py", ""), ("a-b.rst", ""), ("a.rst", "")]), [["a", "a-b"]]);
}

#[test]
fn a_stated_source_folder_may_lie_anywhere() {
    let settings = ("creqlint.toml", "[[sphinx]]\nconf = 'tools/conf.py'\nsource = 'manual'");
    assert_eq!(docnames(&[settings, ("tools/conf.py", ""), ("manual/a.rst", "")]), [["a"]]);
    let error = load(&[settings, ("tools/conf.py", ""), ("a.rst", "")]).unwrap_err();
    assert_eq!(error.to_string(), "creqlint.toml:3:10: the project has no folder manual");
}

#[test]
fn what_we_exclude_stays_known_inside_a_sphinx_project() {
    let settings = ("creqlint.toml", "exclude = ['old', 'vendor']");
    let paths = ["docs/conf.py", "docs/old/a.rst", "docs/index.rst", "old/b.rst", "vendor/conf.py", "vendor/index.rst"];
    let files: Vec<_> = paths.iter().map(|path| (*path, "")).chain([settings]).collect();
    assert_eq!(docnames(&files), [["index", "old/a"]]);
    assert!(!load(&files).unwrap().workspace.is_selected("docs/old/a.rst"));
}

#[test]
fn markdown_of_another_dialect_gets_a_note() {
    let files = [("conf.py", "extensions = ['recommonmark']"), ("index.rst", ""), ("a.md", ""), ("b.md", "")];
    assert!(load(&files).unwrap().notes[0].message.ends_with("are not read: a.md and 1 more."));
    assert!(load(&[("conf.py", ""), ("index.rst", ""), ("a.md", "")]).unwrap().notes.is_empty());
}

#[test]
fn needs_in_docstrings_get_a_note_where_autodoc_is_used() {
    let notes = |index| {
        let code = ("pump.py", "'''\n.. req:: Stop\n   :id: REQ_STOP\n'''");
        load(&[("conf.py", "extensions = ['sphinx_needs']"), ("index.rst", index), code]).unwrap().notes.clone()
    };
    assert!(notes(".. automodule:: pump")[0].message.ends_with("are not read: pump.py."));
    assert!(notes("Text").is_empty());
}

#[test]
fn no_document_is_an_error() {
    assert!(matches!(load(&[("conf.py", ""), ("a.py", "")]), Err(Error::NoDocuments(_))));
}
