//! Embeds the files of `rules/`, each also as JSON without its examples. That is far quicker to read than YAML,
//! and every run reads the rules.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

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
            let json: serde_json::Value =
                serde_yaml::from_str(definition).map_err(|error| format!("{name}: {error}"))?;
            let json = json.to_string();
            writeln!(
                list,
                "Embedded {{ path: {name:?}, definition: {definition:?}, examples: {examples:?}, json: {json:?} }},"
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
