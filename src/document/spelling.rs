//! Tells a slip of the keyboard in a directive's or role's name from a name that an extension adds.

use super::known::{directive_names, is_known_directive, is_known_role, role_names, split_domain};

/// Among shorter names, many real ones differ by one letter: `doc` and `doi`, `note` and `node`.
const DISTINCTIVE_LENGTH: usize = 5;

/// The known directive that an unknown name is one slip away from.
pub fn intended_directive(name: &str) -> Option<String> {
    (!is_known_directive(name)).then(|| intended(name, directive_names()))?
}

/// The known role that an unknown name is one slip away from.
pub fn intended_role(name: &str) -> Option<String> {
    (!is_known_role(name)).then(|| intended(name, role_names()))?
}

fn intended(name: &str, known: &[&str]) -> Option<String> {
    let (domain, name) = split_domain(name);
    known.iter().find(|known| is_slip(name.as_bytes(), known.as_bytes())).map(|known| format!("{domain}{known}"))
}

fn is_slip(written: &[u8], known: &[u8]) -> bool {
    if written.len().abs_diff(known.len()) > 1 || known.len() < 3 {
        return false;
    }
    // Whatever the slip, it leaves one of the ends alone.
    if written.first() != known.first() && written.last() != known.last() {
        return false;
    }
    let same = written.iter().zip(known).take_while(|(a, b)| a == b).count();
    let is_distinctive = known.len() >= DISTINCTIVE_LENGTH;
    match (&written[same..], &known[same..]) {
        ([a, b, rest @ ..], [c, d, known_rest @ ..]) if (a, b) == (d, c) && rest == known_rest => true,
        ([extra, rest @ ..], known_rest) if rest == known_rest => {
            is_distinctive || written[..same].ends_with(&[*extra])
        }
        (rest, [_, known_rest @ ..]) if rest == known_rest => known.len() > 3,
        ([_, rest @ ..], [_, known_rest @ ..]) => is_distinctive && rest == known_rest,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_named_and_other_names_are_left_alone() {
        for (written, meant) in [("ntoe", "note"), ("codeblock", "code-block"), ("py:funtion", "py:function")] {
            assert_eq!(intended_directive(written).as_deref(), Some(meant));
        }
        for (written, meant) in [("fnuc", "func"), ("reff", "ref"), ("clas", "class"), ("c:fun", "c:func")] {
            assert_eq!(intended_role(written).as_deref(), Some(meant));
        }
        assert_eq!(["note", "node", "story", "event"].map(intended_directive), [None, None, None, None]);
        assert_eq!(["doi", "pr", "issue", "source", ""].map(intended_role), [None, None, None, None, None]);
    }
}
