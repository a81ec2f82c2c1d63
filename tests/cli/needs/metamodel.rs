//! A metamodel in the form of S-CORE's.

use super::{findings, notes};
use crate::support::Project;

const METAMODEL: &str = "\
needs_types_base_options:
  mandatory_options: {version: '^[0-9]*$'}
needs_types:
  goal:
    parts: 2
    optional_options: {safety: '^(QM|ASIL_B)$', owner: '^.*$'}
  pump_req:
    prefix: req__
    tags: [requirement]
    mandatory_options: {safety: '^(QM|ASIL_B)$', content: '^[\\s\\S]+$'}
    optional_options: {tags: '^[a-z]+$'}
    mandatory_links: {serves: goal}
    optional_links: {links: ANY}
needs_extra_links:
  serves: {incoming: served by}
prohibited_words_checks:
  titles: {title: [shall]}
  vague: {types: [requirement], content: [just]}
graph_checks:
  qm_serves_qm:
    needs: {include: pump_req, condition: safety == QM}
    check:
      serves: {or: [safety == QM, id contains __legacy]}
    explanation: QM serves only QM.
";

const DOCUMENT: &str = "\
.. goal:: Move water
   :id: goal__move
   :version: 1
   :safety: QM

   Just move it.

.. goal:: Stay safe
   :id: goal__safe
   :version: 1
   :safety: ASIL_B

.. pump_req:: Start
   :id: req__pump__start
   :version: 2
   :safety: QM
   :tags: wet, cold
   :serves: goal__move[version==1]

   It starts, and
   adjusts its rate.
";

fn project(metamodel: &str, document: &str) -> Project {
    Project::new(&[
        ("docs/conf.py", "extensions = ['company_bundle']\n"),
        ("creqlint.toml", "[needs]\nmetamodel = 'metamodel.yaml'\n"),
        ("metamodel.yaml", metamodel),
        ("docs/index.rst", document),
    ])
}

#[test]
fn each_planted_fault_is_one_finding_at_its_line() {
    assert_eq!(findings(&project(METAMODEL, DOCUMENT)), [""; 0]);
    let faults = [
        (":version: 2", ":version: 0", "14:9 needs.missing_option"),
        ("2\n   :safety: QM", "2\n   :safety: ASIL_X", "16:13 needs.bad_value"),
        ("wet, cold", "wet, Cold", "17:16 needs.bad_value"),
        (":tags: wet, cold", ":owner: me", "17:5 needs.unlisted_option"),
        (":serves:", ":links:", "14:9 needs.missing_option"),
        ("\n   It starts, and\n   adjusts its rate.\n", "", "14:9 needs.missing_option"),
        ("req__pump__start", "req__pump__Start", "14:9 needs.bad_value"),
        ("req__pump__start", "req__start", "14:9 needs.bad_value"),
        ("goal__move[version==1]", "goal__move, other__legacy", "18:25 needs.bad_value"),
        ("goal__move[version==1]", "goal__safe", "18:13 needs.unfit_link"),
        (":: Start", ":: It Shall start", "13:18 needs.prohibited_word"),
        ("adjusts its", "adjusts (just) its", "21:13 needs.prohibited_word"),
        (".. pump_req::", ".. pump_rek::", "14:9 needs.unlisted_type"),
    ];
    for (right, wrong, finding) in faults {
        let found = findings(&project(METAMODEL, &DOCUMENT.replace(right, wrong)));
        assert_eq!(found, [format!("docs/index.rst:{finding}")], "{wrong}");
    }
}

#[test]
fn a_target_in_another_repository_is_judged_by_its_id_as_far_as_that_goes() {
    let linking = |target| project(METAMODEL, &DOCUMENT.replace("goal__move[version==1]", target));
    let (settled, open) = (linking("goal__legacy"), linking("goal__elsewhere"));
    assert!(!findings(&open).iter().any(|it| it.contains("unfit_link")));
    assert!(notes(&open).contains("qm_serves_qm is left to Sphinx") && !notes(&settled).contains("qm_serves_qm"));
    assert!(findings(&linking("req__other__stop")).contains(&"docs/index.rst:18:13 needs.link_target_type".to_owned()));
}

#[test]
fn a_mistake_in_the_metamodel_is_an_error_at_its_line() {
    let mistakes = [
        ("    parts: 2", "    prats: 2", 5),
        ("'^[a-z]+$'", "'^[a-z+$'", 11),
        ("{serves: goal}", "{serves: gaol}", 12),
        ("include: pump_req", "include: pump", 21),
        ("condition: safety == QM", "condition: safety==QM", 21),
        ("{or: [safety == QM,", "{or: [safty == QM,", 23),
    ];
    for (right, wrong, line) in mistakes {
        let found = findings(&project(&METAMODEL.replace(right, wrong), DOCUMENT));
        let is_at_line =
            |it: &String| it.starts_with(&format!("metamodel.yaml:{line}:")) && it.ends_with("misshapen_schema");
        assert!(found.len() == 1 && is_at_line(&found[0]), "{wrong}: {found:?}");
    }
    let missing = project(METAMODEL, DOCUMENT);
    missing.write("creqlint.toml", "[needs]\nmetamodel = 'gone.yaml'\n");
    assert_eq!(findings(&missing), ["creqlint.toml:2:1 needs.misshapen_schema"]);
}
