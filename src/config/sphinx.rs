//! What `conf.py` and `ubproject.toml` say.

#[derive(Debug, Default)]
pub struct SphinxConfig {}
