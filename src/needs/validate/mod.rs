//! Compares needs with what the project's configuration, schemas and catalogue ask of them.

mod breach;
mod demands;
mod schema;

use super::conventions::Conventions;
use super::{Inputs, Needs};

pub use breach::{Breach, BreachKind};

pub fn validate(needs: &mut Needs, inputs: &Inputs, conventions: &Conventions) {
    if !needs.local.is_empty() {
        let demands = demands::gather(inputs, conventions, &mut needs.notes);
        let breaches = needs.find_breaches(&demands, conventions);
        needs.breaches.extend(breaches);
    }
}
