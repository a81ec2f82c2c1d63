//! Rule files: their syntax, validation and compilation.

mod compile;
pub mod example;
mod library;
mod parameters;
pub mod pattern;
pub mod program;
mod selection;
mod shared;
mod shorthand;
pub mod syntax;

use std::path::PathBuf;
use std::sync::Arc;

use crate::corpus::Workspace;
use crate::diagnostic::Severity;
use crate::error::Error;

use compile::{Compiler, Constants};
pub use compile::{Watched, Watching};
pub use library::{Examples, Library, Written};
use program::{Profile, Program};
use selection::RuleState;
pub use selection::{family, selects};
use syntax::Example;

/// The family of the rules that compare requirements with code.
pub const GROUNDING: &str = "grounding";

/// The family of the rules that compare needs with their reviews.
pub const REVIEW: &str = "review";

/// The flags that choose rules. They win over the configuration.
#[derive(Clone, Debug, Default)]
pub struct RuleOptions {
    pub select: Option<Vec<String>>,
    pub extend_select: Vec<String>,
    pub ignore: Vec<String>,
    pub dirs: Vec<PathBuf>,
}

pub struct Rule {
    pub id: Arc<str>,
    /// The ID without its family.
    pub name: Arc<str>,
    pub summary: String,
    pub why: String,
    pub severity: Severity,
    /// The configuration set the severity, so a step's own does not count.
    pub severity_is_configured: bool,
    pub enabled: bool,
    /// The user named it, and so asked for the findings that it reports only on request too.
    pub is_requested: bool,
    /// All its findings are reported only on request.
    pub is_on_request: bool,
    /// Absent for a built-in rule that is off and that no other reads.
    pub program: Option<Program>,
    /// It judges claims for the rules that compare two states of the code, even where it is not selected itself.
    pub is_witness: bool,
    /// Another rule reads its results.
    pub is_read: bool,
}

pub struct RuleSet {
    /// Sorted by ID, those that are off too; in step with the library's rules.
    pub rules: Vec<Rule>,
    pub profile: Option<Profile>,
    /// How many caches a run needs.
    pub slots: usize,
    /// Those whose content is the same for all projects of a root, in rising order.
    pub root_wide_slots: Vec<usize>,
    pub library: Arc<Library>,
    /// The patterns and steps of the rule whose example this set was made for.
    pub watched: Vec<Watched>,
}

impl RuleSet {
    pub fn load(workspace: &Workspace, options: &RuleOptions) -> Result<Self, Error> {
        Self::load_with(workspace, options, Examples::Omit)
    }

    pub fn load_with(workspace: &Workspace, options: &RuleOptions, examples: Examples) -> Result<Self, Error> {
        let settings = &workspace.settings;
        let configured = settings.rule_dirs.iter().map(|folder| workspace.root.join(folder));
        let folders: Vec<_> = configured.chain(options.dirs.iter().cloned()).collect();
        let library = Arc::new(Library::read(&workspace.files, &folders, examples)?);
        selection::check_selectors(&library, settings, options)?;
        let constants = Constants::new(workspace, parameters::configured(&library, settings)?);
        let mut compiler = Compiler::new(&library, &constants, None);

        let requested: Vec<bool> = library.ids().map(|id| selection::is_requested(id, settings, options)).collect();
        let is_asked_for = |rule: usize| {
            let file = &library.rules[rule].value;
            file.is_on_request() && (settings.grounding.strict || settings.severity.contains_key(&file.id))
        };
        let on: Vec<bool> =
            (0..library.rules.len()).map(|rule| compiler.is_on_by_default(rule) || is_asked_for(rule)).collect();
        let family_is_on = |id| library.ids().zip(&on).any(|(other, &on)| on && family(other) == family(id));
        let enabled: Vec<bool> = (library.ids().zip(&on))
            .map(|(id, &on)| (id, RuleState { on, selected_by_family: on || !family_is_on(id) }))
            .map(|(id, standing)| selection::is_enabled(id, standing, settings, options))
            .collect();
        let grounds = library.ids().zip(&enabled).any(|(id, &enabled)| enabled && family(id) == GROUNDING);
        let is_witness = |(id, &on): (&str, &bool)| {
            let is_ignored = settings.ignore.iter().chain(&options.ignore).any(|selector| selects(selector, id));
            grounds && on && family(id) == GROUNDING && !is_ignored
        };
        let witnesses: Vec<bool> = library.ids().zip(&on).map(is_witness).collect();
        for (position, rule) in library.rules.iter().enumerate() {
            if enabled[position] || witnesses[position] || !rule.built_in {
                compiler.add(position);
            }
        }
        let profile = compiler.profile();
        let mut set = Self::assemble(&library, compiler, &enabled, profile, workspace)?;
        set.rules.iter_mut().zip(requested).for_each(|(rule, is_requested)| rule.is_requested = is_requested);
        set.rules.iter_mut().zip(witnesses).for_each(|(rule, is_witness)| rule.is_witness = is_witness);
        for &axis in set.profile.iter().flat_map(|profile| &profile.axes).filter(|_| settings.grounding.strict) {
            let axis = &mut set.rules[axis];
            (axis.severity, axis.severity_is_configured) =
                (if axis.severity_is_configured { axis.severity } else { Severity::Error }, true);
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
        let mut params = parameters::configured(library, &workspace.settings)?;
        params[rule].extend(parameters::of_example(&library.rules[rule], example)?);
        let constants = Constants::new(workspace, params);
        let mut compiler = Compiler::new(library, &constants, Some(rule));
        let mut enabled = vec![false; library.rules.len()];
        let stronger = library.rules[rule].value.yields_to.iter().filter_map(|id| library.position(id));
        for position in stronger.chain([rule]) {
            enabled[position] = true;
            compiler.add(position);
        }
        // Lost claims are found by comparing what all the rules made of two revisions.
        let profile = example.earlier_source.as_ref().and_then(|_| {
            for position in (0..enabled.len()).filter(|&it| family(&library.rules[it].value.id) == GROUNDING) {
                enabled[position] = true;
                compiler.add(position);
            }
            compiler.profile()
        });
        Self::assemble(library, compiler, &enabled, profile, workspace)
    }

    fn assemble(
        library: &Arc<Library>,
        compiler: Compiler,
        enabled: &[bool],
        profile: Option<Profile>,
        workspace: &Workspace,
    ) -> Result<Self, Error> {
        let compiled = compiler.finish()?;
        let rules = (library.rules.iter().zip(compiled.programs).enumerate())
            .map(|(position, (Written { value: file, .. }, program))| {
                let configured = selection::configured_severity(&file.id, &workspace.settings);
                Rule {
                    id: file.id.as_str().into(),
                    name: file.id[family(&file.id).len() + 1..].into(),
                    summary: file.summary.trim().to_owned(),
                    why: file.why.as_deref().unwrap_or_default().trim().to_owned(),
                    severity: configured.or(file.severity).unwrap_or(Severity::Error),
                    severity_is_configured: configured.is_some(),
                    enabled: enabled[position],
                    is_requested: false,
                    is_witness: false,
                    is_on_request: file.is_on_request(),
                    is_read: compiled.read.contains(&position) || program.as_ref().is_some_and(|it| it.judges_claims),
                    program,
                }
            })
            .collect();
        Ok(Self {
            rules,
            profile,
            slots: compiled.slots,
            root_wide_slots: compiled.root_wide_slots,
            library: Arc::clone(library),
            watched: compiled.watched,
        })
    }
}
