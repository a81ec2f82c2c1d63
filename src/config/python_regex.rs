//! Regular expressions written for Python's `re`.

/// Compiles a pattern in Python's syntax, look-around included.
pub fn compile(pattern: &str) -> Result<fancy_regex::Regex, Box<fancy_regex::Error>> {
    fancy_regex::Regex::new(pattern).map_err(Box::new)
}
