//! Embeds the files of `rules/`, each also as JSON without its examples. That is far quicker to read than YAML,
//! and every run reads the rules.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

/// The keys that say whether a run needs the rest of a rule. A test holds them to the type `Heading`.
const HEADING: [&str; 5] = ["id", "severity", "enabled", "params", "for"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=grammar");
    let (root, mut list) = (PathBuf::from(env::var("CARGO_MANIFEST_DIR")?), String::new());
    for family in sorted_entries(&root.join("rules"))?.into_iter().filter(|path| path.is_dir()) {
        for path in sorted_entries(&family)?.into_iter().filter(|path| path.extension().is_some_and(|it| it == "yaml"))
        {
            let name = path.strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
            let whole = fs::read_to_string(&path)?;
            let (definition, examples) = whole.split_at(whole.find("\nexamples:").map_or(whole.len(), |at| at + 1));
            let json: Value = serde_yaml::from_str(definition).map_err(|error| format!("{name}: {error}"))?;
            let heading = json.as_object().into_iter().flatten().filter(|(key, _)| HEADING.contains(&key.as_str()));
            let heading = Value::from_iter(heading.map(|(key, value)| (key, value.clone()))).to_string();
            let json = json.to_string();
            writeln!(
                list,
                "Embedded {{ path: {name:?}, definition: {definition:?}, examples: {examples:?}, \
                 json: {json:?}, heading: {heading:?} }},"
            )?;
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("rules.rs"), format!("&[{list}]"))?)
}

fn sorted_entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
