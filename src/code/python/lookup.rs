//! Follows a dotted name through modules, imports and base classes. A module is parsed when a name leads into it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::outline::{ModuleOutline, NameBinding};
use super::{NameIndex, Packages};
use crate::code::Sources;

/// Imports and base classes are followed this far.
const DEEPEST: usize = 48;

/// Base classes from elsewhere that add nothing but special methods and [`BUILT_IN_MEMBERS`].
const PLAIN_BASES: &[&str] =
    &["ABC", "BaseException", "Exception", "Generic", "Protocol", "RuntimeError", "TypeError", "ValueError", "object"];

const BUILT_IN_MEMBERS: &[&str] = &["add_note", "args", "mro", "register", "with_traceback"];

pub struct ImportedModule {
    name: String,
    is_package: bool,
    outline: ModuleOutline,
}

#[derive(Clone)]
pub enum PythonObject {
    Module(Rc<ImportedModule>),
    /// With the position of its namespace in the module's outline.
    Class(Rc<ImportedModule>, usize),
    /// A function, a value, or something from another distribution. Its members are not known.
    Opaque,
}

/// Why a name leads to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Absence {
    /// The code does not define it.
    Undefined,
    /// It may be made when the code runs, or be inherited from code that is not here.
    Dynamic,
    /// It does not start with one of the repository's packages.
    Foreign,
}

type LookupResult = Result<PythonObject, Absence>;

pub struct Importer<'a> {
    pub packages: Packages<'a>,
    sources: &'a Sources,
    /// By dotted name.
    modules: RefCell<FxHashMap<String, Option<PythonObject>>>,
    /// By module, namespace and name. An entry that is being worked out is undefined, which ends every circle.
    members: RefCell<FxHashMap<(String, usize, String), LookupResult>>,
    index: OnceCell<NameIndex>,
}

impl<'a> Importer<'a> {
    pub fn new(packages: Packages<'a>, sources: &'a Sources) -> Self {
        Self { packages, sources, modules: RefCell::default(), members: RefCell::default(), index: OnceCell::new() }
    }

    pub fn index(&self) -> &NameIndex {
        self.index.get_or_init(|| NameIndex::build(&self.packages, self.sources))
    }

    /// What a full dotted name stands for.
    pub fn resolve(&self, dotted: &str) -> LookupResult {
        self.absolute(dotted, 0)
    }

    /// What a dotted name stands for inside an object.
    pub fn resolve_in(&self, object: PythonObject, dotted: &str) -> LookupResult {
        self.follow(object, dotted.split('.'), 0)
    }

    /// The objects of one name in any module or class.
    pub fn named(&self, name: &str) -> impl Iterator<Item = PythonObject> {
        self.index().modules_defining(name).flat_map(move |dotted| match self.module(dotted) {
            Some(PythonObject::Module(module)) => {
                let holders =
                    module.outline.namespaces.iter().enumerate().filter(|(_, it)| it.names.contains_key(name));
                let members = holders.filter_map(|(namespace, _)| self.bound(&module, namespace, name, 0).ok());
                let itself =
                    (dotted.rsplit('.').next() == Some(name)).then(|| PythonObject::Module(Rc::clone(&module)));
                members.chain(itself).collect()
            }
            compiled => Vec::from_iter(compiled),
        })
    }

    fn absolute(&self, dotted: &str, depth: usize) -> LookupResult {
        let mut segments = dotted.split('.');
        let mut name = segments.next().unwrap_or_default().to_owned();
        let mut object = self.module(&name).ok_or(Absence::Foreign)?;
        // `a.b.c` leads through the module `a.b` even where the package binds `b` to something else.
        while let Some(next) = segments.clone().next().filter(|_| segments.clone().nth(1).is_some()) {
            name = format!("{name}.{next}");
            let Some(module) = self.module(&name) else { break };
            let by_binding = || self.follow(object.clone(), segments.clone(), depth);
            if let PythonObject::Module(package) = &object
                && package.outline.namespaces[ModuleOutline::MODULE].names.contains_key(next)
                && let Ok(found) = by_binding()
            {
                return Ok(found);
            }
            object = module;
            segments.next();
        }
        self.follow(object, segments, depth)
    }

    fn follow<'s>(
        &self,
        object: PythonObject,
        mut segments: impl Iterator<Item = &'s str>,
        depth: usize,
    ) -> LookupResult {
        segments.try_fold(object, |object, name| self.member(&object, name, depth))
    }

    fn member(&self, object: &PythonObject, name: &str, depth: usize) -> LookupResult {
        let found = match object {
            PythonObject::Opaque => Err(Absence::Dynamic),
            PythonObject::Class(module, namespace) => self.bound(module, *namespace, name, depth).or_else(|absence| {
                if BUILT_IN_MEMBERS.contains(&name) { Ok(PythonObject::Opaque) } else { Err(absence) }
            }),
            PythonObject::Module(module) => self
                .bound(module, ModuleOutline::MODULE, name, depth)
                .or_else(|absence| self.module(&format!("{}.{name}", module.name)).ok_or(absence)),
        };
        // Only the last step asks the index, so that code whose names all resolve is never searched.
        let may_be_added = || name.starts_with("__") || (depth == 0 && self.may_be_added(object, name));
        found
            .map_err(|absence| if absence == Absence::Undefined && may_be_added() { Absence::Dynamic } else { absence })
    }

    /// Whether other code sets the name, or the build makes a module of it.
    fn may_be_added(&self, object: &PythonObject, name: &str) -> bool {
        let is_built = |package: &ImportedModule| {
            let mentions = [format!("{}.{name}\"", package.name), format!("\"{name}\""), format!("/{name}.py")];
            self.packages.build_files().any(|path| {
                let text = self.sources.get(path).text().replace('\'', "\"");
                mentions.iter().any(|it| text.contains(it))
            })
        };
        self.index().is_patched(name) || matches!(object, PythonObject::Module(it) if it.is_package && is_built(it))
    }

    /// A name that a module or class binds or inherits.
    fn bound(&self, module: &Rc<ImportedModule>, namespace: usize, name: &str, depth: usize) -> LookupResult {
        if depth > DEEPEST {
            return Err(Absence::Dynamic);
        }
        let key = (module.name.clone(), namespace, name.to_owned());
        if let Some(known) = self.members.borrow().get(&key) {
            return known.clone();
        }
        self.members.borrow_mut().insert(key.clone(), Err(Absence::Undefined));
        let found = self.search(module, namespace, name, depth + 1);
        self.members.borrow_mut().insert(key, found.clone());
        found
    }

    fn search(&self, module: &Rc<ImportedModule>, position: usize, name: &str, depth: usize) -> LookupResult {
        let namespace = &module.outline.namespaces[position];
        if let Some(bindings) = namespace.names.get(name) {
            let mut objects = bindings.iter().filter_map(|it| self.value_of(module, it, depth));
            match (objects.next(), objects.next()) {
                (Some(only), None) => return Ok(only),
                // Each of its imports names something that is gone.
                (None, _) if !bindings.is_empty() => {}
                // Which of several bindings holds is decided when the code runs.
                _ => return Ok(PythonObject::Opaque),
            }
        }
        let mut absence = if namespace.is_open { Absence::Dynamic } else { Absence::Undefined };
        for written in &namespace.inherited {
            let parent = match position {
                ModuleOutline::MODULE => self.imported(module, written, depth),
                _ => self.follow(PythonObject::Module(Rc::clone(module)), written.split('.'), depth).ok(),
            };
            let is_plain = PLAIN_BASES.contains(&written.rsplit('.').next().unwrap_or_default());
            match parent.unwrap_or(PythonObject::Opaque) {
                PythonObject::Opaque if is_plain => {}
                parent => match self.member(&parent, name, depth) {
                    Ok(found) => return Ok(found),
                    Err(other) => absence = absence.max(other),
                },
            }
        }
        Err(absence)
    }

    fn value_of(&self, module: &Rc<ImportedModule>, binding: &NameBinding, depth: usize) -> Option<PythonObject> {
        match binding {
            NameBinding::Class(namespace) => Some(PythonObject::Class(Rc::clone(module), *namespace)),
            NameBinding::Import(written) => self.imported(module, written, depth),
            NameBinding::Alias(other) => {
                let found = self.follow(PythonObject::Module(Rc::clone(module)), other.split('.'), depth);
                Some(found.unwrap_or(PythonObject::Opaque))
            }
            NameBinding::Value => Some(PythonObject::Opaque),
        }
    }

    /// `None` only if the module that it is imported from is here, and lacks it.
    fn imported(&self, importer: &ImportedModule, written: &str, depth: usize) -> Option<PythonObject> {
        let relative = written.trim_start_matches('.');
        let dotted = match written.len() - relative.len() {
            0 => written.to_owned(),
            dots => {
                let package = importer.name.rsplitn(dots + usize::from(!importer.is_package), '.').last();
                format!("{}.{relative}", package.unwrap_or_default()).trim_end_matches('.').to_owned()
            }
        };
        let Some((from, name)) = dotted.rsplit_once('.') else {
            return Some(self.module(&dotted).unwrap_or(PythonObject::Opaque));
        };
        match self.module(from) {
            Some(source) => match self.member(&source, name, depth) {
                Ok(found) => Some(found),
                // A package may import a submodule that only its build makes.
                Err(Absence::Undefined) if !matches!(&source, PythonObject::Module(it) if it.is_package) => None,
                Err(_) => Some(PythonObject::Opaque),
            },
            None => Some(PythonObject::Opaque),
        }
    }

    fn module(&self, dotted: &str) -> Option<PythonObject> {
        if let Some(known) = self.modules.borrow().get(dotted) {
            return known.clone();
        }
        let module = self.load(dotted);
        self.modules.borrow_mut().insert(dotted.to_owned(), module.clone());
        module
    }

    fn load(&self, dotted: &str) -> Option<PythonObject> {
        let (top, rest) = dotted.split_at(dotted.find('.').unwrap_or(dotted.len()));
        let path = format!("{}{}", self.packages.path(top)?, rest.replace('.', "/"));
        let starting = |with: &str| self.packages.files_from(&format!("{path}{with}"));
        let is_package = starting("/").iter().any(|it| it.contains(".py"));
        let is_package = is_package && (starting(".py").is_empty() || !starting("/__init__.py").is_empty());
        let files = starting(if is_package { "/__init__." } else { "." });
        let with_suffix = |suffix| files.iter().find(|it| it.ends_with(suffix)).map(|it| self.sources.get(it));
        let (code, stub) = (with_suffix(".py"), with_suffix(".pyi"));
        if code.is_none() && stub.is_none() && !is_package {
            // It is compiled, or made from a template.
            return (!files.is_empty()).then_some(PythonObject::Opaque);
        }
        let mut outline = ModuleOutline::read(code.as_ref().map_or("", |it| it.text()));
        // What a module imports lazily, or has in C, only its stub shows.
        if !code.is_some_and(|it| it.file().is_ok() && !outline.namespaces[ModuleOutline::MODULE].is_open) {
            outline = stub.map_or(outline, |it| ModuleOutline::read(it.text()));
            outline.namespaces[ModuleOutline::MODULE].is_open = true;
        }
        Some(PythonObject::Module(Rc::new(ImportedModule { name: dotted.to_owned(), is_package, outline })))
    }
}
