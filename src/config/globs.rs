//! The two kinds of glob: ours, and those of `conf.py`.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// Patterns of our own settings, which mean what they would in a `.gitignore` at the root.
#[derive(Clone, Debug, Default)]
pub struct Globs(Option<Gitignore>);

impl Globs {
    /// Fails with the pattern that is wrong, and why.
    pub fn new(patterns: &[String]) -> Result<Self, (&str, String)> {
        let Some(first) = patterns.first() else { return Ok(Self(None)) };
        let mut builder = GitignoreBuilder::new(".");
        builder.allow_unclosed_class(false);
        for pattern in patterns {
            let anchored = if pattern.starts_with("./") { &pattern[1..] } else { pattern };
            builder.add_line(None, anchored).map_err(|error| (pattern.as_str(), error.to_string()))?;
        }
        builder.build().map(|set| Self(Some(set))).map_err(|error| (first.as_str(), error.to_string()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether a file, by its path from the root, or a folder above it matches.
    pub fn matches(&self, path: &str) -> bool {
        let path = path.trim_start_matches('/');
        self.0.as_ref().is_some_and(|set| set.matched_path_or_any_parents(path, false).is_ignore())
    }
}

/// Patterns as Sphinx reads them: each matches a whole path, and `**` is any text.
#[derive(Clone, Debug, Default)]
pub struct SphinxGlobs(GlobSet);

impl SphinxGlobs {
    pub fn new(patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut set = GlobSetBuilder::new();
        for pattern in patterns {
            // What cannot be compiled, such as `[z-a]`, matches nothing.
            if let Ok(glob) =
                GlobBuilder::new(&translate(pattern.as_ref())).literal_separator(true).backslash_escape(true).build()
            {
                set.add(glob);
            }
        }
        Self(set.build().unwrap_or_default())
    }

    pub fn matches(&self, path: &str) -> bool {
        self.0.is_match(path)
    }
}

fn translate(pattern: &str) -> String {
    let (mut glob, mut rest) = (String::new(), pattern);
    while let Some(first) = rest.chars().next() {
        let stars = rest.len() - rest.trim_start_matches('*').len();
        let mut taken = first.len_utf8();
        match (first, class(rest)) {
            ('*', _) => {
                // In globset `**` is a whole component, and `**/` may match nothing.
                glob += if stars == 1 { "*" } else { "{*,*/**/*}" };
                taken = stars;
            }
            (_, Some(class)) => {
                glob += &match class.as_bytes()[1] {
                    b'!' => format!("[!/{}", &class[2..]),
                    b'^' => format!("[{}^]", &class[2..class.len() - 1]),
                    _ => class.to_owned(),
                };
                taken = class.len();
            }
            ('[' | '{' | '}' | '\\', _) => glob.extend(['\\', first]),
            _ => glob.push(first),
        }
        rest = &rest[taken..];
    }
    glob
}

/// The `[...]` that `text` starts with. A `]` in first place is a member.
fn class(text: &str) -> Option<&str> {
    let members = text.strip_prefix('[')?;
    let members = members.strip_prefix('!').unwrap_or(members);
    let members = members.strip_prefix(']').unwrap_or(members);
    Some(&text[..=text.len() - members.len() + members.find(']')?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sphinx_patterns_match_as_in_sphinx() {
        for (pattern, path, expected) in [
            ("*.rst", "d/a.rst", false),
            ("**.rst", "d/e/a.rst", true),
            ("**.rst", "a.rst", true),
            ("**/a.rst", "a.rst", false),
            ("**/a.rst", "d/a.rst", true),
            ("d/**", "d/e/f/a.rst", true),
            ("d**t", "d/a.rst", true),
            ("d?a.rst", "d/a.rst", false),
            ("d[!x]a.rst", "d/a.rst", false),
            ("[!x].rst", "a.rst", true),
            ("[^x].rst", "a.rst", false),
            ("{a,b}.rst", "a.rst", false),
            ("{a,b}.rst", "{a,b}.rst", true),
            ("[a.rst", "[a.rst", true),
            ("d/", "d", false),
            ("./d", "d", false),
        ] {
            assert_eq!(SphinxGlobs::new([pattern]).matches(path), expected, "{pattern} on {path}");
        }
    }

    #[test]
    fn our_patterns_cover_folders_and_bare_names_at_any_depth() {
        let patterns = ["drafts", "./old/", "src/*.py", "!src/keep.py"].map(String::from);
        let globs = Globs::new(&patterns).unwrap();
        let matched = ["docs/drafts/a.rst", "old/a.rst", "docs/old/a.rst", "src/a.py", "src/b/c.py", "src/keep.py"];
        assert_eq!(matched.map(|path| globs.matches(path)), [true, true, false, true, false, false]);
        assert_eq!(Globs::new(&["ok".into(), "[a".into()]).unwrap_err().0, "[a");
    }
}
