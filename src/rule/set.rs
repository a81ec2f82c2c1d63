//! The rules of one run: which are on, and their programs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::compile::{Compiler, Constants, Output, Watched};
use super::library::Library;
use super::program::{Profile, Program, Subjects};
use super::selection::{self, family};
use super::slots::Slots;
use super::syntax::Example;
use super::{Examples, GROUNDING, RuleOptions, parameters};
use crate::corpus::Workspace;
use crate::diagnostic::Severity;
use crate::error::Error;

/// When the built-in rules are read and compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compilation {
    AtOnce,
    /// By [`RuleSet::compile`], which the engine calls for the rules that have subjects.
    OnDemand,
}

pub struct Rule {
    pub id: Arc<str>,
    /// The ID without its family.
    pub name: Arc<str>,
    pub severity: Severity,
    /// The configuration set the severity, so a step's own does not count.
    pub severity_is_configured: bool,
    pub enabled: bool,
    /// The user named it, and so asked for the findings that it reports only on request too.
    pub is_requested: bool,
    /// All its findings are reported only on request.
    pub is_on_request: bool,
    /// It judges claims for the rules that compare two states of the code, even where it is not selected itself.
    pub is_witness: bool,
    /// Nothing of it is the project's own.
    pub is_all_built_in: bool,
    /// Present at least for each rule that is on.
    pub subjects: Option<Arc<Subjects>>,
    program: OnceLock<Program>,
    has_readers: AtomicBool,
    library: Arc<Library>,
    position: usize,
}

impl Rule {
    /// Absent for a built-in rule that the run has had no use for.
    pub fn program(&self) -> Option<&Program> {
        self.program.get()
    }

    /// Whether its results are used again, by another rule or for the verdicts on claims.
    pub fn is_read(&self) -> bool {
        self.has_readers.load(Ordering::Relaxed) || self.program().is_some_and(|it| it.judges_claims)
    }

    /// Whether the project wrote it.
    pub fn is_own(&self) -> bool {
        !self.library.rules[self.position].is_built_in()
    }

    pub fn summary(&self) -> &str {
        self.library.rules[self.position].whole().value.summary.trim()
    }

    pub fn why(&self) -> &str {
        self.library.rules[self.position].whole().value.why.as_deref().unwrap_or_default().trim()
    }
}

pub struct RuleSet {
    /// Sorted by ID, those that are off too; in step with the library's rules.
    pub rules: Vec<Rule>,
    pub profile: Option<Profile>,
    pub slots: Slots,
    pub library: Arc<Library>,
    /// The patterns and steps of the rule whose example this set was made for.
    pub watched: Vec<Watched>,
    constants: Constants,
}

impl RuleSet {
    pub fn load(workspace: &Workspace, options: &RuleOptions) -> Result<Self, Error> {
        Self::load_with(workspace, options, Examples::Omit, Compilation::AtOnce)
    }

    pub fn load_with(
        workspace: &Workspace,
        options: &RuleOptions,
        examples: Examples,
        compilation: Compilation,
    ) -> Result<Self, Error> {
        let settings = &workspace.settings;
        let configured = settings.rule_dirs.iter().map(|folder| workspace.root.join(folder));
        let folders: Vec<_> = configured.chain(options.dirs.iter().cloned()).collect();
        let library = Arc::new(Library::read(&workspace.files, &folders, examples)?);
        selection::check_selectors(&library, settings, options)?;
        let mut set = Self::all_off(&library, workspace, parameters::configured(&library, settings)?);

        let mut compiler = Compiler::new(&library, &set.constants, &set.slots, None);
        let is_on = |(position, rule): (usize, &Rule)| {
            let is_asked_for = settings.grounding.strict || settings.severity.contains_key(&*rule.id);
            compiler.is_on_by_default(position) || rule.is_on_request && is_asked_for
        };
        let on = Vec::from_iter(set.rules.iter().enumerate().map(is_on));
        selection::apply(&mut set.rules, &on, settings, options);

        // What a project supplies can be at fault in any rule that reads it, and has to be reported before the run.
        let is_adapted =
            library.has_own_definitions() || !settings.params.is_empty() || !workspace.tailoring.is_empty();
        let can_wait = compilation == Compilation::OnDemand && !is_adapted;
        for (position, rule) in set.rules.iter_mut().enumerate() {
            if rule.is_own() || !can_wait && (rule.enabled || rule.is_witness) {
                compiler.add(position);
            } else if rule.enabled {
                rule.subjects = compiler.subjects_of(position);
            }
        }
        let has_own_axis = library
            .profile
            .iter()
            .flat_map(|profile| &profile.value.axes)
            .any(|id| library.position(id).is_some_and(|axis| set.rules[axis].is_own()));
        set.profile = compiler.profile(can_wait && !has_own_axis);
        let compiled = compiler.finish()?;
        set.start_with(compiled);
        for &axis in set.profile.iter().flat_map(|profile| &profile.axes) {
            let axis = &mut set.rules[axis];
            axis.has_readers = true.into();
            if settings.grounding.strict && !axis.severity_is_configured {
                (axis.severity, axis.severity_is_configured) = (Severity::Error, true);
            }
        }
        Ok(set)
    }

    /// One rule and those that it depends on, set up for one of its examples.
    pub fn for_example(
        library: &Arc<Library>,
        rule: usize,
        example: &Example,
        workspace: &Workspace,
    ) -> Result<Self, Error> {
        let written = library.rules[rule].whole();
        let mut params = parameters::configured(library, &workspace.settings)?;
        params[rule].extend(parameters::of_example(written, example)?);
        let mut set = Self::all_off(library, workspace, params);
        let mut compiler = Compiler::new(library, &set.constants, &set.slots, Some(rule));
        let stronger = written.value.yields_to.iter().filter_map(|id| library.position(id));
        // Lost claims are found by comparing what all the rules made of two revisions.
        let compares = example.earlier_source.is_some();
        let judges = (0..set.rules.len()).filter(|&it| compares && family(library.rules[it].id()) == GROUNDING);
        for position in stronger.chain([rule]).chain(judges) {
            set.rules[position].enabled = true;
            compiler.add(position);
        }
        set.profile = compares.then(|| compiler.profile(false)).flatten();
        let compiled = compiler.finish()?;
        set.start_with(compiled);
        Ok(set)
    }

    /// Makes sure that these rules have their programs, and those whose results they read.
    pub fn compile(&self, positions: &[usize]) {
        let waiting = Vec::from_iter(positions.iter().copied().filter(|&it| self.rules[it].program().is_none()));
        if waiting.is_empty() {
            return;
        }
        let mut compiler = Compiler::new(&self.library, &self.constants, &self.slots, None);
        waiting.into_iter().for_each(|position| compiler.add(position));
        self.adopt(compiler.finish().expect("only built-in rules as they are embedded wait, and a test compiles them"));
    }

    fn all_off(library: &Arc<Library>, workspace: &Workspace, params: Vec<parameters::Parameters>) -> Self {
        let rules = library.rules.iter().enumerate().map(|(position, entry)| {
            let (id, heading) = (entry.id(), &entry.heading.value);
            let configured = selection::configured_severity(id, &workspace.settings);
            Rule {
                id: id.into(),
                name: id[family(id).len() + 1..].into(),
                severity: configured.or(heading.severity).unwrap_or(Severity::Error),
                severity_is_configured: configured.is_some(),
                enabled: false,
                is_requested: false,
                is_on_request: heading.is_on_request(),
                is_witness: false,
                is_all_built_in: entry.is_built_in() && !library.has_own_definitions(),
                subjects: None,
                program: OnceLock::new(),
                has_readers: false.into(),
                library: Arc::clone(library),
                position,
            }
        });
        Self {
            rules: rules.collect(),
            profile: None,
            slots: Slots::default(),
            library: Arc::clone(library),
            watched: Vec::new(),
            constants: Constants::new(workspace, params),
        }
    }

    fn start_with(&mut self, mut compiled: Output) {
        self.watched = std::mem::take(&mut compiled.watched);
        self.adopt(compiled);
        for rule in &mut self.rules {
            rule.subjects = rule.program().map(|program| Arc::clone(&program.subjects)).or(rule.subjects.take());
        }
    }

    fn adopt(&self, compiled: Output) {
        compiled.read.iter().for_each(|&rule| self.rules[rule].has_readers.store(true, Ordering::Relaxed));
        for (rule, program) in compiled.programs {
            self.rules[rule].program.get_or_init(|| program);
        }
    }
}
