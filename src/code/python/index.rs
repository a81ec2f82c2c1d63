//! Where the packages may define a name, by a search of their text. It says which few modules are worth parsing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Packages;
use crate::code::Sources;
use crate::text::is_word_character;

#[derive(Default)]
pub struct NameIndex {
    /// The dotted name of each module.
    modules: Vec<String>,
    /// By name, the positions in `modules` of those with a line that looks like its definition.
    defined: FxHashMap<String, Vec<u32>>,
    /// Names that are set on an object from outside, as in `Pump.stop = stop`.
    patched: FxHashSet<String>,
}

impl NameIndex {
    pub fn build(packages: &Packages, sources: &Sources) -> Self {
        let mut index = Self::default();
        let mut modules = Vec::from_iter(packages.names().flat_map(|name| packages.modules(name)));
        modules.sort_unstable();
        for (path, module) in modules {
            let source = sources.get(path);
            index.define(module.rsplit('.').next().unwrap_or_default());
            source.text().lines().for_each(|line| index.read_line(line.trim_start()));
            index.modules.push(module);
        }
        index
    }

    pub fn modules_defining(&self, name: &str) -> impl Iterator<Item = &str> {
        self.defined.get(name).into_iter().flatten().map(|&at| self.modules[at as usize].as_str())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.defined.keys().map(String::as_str)
    }

    pub fn is_patched(&self, name: &str) -> bool {
        self.patched.contains(name)
    }

    fn define(&mut self, name: &str) {
        let module = self.modules.len() as u32;
        match self.defined.get_mut(name) {
            Some(modules) if modules.last() == Some(&module) => {}
            Some(modules) => modules.push(module),
            None => drop(self.defined.insert(name.to_owned(), vec![module])),
        }
    }

    fn read_line(&mut self, line: &str) {
        let openings = ["def ", "async def ", "class ", "type ", ".. attribute:: ", ".. method:: ", ".. data:: "];
        let opened = openings.iter().find_map(|it| line.strip_prefix(it));
        // An import may give a thing its public name.
        if let Some((_, alias)) = line.rsplit_once(" as ").filter(|_| line.starts_with("from ") || line.ends_with(','))
        {
            self.define(alias.trim_end_matches([',', ')']));
        }
        let text = opened.unwrap_or(line);
        let (dotted, rest) = text.split_at(text.find(|it| !is_word_character(it) && it != '.').unwrap_or(text.len()));
        let is_assigned = rest.starts_with(" = ") || rest.starts_with(": ");
        match dotted.rsplit_once('.') {
            _ if dotted.ends_with("setattr") => self.patched.extend(rest.split(['"', '\'']).nth(1).map(str::to_owned)),
            _ if opened.is_none() && !is_assigned => {}
            Some((object, name)) if object != "self" => drop(self.patched.insert(name.to_owned())),
            Some((_, name)) => self.define(name),
            None => self.define(dotted),
        }
    }
}
