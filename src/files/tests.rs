use super::*;

fn on_disk(files: &[(&str, &[u8])]) -> (tempfile::TempDir, Files) {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join("root").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let files = Files::on_disk(folder.path().join("root"));
    (folder, files)
}

fn git_in(files: &Files, arguments: &[&str]) {
    let mut git = std::process::Command::new("git");
    git.current_dir(files.absolute("")).env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
    assert!(git.args(arguments).status().unwrap().success());
}

#[test]
fn a_bad_byte_is_shown_where_it_stands() {
    let (_folder, files) = on_disk(&[("a.rst", b"\xef\xbb\xbfone\r\ncaf\xe9\r\n")]);
    let error = files.read("a.rst").unwrap_err();
    assert_eq!(error.to_string(), "line 2 is not valid UTF-8");
    let at = files.place_of_failure("a.rst", &error).start();
    assert_eq!((at.line, at.column), (2, 4));
}

#[test]
fn writing_keeps_the_mark_and_the_encoding() {
    let (_folder, files) = on_disk(&[("mark.rst", b"\xef\xbb\xbfa"), ("latin.rst", b"caf\xe9")]);
    files.write(&files.read("mark.rst").unwrap(), "b").unwrap();
    assert_eq!(files.bytes("mark.rst").unwrap(), b"\xef\xbb\xbfb");
    let latin = files.read_as("latin.rst", Encoding::named("latin_1").unwrap()).unwrap();
    assert!(files.write(&latin, "日本").is_err());
    files.write(&latin, "thé").unwrap();
    assert_eq!(files.bytes("latin.rst").unwrap(), b"th\xe9");
}

#[test]
fn a_file_that_changed_meanwhile_is_not_overwritten() {
    let (_folder, files) = on_disk(&[("a.rst", b"old")]);
    let old = files.read("a.rst").unwrap();
    fs::write(files.absolute("a.rst"), "edited").unwrap();
    assert!(files.write(&old, "fixed").is_err());
    assert_eq!(files.bytes("a.rst").unwrap(), b"edited");
}

#[test]
fn memory_and_disk_list_and_refuse_alike() {
    let paths = ["a.rst", "docs/build/b.rst", "build/c.rst", "setup.py", "env/pyvenv.cfg", "env/d.rst", "_build/e.rst"];
    let (_folder, disk) = on_disk(&paths.map(|path| (path, &b""[..])));
    for files in [disk, Files::in_memory(paths.map(|path| (path.to_owned(), String::new())))] {
        assert_eq!(files.all(), ["a.rst", "docs/build/b.rst", "setup.py"]);
        assert_eq!(files.read("docs").unwrap_err(), ReadError::NotRegular);
        assert_eq!(files.read("a.rst/x").unwrap_err(), ReadError::NotFound);
        assert_eq!(files.read("../absent.rst").unwrap_err(), ReadError::OutsideRoot);
    }
}

#[test]
fn untracked_files_are_absent_and_tracked_ones_are_never_ignored() {
    let (_folder, mut files) = on_disk(&[(".gitignore", b"*.rst"), ("in/a.rst", b""), ("out/b.rst", b"")]);
    git_in(&files, &["init", "-q"]);
    git_in(&files, &["add", "-f", "in/a.rst"]);
    files.show_tracked().unwrap();
    assert_eq!(files.all(), ["in/a.rst"]);
    assert_eq!(files.entry("in"), Ok(Entry::Folder));
    assert_eq!(files.entry("out"), Err(ReadError::NotFound));
    assert_eq!(files.entry("out/b.rst"), Err(ReadError::NotFound));
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_leads_out_of_the_root_only_into_an_allowed_folder() {
        let (_folder, mut files) = on_disk(&[("a.rst", b""), ("../beside/b.rst", b"b")]);
        symlink("../beside", files.absolute("link")).unwrap();
        assert_eq!(files.read("link/b.rst").unwrap_err(), ReadError::OutsideRoot);
        assert_eq!(files.list_through_links("", |_| false).failures, [("link".to_owned(), ReadError::OutsideRoot)]);
        files.allow("../beside");
        assert_eq!(files.read("link/b.rst").unwrap().text, "b");
        assert_eq!(files.all(), ["a.rst", "link/b.rst"]);
    }

    #[test]
    fn a_path_is_found_alike_before_and_after_its_folder_is_listed() {
        let (folder, files) = on_disk(&[("docs/a.rst", b""), ("../outside/b.rst", b"")]);
        std::os::unix::fs::symlink(folder.path().join("outside"), files.absolute("docs/out")).unwrap();
        let paths = ["docs", "docs/a.rst", "docs/no.rst", "no/a.rst", "docs/out/b.rst", "docs/out/no.rst", "../no.rst"];
        let (missing, outside) = (|| Err(ReadError::NotFound), || Err(ReadError::OutsideRoot));
        let expected = [Ok(Entry::Folder), Ok(Entry::File), missing(), missing(), outside(), outside(), outside()];
        assert_eq!(paths.map(|path| files.entry(path)), expected);
        assert_eq!(files.all(), ["docs/a.rst"]);
        assert_eq!(paths.map(|path| files.entry(path)), expected);
    }

    #[test]
    fn loops_end_and_repeat_no_file() {
        let (_folder, files) = on_disk(&[("docs/a.rst", b""), ("shared/b.rst", b"")]);
        for (target, link) in
            [(".", "docs/here"), ("..", "docs/up"), ("../shared", "docs/shared"), ("self", "docs/self")]
        {
            symlink(target, files.absolute(link)).unwrap();
        }
        assert_eq!(files.list_through_links("docs", |_| false).files, ["docs/a.rst", "docs/shared/b.rst"]);
        assert_eq!(files.all(), ["docs/a.rst", "shared/b.rst"]);
    }

    #[test]
    fn writing_keeps_permissions_and_the_link() {
        let (_folder, files) = on_disk(&[("a.rst", b"old")]);
        fs::set_permissions(files.absolute("a.rst"), fs::Permissions::from_mode(0o751)).unwrap();
        symlink("a.rst", files.absolute("link.rst")).unwrap();
        files.write(&files.read("link.rst").unwrap(), "new").unwrap();
        assert!(files.absolute("link.rst").is_symlink());
        assert_eq!(files.read("a.rst").unwrap().text, "new");
        assert_eq!(fs::metadata(files.absolute("a.rst")).unwrap().permissions().mode() & 0o777, 0o751);
    }
}
