//! What requirements claim, and the code that each claim is about.
//!
//! A need's [prose](prose) is split into [tokens](token) once. The patterns of the [wordings] turn tokens into
//! [claims](Claim), and each claim gets its [scope](ClaimScope). Rules then join claims with the facts of that scope.

mod claim;
mod context;
pub mod evidence;
mod fits;
mod focus;
mod lexer;
pub mod lookup;
pub mod loss;
mod prose;
mod reading;
mod scope;
mod terms;
mod token;
pub mod wordings;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

pub use claim::{Claim, ClaimRef, ClaimVerdict, Examination, JudgedClaim, NeedVerdict};
pub use focus::Focus;
pub use reading::Reading;
pub use scope::ClaimScope;
pub use token::Class;
use wordings::{LazyWordings, Wordings};

use crate::code::{Linker, Sources, Symbol};
use crate::needs::Need;
use crate::text::Memo;

/// Reads the needs of one project, each on first use and only once.
pub struct ClaimReader<'a> {
    pub linker: Linker<'a>,
    wordings: &'a LazyWordings,
    prose_options: &'a [String],
    needs: &'a [Need],
    /// In step with the needs.
    readings: Box<[OnceLock<Box<Reading>>]>,
    function_terms: Memo<Symbol, Arc<fits::FunctionTerms>>,
    prefixes: lookup::PrefixesByFile,
}

impl<'a> ClaimReader<'a> {
    pub fn new(
        needs: &'a [Need],
        sources: &'a Sources,
        wordings: &'a LazyWordings,
        prose_options: &'a [String],
    ) -> Self {
        let readings = needs.iter().map(|_| OnceLock::new()).collect();
        let (function_terms, prefixes) = Default::default();
        Self { linker: Linker::new(sources), wordings, prose_options, needs, readings, function_terms, prefixes }
    }

    pub fn wordings(&self) -> &'a Wordings {
        self.wordings.get()
    }

    /// `None` for a need of another project, or a borrowed one.
    pub fn read(&self, need: &Need) -> Option<&Reading> {
        let reading = &self.readings[self.needs.element_offset(need)?];
        Some(reading.get_or_init(|| Box::new(Reading::of(need, self.prose_options, self.wordings(), &self.linker))))
    }

    /// Like [`Self::reaches_any`], for a run that has no other use for the claims of most needs.
    pub fn reach_test(&self, paths: &FxHashSet<String>) -> impl Fn(&Need) -> bool + Sync {
        let tied_files = self.needs.iter().flat_map(Need::ties).map(|tie| Symbol::file(&tie.source));
        let leading = self.linker.files_leading_to(tied_files.collect(), paths);
        move |need| need.ties().any(|tie| leading.contains(&tie.source.path)) && self.reaches_any(need, paths)
    }

    /// Whether a need is tied to one of these files, or may reach it.
    pub fn reaches_any(&self, need: &Need, paths: &FxHashSet<String>) -> bool {
        let is_in_scope = |reading: &Reading| {
            let mut symbols = reading.scopes.iter().flat_map(|it| it.reach.certain.iter().chain(it.surroundings()));
            symbols.any(|symbol| paths.contains(&symbol.source.path))
        };
        need.ties().any(|tie| paths.contains(&tie.source.path))
            || need.is_tied() && self.read(need).is_some_and(is_in_scope)
    }
}
